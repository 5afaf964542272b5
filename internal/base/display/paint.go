package display

import (
	"fmt"
	"strconv"
	"strings"
)

// A Color is sRGB with straight alpha. In JSON it is "#rrggbb" or "#rrggbbaa".
type Color struct{ R, G, B, A uint8 }

// String returns "#rrggbb", with two more digits when the colour is not opaque.
func (c Color) String() string {
	if c.A == 0xff {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

// MarshalText implements encoding.TextMarshaler.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (c *Color) UnmarshalText(text []byte) error {
	digits, marked := strings.CutPrefix(string(text), "#")
	if len(digits) == 6 {
		digits += "ff"
	}
	packed, err := strconv.ParseUint(digits, 16, 32)
	if !marked || len(digits) != 8 || err != nil {
		return fmt.Errorf("%.20q is not a colour of the form #rrggbb or #rrggbbaa", text)
	}
	*c = Color{uint8(packed >> 24), uint8(packed >> 16), uint8(packed >> 8), uint8(packed)}
	return nil
}

// Paint is what a shape is filled or stroked with. The context's global alpha is part of every colour.
type Paint struct {
	// Color is the solid colour, a gradient's most opaque stop, or grey for a pattern.
	Color Color  `json:"color"`
	Stops []Stop `json:"stops,omitempty"`
	// Direction is the way from a linear gradient's first stop to its last, as -1, 0 or 1 on each axis, where that is known.
	Direction *Point `json:"direction,omitempty"`
	Pattern   bool   `json:"pattern,omitempty"`
}

// A Stop is one colour of a gradient.
type Stop struct {
	Offset float64 `json:"offset"`
	Color  Color   `json:"color"`
}
