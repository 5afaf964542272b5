package pixels

import (
	"image"
	"path/filepath"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

func sample(t *testing.T, name string) *image.NRGBA {
	t.Helper()
	path, ok := fixture.Data("formats/" + name)
	if !ok {
		t.Skip("the shared format samples are not beside this checkout")
	}
	img, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestEverySampleLoads(t *testing.T) {
	dir, ok := fixture.Data("formats")
	if !ok {
		t.Skip("the shared format samples are not beside this checkout")
	}
	paths, _ := filepath.Glob(filepath.Join(dir, "*", "*.*"))
	for _, path := range paths {
		if strings.Contains(path, "Landscape") || filepath.Ext(path) == ".md" || strings.Contains(path, "LICENSE") {
			continue
		}
		if _, err := Load(path); err != nil {
			t.Error(err)
		}
	}
}

func TestSamplesMatchTheirTwins(t *testing.T) {
	for _, c := range []struct {
		name, twin string
		psnr       float64
	}{
		{"webp/blue-purple-pink.lossless.webp", "reference/blue-purple-pink.png", MaxPSNR},
		{"tiff/blue-purple-pink.lzwcompressed.tiff", "reference/blue-purple-pink.png", MaxPSNR},
		{"webp/yellow_rose.lossless.webp", "reference/yellow_rose.png", MaxPSNR},
		{"webp/blue-purple-pink.lossy.webp", "reference/blue-purple-pink.png", 29},
		{"webp/yellow_rose.lossy-with-alpha.webp", "reference/yellow_rose.png", 35},
		{"webp/video-001.lossy.webp", "tiff/video-001.tiff", 29},
		{"bmp/video-001.bmp", "tiff/video-001.tiff", MaxPSNR},
		{"tiff/video-001-tile-64x64.tiff", "tiff/video-001.tiff", MaxPSNR},
		{"tiff/video-001-uncompressed.tiff", "tiff/video-001.tiff", MaxPSNR},
		{"tiff/video-001-16bit.tiff", "tiff/video-001.tiff", 45},
		{"tiff/video-001-paletted.tiff", "tiff/video-001.tiff", 28},
		{"exif/Landscape_6.jpg", "exif/Landscape_1.jpg", 25},
		{"exif/Landscape_7.jpg", "exif/Landscape_1.jpg", 25},
	} {
		if psnr, err := PSNR(sample(t, c.name), sample(t, c.twin)); err != nil || psnr < c.psnr {
			t.Errorf("%s: %.1f dB against %s, want %v; %v", c.name, psnr, c.twin, c.psnr, err)
		}
	}
}
