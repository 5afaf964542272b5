package textfile

import (
	"os"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// CheckRegular checks that each path is a regular file that can be read. A pipe or a device could hang its reader.
func CheckRegular(paths ...string) error {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return fault.Input("cannot read %s: it is not a regular file", path)
		}
		file, err := Open(path)
		if err != nil {
			return err
		}
		_ = file.Close()
	}
	return nil
}
