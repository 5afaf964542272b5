package pixels

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/gif"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// blocks draws rows of text as black (#) and white squares of 8 pixels.
func blocks(text string) *image.Gray {
	rows := strings.Fields(text)
	img := image.NewGray(image.Rect(0, 0, 8*len(rows[0]), 8*len(rows)))
	for i := range img.Pix {
		if rows[i/img.Stride/8][i%img.Stride/8] != '#' {
			img.Pix[i] = 255
		}
	}
	return img
}

func wantPicture(t *testing.T, name string, file []byte, want image.Image) {
	t.Helper()
	got, err := Decode(bytes.NewReader(file))
	if err != nil {
		t.Errorf("%s: %v", name, err)
	} else if d, err := Diff(got, want, Options{Threshold: 1}); err != nil || d.Changed > 0 {
		t.Errorf("%s: not the picture wanted (%v); it starts with %v", name, err, got.At(0, 0))
	}
}

func TestEveryFormatIsReadAndRefusedWhenCut(t *testing.T) {
	img := blocks("##. #..")
	for format := range encoders {
		file := encode(format, img)
		wantPicture(t, format, file, img)
		for size := 20; size < len(file)-24; size += 3 {
			_, err := Decode(bytes.NewReader(file[:size]))
			if !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s cut to %d of %d bytes: %v", format, size, len(file), err)
				break
			}
		}
	}
}

func TestOrientation(t *testing.T) {
	upright := blocks("##. #..")
	for i, text := range []string{"##. #..", ".## ..#", "..# .##", "#.. ##.", "## #. ..", ".. #. ##", ".. .# ##", "## .# .."} {
		for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
			stored, tag := blocks(text), [2]uint16{274, uint16(i + 1)}
			width, height := uint16(stored.Rect.Dx()), uint16(stored.Rect.Dy())
			exif, asJPEG, asPNG := tiffFile(order, nil, tag), encode("JPEG", stored), encode("PNG", stored)
			asWebP := slices.Concat(extendedChunk(8, byte(width), byte(height)), losslessChunk(toNRGBA(stored)))
			xmp := jpegSegment(0xe1, "http://ns.adobe.com/xap/1.0/\x00<x/>")
			for format, file := range map[string][]byte{
				"JPEG":            slices.Concat(asJPEG[:2], jpegSegment(0xe1, "Exif\x00\x00"+string(exif)), asJPEG[2:]),
				"JPEG, XMP first": slices.Concat(asJPEG[:2], xmp, jpegSegment(0xe1, "Exif\x00\x00"+string(exif)), asJPEG[2:]),
				"PNG":             slices.Concat(asPNG[:33], pngChunk("eXIf", exif), asPNG[33:]),
				"WebP":            webpFile(asWebP, riffChunk("EXIF", exif)),
				"WebP, prefixed":  webpFile(asWebP, riffChunk("EXIF", []byte("Exif\x00\x00"), exif)),
				"TIFF": tiffFile(order, stored.Pix,
					[][2]uint16{{256, width}, {257, height}, {258, 8}, {262, 1}, {273, 8}, tag, {279, width * height}}...),
			} {
				wantPicture(t, format+" stored as "+text, file, upright)
			}
		}
	}
	plain := encode("JPEG", upright)
	wantPicture(t, "damaged EXIF", slices.Concat(plain[:2], jpegSegment(0xe1, "Exif\x00\x00MM\x00*\xff\xff\xff\xff"), plain[2:]), upright)
}

func TestColorModels(t *testing.T) {
	ink, bounds := color.CMYK{C: 10, M: 220, Y: 40, K: 20}, image.Rect(0, 0, 8, 8)
	inked := filled(8, 8, color.NRGBA{226, 32, 198, 255})
	wantPicture(t, "CMYK JPEG", cmykJPEG(ink, true), inked)
	wantPicture(t, "CMYK JPEG without a marker", cmykJPEG(ink, false), inked)
	wantPicture(t, "CMYK TIFF", encode("TIFF", &image.CMYK{Pix: bytes.Repeat([]byte{10, 220, 40, 20}, 64), Stride: 32, Rect: bounds}), inked)

	faint := filled(8, 8, color.NRGBA{200, 100, 50, 90})
	deep := &image.NRGBA64{Pix: bytes.Repeat([]byte{200, 9, 100, 9, 50, 9, 90, 9}, 64), Stride: 64, Rect: bounds}
	for _, format := range []string{"PNG", "TIFF"} {
		wantPicture(t, format+" with alpha", encode(format, faint), faint)
		wantPicture(t, format+" of 16 bits", encode(format, deep), faint)
		wantPicture(t, format+" of 16-bit grey", encode(format, &image.Gray16{Pix: bytes.Repeat([]byte{77, 1}, 64), Stride: 16, Rect: bounds}), filled(8, 8, grey(77)))
	}
}

