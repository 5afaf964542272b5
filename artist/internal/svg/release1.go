package svg

import (
	"image/color"
	"math"
	"regexp"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/underpaint/underpaint/artist/internal/vector"
)

// ParseAsRelease1 reads a file as the first release did: with simple selectors, no variables, and black for
// a modern colour. A checkpoint of that release knows its subject by a hash of that rendering.
func ParseAsRelease1(data []byte) (*vector.Drawing, error) { return read(data, true) }

var release1Selector = regexp.MustCompile(`^(\*|[\w-]+)?([.#][\w-]+)*$`)

func release1Color(text string) (color.NRGBA, bool) {
	name, arguments, isCall := strings.Cut(strings.TrimSuffix(strings.ToLower(text), ")"), "(")
	if !isCall {
		return parseColor(text)
	}
	words := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(" ,/\t\n", r) })
	isRGB, values := strings.HasPrefix(name, "rgb"), [4]float64{3: 1}
	known := (isRGB || strings.HasPrefix(name, "hsl")) && (len(words) == 3 || len(words) == 4)
	for i := 0; known && i < len(words); i++ {
		var unit string
		if values[i], unit, known = vector.CutNumber(words[i]); unit == "%" {
			values[i] /= 100
		} else if i < 3 && isRGB {
			values[i] /= 255
		}
	}
	c := colorful.Color{R: values[0], G: values[1], B: values[2]}
	if !isRGB {
		c = colorful.Hsl(math.Mod(math.Mod(values[0], 360)+360, 360), values[1], values[2])
	}
	return color.NRGBA{channel(255 * c.R), channel(255 * c.G), channel(255 * c.B), channel(255 * values[3])}, known
}
