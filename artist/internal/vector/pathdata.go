package vector

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/underpaint/underpaint/internal/base/geom"
)

const separators = " \t\r\n\f,"

var number = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`)

// CutNumber reads the number at the start of text, after any separators.
func CutNumber(text string) (value float64, rest string, ok bool) {
	text = strings.TrimLeft(text, separators)
	digits := number.FindString(text)
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return 0, text, false
	}
	return value, text[len(digits):], true
}

// Numbers reads as many numbers as text starts with.
func Numbers(text string) []float64 {
	var values []float64
	for {
		value, rest, ok := CutNumber(text)
		if !ok {
			return values
		}
		values, text = append(values, value), rest
	}
}

var operands = map[byte]int{'m': 2, 'l': 2, 'h': 1, 'v': 1, 'c': 6, 's': 4, 'q': 4, 't': 2, 'a': 7, 'z': 0}

// ParsePath reads SVG path data. With an error it also returns the path up to the fault, which is what browsers draw.
func ParsePath(data string) (Path, error) {
	var pen pathPen
	var command byte
	for text := data; ; {
		if text = strings.TrimLeft(text, separators); text == "" {
			return pen.finish(), nil
		}
		if _, named := operands[text[0]|0x20]; named {
			command, text = text[0], text[1:]
		} else if command|0x20 == 'z' {
			command = 0
		}
		values, rest, ok := cutOperands(text, command|0x20)
		if !ok || pen.last == 0 && command|0x20 != 'm' {
			return pen.finish(), fmt.Errorf("bad path data at character %d", len(data)-len(text)+1)
		}
		pen.obey(command, values)
		if text = rest; command|0x20 == 'm' {
			command-- // further pairs are lines
		}
	}
}

func cutOperands(text string, kind byte) (values []float64, rest string, ok bool) {
	count, ok := operands[kind]
	for i := 0; i < count && ok; i++ {
		var value float64
		if text = strings.TrimLeft(text, separators); kind == 'a' && (i == 3 || i == 4) && text != "" {
			value, ok = float64(text[0]-'0'), text[0] == '0' || text[0] == '1' // a flag needs no separator
			text = text[1:]
		} else {
			value, text, ok = CutNumber(text)
		}
		values = append(values, value)
	}
	return values, text, ok
}

type pathPen struct {
	path        Path
	chain       Chain
	at, control geom.Point
	last        byte
}

func (p *pathPen) finish() Path {
	if len(p.chain) > 1 {
		p.path = append(p.path, p.chain)
	}
	p.chain = Chain{p.at}
	return p.path
}

func (p *pathPen) obey(command byte, values []float64) {
	var origin geom.Point
	kind := command | 0x20
	if command == kind {
		origin = p.at
	}
	point := func(i int) geom.Point { return origin.Add(geom.Point{X: values[i], Y: values[i+1]}) }
	switch kind {
	case 'm':
		p.at = point(0)
		p.finish()
	case 'l':
		p.line(point(0))
	case 'h':
		p.line(geom.Point{X: origin.X + values[0], Y: p.at.Y})
	case 'v':
		p.line(geom.Point{X: p.at.X, Y: origin.Y + values[0]})
	case 'c':
		p.cubic(point(0), point(2), point(4))
	case 's':
		p.cubic(p.mirror("cs"), point(0), point(2))
	case 'q':
		p.quadratic(point(0), point(2))
	case 't':
		p.quadratic(p.mirror("qt"), point(0))
	case 'a':
		p.chain = p.chain.arc(geom.Point{X: values[0], Y: values[1]}, values[2], values[3] != 0, values[4] != 0, point(5))
		p.at = point(5)
	case 'z':
		p.line(p.chain[0])
		p.finish()
	}
	p.last = kind
}

// mirror returns the control point that continues the last curve, if that was of one of the kinds.
func (p *pathPen) mirror(kinds string) geom.Point {
	if strings.IndexByte(kinds, p.last) < 0 {
		return p.at
	}
	return p.at.Mul(2).Sub(p.control)
}

func (p *pathPen) line(end geom.Point) { p.cubic(p.at, end, end) }

func (p *pathPen) cubic(first, second, end geom.Point) {
	p.chain = append(p.chain, first, second, end)
	p.at, p.control = end, second
}

func (p *pathPen) quadratic(control, end geom.Point) {
	p.cubic(geom.Lerp(p.at, control, 2.0/3), geom.Lerp(end, control, 2.0/3), end)
	p.control = control
}
