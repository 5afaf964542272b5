package pixels

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"github.com/bep/imagemeta"
	"github.com/gen2brain/avif"
	"github.com/hhrutter/tiff"
	"github.com/kovidgoyal/imaging/prism/meta"
	"github.com/kovidgoyal/imaging/prism/meta/jpegmeta"
	"github.com/kovidgoyal/imaging/prism/meta/pngmeta"
	"github.com/kovidgoyal/imaging/prism/meta/tiffmeta"
	"github.com/kovidgoyal/imaging/prism/meta/webpmeta"
	"golang.org/x/image/webp"
)

// A format is one kind of picture file.
type format struct {
	name       string
	signatures []string                              // the first bytes; ? stands for any
	config     func(io.Reader) (image.Config, error) // nil when decode checks the size
	decode     func([]byte) (image.Image, error)
	metadata   imagemeta.ImageFormat // zero when the format has no EXIF, or its decoder turns the picture
	colors     func([]byte) *meta.Data
}

var formats = []format{
	{"PNG", []string{"\x89PNG"}, png.DecodeConfig, fromBytes(png.Decode), imagemeta.PNG, colorsBy(pngmeta.ExtractMetadata)},
	{"JPEG", []string{"\xff\xd8\xff"}, jpeg.DecodeConfig, decodeJPEG, imagemeta.JPEG, colorsBy(jpegmeta.ExtractMetadata)},
	{"GIF", []string{"GIF87a", "GIF89a"}, gif.DecodeConfig, fromBytes(gif.Decode), 0, nil},
	{"WebP", []string{"RIFF????WEBP"}, webp.DecodeConfig, decodeWebP, imagemeta.WebP, colorsBy(webpmeta.ExtractMetadata)},
	{"BMP", []string{"BM?????????????\x00\x00\x00"}, bmpConfig, decodeBMP, 0, nil},
	{"TIFF", []string{"II*\x00", "MM\x00*"}, tiff.DecodeConfig, fromBytes(tiff.Decode), imagemeta.TIFF, colorsBy(tiffmeta.ExtractMetadata)},
	{"AVIF", []string{"????ftypavi", "????ftypmif1????avif", "????ftypmif1????????avif"}, avif.DecodeConfig, decodeAVIF, imagemeta.AVIF, heifColors},
	{"HEIC", []string{"????ftyphei", "????ftypmif1"}, nil, decodeHEIC, 0, heifColors},
}

// foreign lists what people often hand over in place of a picture that we read.
var foreign = []struct{ signature, name string }{
	{"\xff\x0a", "JPEG XL"},
	{"????JXL ", "JPEG XL"},
	{"II+\x00", "BigTIFF"},
	{"MM\x00+", "BigTIFF"},
	{"8BPS", "a Photoshop file"},
	{"%PDF", "PDF"},
	{"<svg", "SVG"},
	{"<?xml", "XML or SVG"},
	{"<!DOCTYPE", "a web page"},
	{"<!doctype", "a web page"},
	{"<html", "a web page"},
	{"version https://git-lfs", "a Git LFS pointer"},
}

func formatOf(data []byte) (format, bool) {
	for _, f := range formats {
		if slices.ContainsFunc(f.signatures, func(signature string) bool { return hasSignature(data, signature) }) {
			return f, true
		}
	}
	return format{}, false
}

func foreignHint(data []byte) string {
	for _, f := range foreign {
		if hasSignature(data, f.signature) {
			return " (it looks like " + f.name + ")"
		}
	}
	return ""
}

func hasSignature(data []byte, signature string) bool {
	for i := range len(signature) {
		if i >= len(data) || signature[i] != '?' && signature[i] != data[i] {
			return false
		}
	}
	return true
}

func fromBytes(decode func(io.Reader) (image.Image, error)) func([]byte) (image.Image, error) {
	return func(data []byte) (image.Image, error) { return decode(bytes.NewReader(data)) }
}

// read checks the stated size and then decodes. Damaged data can make a decoder panic.
func (f format) read(data []byte) (img *image.NRGBA, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			img, err = nil, fmt.Errorf("the decoder gave up: %v", cause)
		}
	}()
	if f.config == nil {
		whole, err := f.decode(data)
		if err != nil {
			return nil, err
		}
		return toNRGBA(whole), nil
	}
	config, err := f.config(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkSize(config); err != nil {
		return nil, err
	}
	frame, err := f.decode(data)
	if err != nil {
		return nil, err
	}
	whole := image.Rect(0, 0, config.Width, config.Height)
	if frame.Bounds() == whole {
		return toNRGBA(frame), nil
	}
	// The first frame of an animation may cover only part of the picture.
	img = image.NewNRGBA(whole)
	draw.Draw(img, frame.Bounds(), toNRGBA(frame), image.Point{}, draw.Src)
	return img, nil
}

// decodeJPEG also reads CMYK without Adobe's marker, which image/jpeg refuses.
// Like browsers, it takes such a file to follow Adobe's convention.
func decodeJPEG(data []byte) (image.Image, error) {
	img, err := jpeg.Decode(bytes.NewReader(data))
	if err == nil || bytes.Contains(data, []byte("\xff\xee\x00\x0eAdobe")) {
		return img, err
	}
	const startWithMarker = "\xff\xd8\xff\xee\x00\x0eAdobe\x00\x64\x00\x00\x00\x00\x00"
	return jpeg.Decode(io.MultiReader(bytes.NewReader([]byte(startWithMarker)), bytes.NewReader(data[2:])))
}
