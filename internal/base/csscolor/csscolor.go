// Package csscolor reads colours as CSS writes them.
package csscolor

import (
	"image/color"
	"math"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// Parse reads a name, a colour function, or hexadecimal digits with or without "#". The result is clipped to sRGB.
func Parse(text string) (color.NRGBA, bool) {
	c, err := csscolorparser.Parse(strings.Join(strings.Fields(text), " "))
	r, g, b, a := c.Clamp().RGBA255()
	return color.NRGBA{r, g, b, a}, err == nil && !math.IsNaN(c.R+c.G+c.B+c.A)
}
