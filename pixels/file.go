// Package pixels reads picture files, measures how alike two pictures are, and reports
// the regions in which they differ. It needs no browser.
package pixels

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

// The limits on a picture file. MaxPixels is checked from the header, before any pixel is decoded.
const (
	MaxPixels    = 64_000_000
	MaxFileBytes = 512 << 20
)

// ErrFormat is matched by the error for data that is in none of the formats that Decode reads.
var ErrFormat = errors.New("not a PNG, JPEG, GIF, WebP, BMP, TIFF, HEIC or AVIF picture")

// Load reads the picture file at path as Decode does.
func Load(path string) (*image.NRGBA, error) { return load(path, true) }

// LoadUnconverted is Load without colour profiles.
//
// Deprecated: internal plumbing, by which the first release's checkpoints are recognised. Use Load.
func LoadUnconverted(path string) (*image.NRGBA, error) { return load(path, false) }

func load(path string, convert bool) (*image.NRGBA, error) {
	file, err := textfile.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return decodeNamed(path, file, convert)
}

// Decode reads a PNG, JPEG, GIF, WebP, BMP, TIFF, HEIC or AVIF picture, told apart by content.
// The result is upright by its EXIF orientation, has 8 bits a channel and starts at (0, 0).
// Of an animation or a file of several pages it is the first. An RGB colour profile is converted to sRGB.
func Decode(r io.Reader) (*image.NRGBA, error) { return decodeNamed("the picture", r, true) }

// SavePNG writes img to path. A failure leaves the file as it was.
func SavePNG(path string, img image.Image) error {
	return atomicfile.Write(path, func(w io.Writer) error { return png.Encode(w, img) })
}

func decodeNamed(name string, r io.Reader, convert bool) (*image.NRGBA, error) {
	data, err := textfile.ReadBytes(name, r, MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, fault.Input("%s is empty", name)
	}
	kind, known := formatOf(data)
	if !known {
		return nil, fault.Input("%s is %w%s", name, ErrFormat, foreignHint(data))
	}
	img, err := kind.read(data)
	if err != nil {
		return nil, explain(name, kind, err)
	}
	if pipeline := kind.conversion(data); pipeline != nil && convert {
		toSRGB(img, pipeline)
	}
	return upright(img, orientation(data, kind.metadata)), nil
}

// A sizeError reports a header that states too many pixels, or none.
type sizeError image.Config

func (e sizeError) Error() string {
	if e.Width <= 0 || e.Height <= 0 {
		return "has no pixels"
	}
	return fmt.Sprintf("is %dx%d, past the limit of %d megapixels", e.Width, e.Height, MaxPixels/1_000_000)
}

func checkSize(config image.Config) error {
	if config.Width <= 0 || config.Height <= 0 || config.Width > MaxPixels/config.Height {
		return sizeError(config)
	}
	return nil
}

func explain(name string, kind format, err error) error {
	if _, ok := errors.AsType[sizeError](err); ok {
		return fault.Input("%s %w", name, err)
	}
	if endsEarly(err) {
		return fault.Input("%s is cut short: its %s data ends too early", name, kind.name)
	}
	return fault.Input("%s is a damaged or unsupported %s file: %w", name, kind.name, err)
}

// endsEarly reads the message, since most decoders have no error value for missing data.
func endsEarly(err error) bool {
	for _, sign := range []string{"EOF", "not enough", "short "} {
		if strings.Contains(err.Error(), sign) {
			return true
		}
	}
	return false
}
