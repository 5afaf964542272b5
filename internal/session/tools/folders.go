package tools

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Folders are the places where tools may read and write. Each is absolute, with its links resolved.
type Folders []string

// NewFolders returns the folders that a user named.
func NewFolders(names []string) (folders Folders, err error) {
	for _, name := range names {
		folder, err := RealFolder(name)
		if err != nil {
			return nil, fault.Input("%s: %w", fault.Option("root"), err)
		}
		folders = append(folders, folder)
	}
	return folders, nil
}

// RealFolder returns a folder's path as Folders holds it.
func RealFolder(name string) (string, error) {
	path, err := filepath.Abs(name)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if info, statErr := os.Stat(path); name == "" || err != nil || statErr != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder", safetext.Quote(name, 200))
	}
	return path, nil
}

// input returns the real path of a file to read. A relative name is looked for in each folder.
func (f Folders) input(name string) (string, error) {
	if !filepath.IsAbs(name) {
		for _, folder := range f {
			if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
				return f.file(filepath.Join(folder, name))
			}
		}
	}
	return f.file(name)
}

// output returns the real path of a file to write, which must have one of the extensions.
func (f Folders) output(name string, extensions ...string) (string, error) {
	path, err := f.file(name)
	if err != nil {
		return "", err
	}
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return "", fault.Input("the output %s must end in %s", safetext.Quote(name, 200), strings.Join(extensions, " or "))
	}
	return path, atomicfile.Check(path)
}

// file is Locate for a plain file: a pipe or a device could hang a call, or lead anywhere.
func (f Folders) file(name string) (string, error) {
	path, err := f.Locate(name)
	if err != nil {
		return "", err
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", fault.Input("%s is not a plain file", safetext.Quote(name, 200))
	}
	return path, nil
}

// Locate returns the real path for a name, if that lies in one of the folders. A relative name starts in the first.
func (f Folders) Locate(name string) (string, error) {
	if len(f) == 0 {
		return "", advised{fault.Input("cannot use %s: the user has shared no folder", safetext.Quote(name, 200)),
			"ask the user to give --root FOLDER"}
	}
	path := filepath.Clean(name)
	if !filepath.IsAbs(path) {
		path = filepath.Join(f[0], path)
	}
	path, err := resolveLinks(path)
	if err != nil || !slices.ContainsFunc(f, func(folder string) bool { return holds(folder, path) }) {
		return "", advised{fault.Input("%s is outside the folders that tools may use: %s", safetext.Quote(name, 200), strings.Join(f, ", ")),
			"use a path in one of those, or ask the user to add its folder with --root"}
	}
	return path, nil
}

// resolveLinks follows the links in as much of a path as exists. A link that leads nowhere is an error.
func resolveLinks(path string) (string, error) {
	_, err := os.Lstat(path)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		parent, err = resolveLinks(parent)
		return filepath.Join(parent, filepath.Base(path)), err
	}
	return filepath.EvalSymlinks(path)
}

func holds(folder, path string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}