func TestLossyWebPUsesStudioRange(t *testing.T) {
	src := &image.YCbCr{Y: []byte{16, 235}, Cb: []byte{128}, Cr: []byte{128}, YStride: 2, CStride: 1,
		SubsampleRatio: image.YCbCrSubsampleRatio420, Rect: image.Rect(0, 0, 2, 1)}
	if got := fromStudioRange(src).Pix; !bytes.Equal(got, []byte{0, 0, 0, 255, 255, 255, 255, 255}) {
		t.Errorf("got %v, want black and white", got)
	}
}

func TestAnimationGivesItsFirstFrameInPlace(t *testing.T) {
	red, want := color.NRGBA{R: 255, A: 255}, image.NewNRGBA(image.Rect(0, 0, 6, 4))
	want.SetNRGBA(4, 2, red)

	frame := func(x, y byte) []byte {
		return riffChunk("ANMF", []byte{x / 2, 0, 0, y / 2}, make([]byte, 12), losslessChunk(filled(1, 1, red)))
	}
	wantPicture(t, "WebP", webpFile(extendedChunk(2|16, 6, 4), riffChunk("ANIM", make([]byte, 6)), frame(4, 2), frame(0, 0)), want)

	var file bytes.Buffer
	frames := []*image.Paletted{image.NewPaletted(image.Rect(4, 2, 5, 3), color.Palette{red}), image.NewPaletted(want.Rect, color.Palette{red})}
	if err := gif.EncodeAll(&file, &gif.GIF{Image: frames, Delay: []int{1, 1}, Config: image.Config{Width: 6, Height: 4}}); err != nil {
		t.Fatal(err)
	}
	wantPicture(t, "GIF", file.Bytes(), want)
}

func TestPixelLimitIsReadFromTheHeader(t *testing.T) {
	const side = 9000
	for format, header := range map[string][]byte{
		"PNG":  append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", pack(binary.BigEndian, []uint32{side, side}, "\x08\x02\x00\x00\x00"))...),
		"JPEG": slices.Concat([]byte{0xff, 0xd8}, jpegSegment(0xc0, "\x08\x23\x28\x23\x28\x01\x01\x11\x00"), jpegSegment(0xda, "")),
		"GIF":  pack(binary.LittleEndian, "GIF89a", []uint16{side, side, 0, 0}),
		"WebP": webpFile(riffChunk("VP8X", pack(binary.LittleEndian, uint32(0), uint16(side-1), "\x00", uint16(side-1), "\x00"))),
		"BMP":  pack(binary.LittleEndian, "BM", []uint32{0, 0, 54, 40, side, side, 24<<16 | 1}, make([]byte, 24)),
		"TIFF": tiffFile(binary.BigEndian, nil, [][2]uint16{{256, side}, {257, side}, {258, 8}, {262, 1}}...),
	} {
		if _, err := Decode(bytes.NewReader(header)); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "9000x9000, past the limit") {
			t.Errorf("%s: %v", format, err)
		}
	}
}

func TestLoadGoesByContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "really-a-png.jpg")
	if err := SavePNG(path, blocks("#.")); err != nil {
		t.Fatal(err)
	}
	if img, err := Load(path); err != nil || img.Rect.Dx() != 16 {
		t.Errorf("got %v", err)
	}
	if _, err := Decode(strings.NewReader("BMW is a make of car")); !errors.Is(err, ErrFormat) {
		t.Errorf("got %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	for format := range encoders {
		f.Add(encode(format, blocks("#.")))
	}
	f.Fuzz(func(t *testing.T, file []byte) {
		if img, err := Decode(bytes.NewReader(file)); err == nil && img.Rect.Empty() || err != nil && !errors.Is(err, fault.ErrInput) {
			t.Errorf("neither a picture nor an input error: %v", err)
		}
	})
}
