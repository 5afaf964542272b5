package artist

import (
	"fmt"
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/underpaint/underpaint/artist/internal/palette"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Color is an opaque sRGB colour. Its text form is "#rrggbb".
type Color struct{ R, G, B uint8 }

// ParseColor reads "#rrggbb" or "#rgb", with or without the "#", or a CSS colour name.
func ParseColor(text string) (Color, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if named, ok := colornames.Map[word]; ok {
		return Color{named.R, named.G, named.B}, nil
	}
	digits := strings.TrimPrefix(word, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	value, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return Color{}, fault.Input("%s is not a colour: use #rrggbb or a CSS name", safetext.Quote(text, 40))
	}
	return Color{uint8(value >> 16), uint8(value >> 8), uint8(value)}, nil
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
