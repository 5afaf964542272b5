// Package textfile reads users' text and JSON files as people really save them.
// Every error is a fault.Input of one line that names the file.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

// Name returns what to call path in a message.
func Name(path string) string {
	if path == Stdin {
		return "standard input"
	}
	return path
}

// Open opens a user's file of any kind, and says in plain words why it cannot.
func Open(path string) (*os.File, error) {
	if path == "" {
		return nil, fault.Input("the file name is empty")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, fault.Input("cannot read %s: it is a folder", path)
	}
	return file, nil
}

// Read returns the Clean text of the file at path, or of stdin when path is "-".
// It refuses more than limit bytes.
func Read(path string, stdin io.Reader, limit int64) ([]byte, error) {
	if path != Stdin || stdin == nil {
		file, err := Open(path)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		return ReadFrom(path, file, limit)
	}
	return ReadFrom(Name(path), stdin, limit)
}

// ReadFrom returns the Clean text of r. It refuses more than limit bytes.
func ReadFrom(name string, r io.Reader, limit int64) ([]byte, error) {
	data, err := ReadBytes(name, r, limit)
	if err != nil {
		return nil, err
	}
	return Clean(name, data)
}

// ReadBytes returns the bytes of r as they are. It refuses more than limit.
func ReadBytes(name string, r io.Reader, limit int64) ([]byte, error) {
	var data bytes.Buffer
	size := sizeOf(r)
	if size <= limit {
		data.Grow(int(size) + bytes.MinRead)
		if _, err := data.ReadFrom(io.LimitReader(r, limit+1)); err != nil {
			return nil, unreadable(name, err)
		}
		size = int64(data.Len())
	}
	if size > limit {
		return nil, fault.Input("%s is larger than the limit of %s", name, byteCount(limit))
	}
	return data.Bytes(), nil
}

// ReadFile returns a file's bytes as they are, up to a limit.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadBytes(path, file, limit)
}

// sizeOf returns the size of a regular file, and 0 for any other reader.
func sizeOf(r io.Reader) int64 {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

func unreadable(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fault.Input("cannot read %s: %w", name, fs.ErrNotExist)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fault.Input("cannot read %s: %w", name, err)
}

func byteCount(n int64) string {
	if n >= 1<<20 && n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
