package request

import (
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/pixels"
)

// formatNames are the endings by which other programs take a file to be a picture.
var formatNames = []string{".png", ".jpg", ".gif", ".svg", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif", ".jxl", ".pdf", ".mp4", ".webm"}

func extension(path string) string {
	return strings.Replace(strings.ToLower(filepath.Ext(path)), ".jpeg", ".jpg", 1)
}

// CheckFormat refuses a file whose name promises a picture format other than those that can be written to it.
func CheckFormat(path string, written ...string) error {
	if ending := extension(path); slices.Contains(formatNames, ending) && !slices.Contains(written, ending) {
		return fault.Input("cannot save %s in that format: end its name in %s", path, strings.Join(written, " or "))
	}
	return nil
}

// CheckPicture is CheckFormat for SavePicture.
func CheckPicture(path string) error { return CheckFormat(path, ".png", ".jpg") }

// IsPicture reports whether a name asks for one of SavePicture's formats.
func IsPicture(path string) bool { return extension(path) == ".png" || extension(path) == ".jpg" }

// SavePicture writes a JPEG, on white, if the name asks for one, and otherwise a PNG.
func SavePicture(path string, picture image.Image) error {
	if extension(path) != ".jpg" {
		return pixels.SavePNG(path, picture)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		return jpeg.Encode(w, pixels.Flatten(picture, color.White), &jpeg.Options{Quality: 92})
	})
}
