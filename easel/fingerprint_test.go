package easel

import (
	"testing"

	"github.com/underpaint/underpaint/artist"
)

// The fingerprints were taken by the first release, which saw each of these subjects differently.
func TestReleasedFingerprintsAreKnown(t *testing.T) {
	picture, pictureErr := artist.Open("../pixels/testdata/display-p3.png")
	drawing, drawingErr := artist.SVG([]byte(`<svg viewBox="0 0 4 1"><style>#a{fill:red!important} g rect{fill:blue}</style>` +
		`<rect id="a" width="1" height="1" style="fill:teal"/><g><rect x="1" width="1" height="1" fill="hsl(0 100 50)"/></g>` +
		`<rect x="2" width="1" height="1" fill="oklch(.7 .1 250)"/><rect x="3" width="1" height="1" fill="var(--a, red)"/></svg>`))
	text, textErr := artist.Text("Łódź Győr Việt ế ç")
	if pictureErr != nil || drawingErr != nil || textErr != nil {
		t.Fatal(pictureErr, drawingErr, textErr)
	}
	released := map[string]*artist.Subject{"94c93fb82c4b602adf4063fd": picture, "ea46cbc21a6e9a7d4725463e": drawing, "a2f09c9f239a4ac9c366b0b2": text}
	for fingerprint, owner := range released {
		for _, subject := range released {
			if got := (Job{Subject: subject}).hasFingerprint(fingerprint); got != (subject == owner) {
				t.Errorf("%s: got %v for the subject of %s", fingerprint, got, Job{Subject: subject}.fingerprint())
			}
		}
	}
}
