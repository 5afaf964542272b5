package stray

import (
	"image"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/artist"
)

func TestOnlyInkThatNoStrokeAccountsForIsStray(t *testing.T) {
	red, blue := artist.Color{R: 200}, artist.Color{B: 200}
	level := func(c artist.Color, y, width float64) artist.Stroke {
		return artist.Stroke{Color: c, Width: width, Points: []artist.Point{{X: 20, Y: y}, {X: 180, Y: y}}}
	}
	picture := func(strokes ...artist.Stroke) *image.RGBA {
		return (&artist.Plan{Width: 200, Height: 120, Background: artist.Color{R: 255, G: 255, B: 255}, Strokes: strokes}).Preview()
	}
	under, over := level(red, 40, 40), level(blue, 40, 16)
	painting := Painting{Start: picture(), Expected: picture(under, over), Strokes: []artist.Stroke{under, over}, Leeway: 2}
	for name, c := range map[string]struct {
		seen *image.RGBA
		want []image.Rectangle
	}{
		"as planned":           {picture(under, over), nil},
		"a thinner brush":      {picture(under, level(blue, 40, 6)), nil},
		"a little aside":       {picture(level(red, 42, 40), level(blue, 38, 16)), nil},
		"a missing stroke":     {picture(over), nil},
		"a line on the ground": {picture(under, over, level(red, 100, 4)), []image.Rectangle{image.Rect(18, 98, 182, 102)}},
		"a line on the paint":  {picture(under, over, level(artist.Color{G: 200}, 26, 4)), []image.Rectangle{image.Rect(18, 24, 182, 28)}},
	} {
		if got := painting.Find(c.seen); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
