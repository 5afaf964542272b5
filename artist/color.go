package artist

import (
	"fmt"
	"image/color"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/csscolor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Color is an opaque sRGB colour. Its text form is "#rrggbb".
type Color struct{ R, G, B uint8 }

// ParseColor reads an opaque CSS colour, such as "#rrggbb", "#rgb", a name or "rgb(0 0 0)". The "#" may be left out.
func ParseColor(text string) (Color, error) {
	c, ok := csscolor.Parse(text)
	if !ok || c.A < 255 {
		return Color{}, fault.Input("%s is not a colour: use #rrggbb or a CSS name", safetext.Quote(text, 40))
	}
	return Color{c.R, c.G, c.B}, nil
}

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) { return color.RGBA{c.R, c.G, c.B, 255}.RGBA() }

// String returns "#rrggbb".
func (c Color) String() string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// MarshalText implements encoding.TextMarshaler.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Color) UnmarshalText(text []byte) (err error) {
	*c, err = ParseColor(string(text))
	return err
}

func (c Color) rgb() palette.RGB {
	return palette.RGB{R: float32(c.R), G: float32(c.G), B: float32(c.B)}
}

func colorOf(c palette.RGB) Color {
	c = c.Round()
	return Color{uint8(c.R), uint8(c.G), uint8(c.B)}
}

// over returns what shows when c lies on an opaque ground.
func over(c color.Color, ground palette.RGB) palette.RGB {
	r, g, b, a := c.RGBA()
	return palette.RGB{R: float32(r), G: float32(g), B: float32(b)}.Mul(1.0 / 257).Add(ground.Mul(1 - float32(a)/0xffff))
}
