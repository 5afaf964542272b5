package pixels

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func testFile(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decoded(t *testing.T, name string) *image.NRGBA {
	t.Helper()
	img, err := Decode(bytes.NewReader(testFile(t, name)))
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return img
}

// The files were encoded by libheif and libavif from 180x132 pixels in four quarters.
func TestHEICAndAVIFAreUprightAndInTheirColours(t *testing.T) {
	red, green, blue, yellow := color.NRGBA{200, 60, 40, 255}, color.NRGBA{60, 170, 80, 255}, color.NRGBA{50, 80, 200, 255}, color.NRGBA{230, 220, 120, 255}
	for name, quarters := range map[string][4]color.NRGBA{
		"plain.heic": {red, green, blue, yellow}, "video-range.heic": {red, green, blue, yellow}, "turned.heic": {blue, red, yellow, green},
		"plain.avif": {red, green, blue, yellow}, "turned.avif": {red, blue, green, yellow},
	} {
		img := decoded(t, name)
		for i, want := range quarters {
			got := img.NRGBAAt(img.Rect.Dx()*(1+i%2*2)/4, img.Rect.Dy()*(1+i/2*2)/4)
			if psnr, _ := PSNR(filled(1, 1, got), filled(1, 1, want)); psnr < 40 || strings.HasPrefix(name, "turned") != (img.Rect.Dx() == 132) {
				t.Errorf("%s of %v: quarter %d is %v, want %v", name, img.Rect, i, got, want)
			}
		}
		file := testFile(t, name)
		if _, err := Decode(bytes.NewReader(file[:len(file)-30])); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), "cut short") {
			t.Errorf("%s cut short: %v", name, err)
		}
	}
}

// A phone's file lists its tiles and a gain map for more than 32 kB before any pixel comes.
func TestHEICWithALongHeader(t *testing.T) {
	const padding = 40_000
	file := testFile(t, "plain.heic")
	pixelsAt := bytes.Index(file, []byte("mdat")) + 4
	offset := func(at int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(at)) }
	table, metadata := bytes.Index(file, []byte("iloc")), bytes.Index(file, []byte("meta"))-4
	copy(file[table+bytes.Index(file[table:], offset(pixelsAt)):], offset(pixelsAt+padding))
	long := slices.Concat(file[:metadata], offset(padding), []byte("free"), make([]byte, padding-8), file[metadata:])
	wantPicture(t, "padded", long, decoded(t, "plain.heic"))
}

func TestColourProfilesAreApplied(t *testing.T) {
	if psnr, err := PSNR(decoded(t, "display-p3.png"), decoded(t, "display-p3-as-srgb.png")); err != nil || psnr < 48 {
		t.Errorf("%.1f dB from its twin in sRGB, %v", psnr, err)
	}
	// One has an ICC profile and the other code points, for the same quarters.
	heic, avif := decoded(t, "display-p3.heic").NRGBAAt(40, 30), decoded(t, "display-p3.avif").NRGBAAt(40, 30)
	if psnr, _ := PSNR(filled(1, 1, heic), filled(1, 1, avif)); psnr < 40 || heic.R < 210 {
		t.Errorf("the red of Display P3 is %v in HEIC and %v in AVIF", heic, avif)
	}
}

func TestDamagedPropertiesAreSurvived(t *testing.T) {
	file := testFile(t, "turned.avif")
	rapid.Check(t, func(t *rapid.T) {
		damaged := bytes.Clone(file)
		damaged[rapid.IntRange(0, 350).Draw(t, "at")] = rapid.Byte().Draw(t, "byte")
		if turn := propertiesOf(damaged[:rapid.IntRange(0, len(file)).Draw(t, "size")]).orientation(); turn < 1 || turn > 8 {
			t.Fatalf("orientation %d", turn)
		}
	})
}

func TestFlawsThatStopADecoderAreNamed(t *testing.T) {
	for name, want := range map[string]string{
		"no-end-marker.jpg": "ends too early", "subsampled-3x1.jpg": "subsampling ratio",
		"bad-text-crc.png": "checksum", "frame-past-screen.gif": "frame bounds larger",
	} {
		if _, err := Decode(bytes.NewReader(testFile(t, name))); !errors.Is(err, fault.ErrInput) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}
