// Package atomicfile writes files so that a failure leaves the old content in place.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Write replaces the file at path with what fill writes.
// A new file's mode follows the umask, and an old one's is kept.
// A symbolic link is followed, and a device or pipe is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	if err := checkName(path); err != nil {
		return err
	}
	return explain(path, write(path, fill))
}

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Check reports whether path can be written, so that long work is refused before it starts.
func Check(path string) error {
	if err := checkName(path); err != nil {
		return err
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil
	}
	temp, err := createBeside(resolve(path))
	if err != nil {
		return explain(path, err)
	}
	return explain(path, errors.Join(temp.Close(), os.Remove(temp.Name())))
}

func checkName(path string) error {
	if path == "" {
		return fault.Input("cannot write: the file name is empty")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fault.Input("cannot write %s: it is a folder", path)
	}
	if info, err := os.Stat(filepath.Dir(path)); err == nil && !info.IsDir() {
		return fault.Input("cannot write %s: %s is not a folder", path, filepath.Dir(path))
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	replaces := err == nil
	if replaces && !old.Mode().IsRegular() {
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(buffered(device, fill), device.Close())
	}
	path = resolve(path)
	temp, err := createBeside(path)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	if replaces {
		err = temp.Chmod(old.Mode().Perm())
	}
	if err := errors.Join(err, buffered(temp, fill), temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(file, 1<<16)
	if err := fill(w); err != nil {
		return err
	}
	return w.Flush()
}

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// createBeside creates a file whose mode follows the umask, which one from os.CreateTemp does not.
func createBeside(path string) (*os.File, error) {
	return os.OpenFile(filepath.Join(filepath.Dir(path), ".underpaint-"+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
}

// explain names the user's path rather than the temporary one.
func explain(path string, err error) error {
	var cause *fs.PathError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fault.Input("cannot write %s: the folder %s does not exist", path, filepath.Dir(path))
	case errors.As(err, &cause):
		return fault.Environment("cannot write %s: %w", path, cause.Err)
	default:
		return fault.Environment("cannot write %s: %w", path, err)
	}
}
