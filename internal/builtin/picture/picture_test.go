package picture

import (
	"bytes"
	"testing"
)

func TestLighthouse(t *testing.T) {
	img := Lighthouse()
	if !img.Opaque() || img.Rect.Dx() != Width || img.Rect.Dy() != Height {
		t.Errorf("bounds %v, opaque: %v", img.Rect, img.Opaque())
	}
	if !bytes.Equal(img.Pix, Lighthouse().Pix) {
		t.Error("two calls gave different pictures")
	}
	if sun, sea := img.RGBAAt(sunX, sunY), img.RGBAAt(10, Height-5); sun.G < 220 || sea.B <= sea.R {
		t.Errorf("the sun is %v and the sea %v", sun, sea)
	}
}
