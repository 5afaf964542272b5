package tap

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/display"
	"github.com/underpaint/underpaint/page"
)

// The verbs of a packed path, as in js/path.js.
const (
	verbMove = iota
	verbLine
	verbCurve
	verbArc
	verbClose
)

// shapeHeader counts the numbers before a shape's path: order, style, box and the path's length.
const shapeHeader = 7

var (
	verbSizes    = [...]int{verbMove: 3, verbLine: 3, verbCurve: 7, verbArc: 6, verbClose: 1}
	errMalformed = errors.New("its shapes are malformed")
)

// wireList is a List as js/encode.js sends it. The page's scripts share a world with that one,
// so nothing in it is trusted.
type wireList struct {
	List
	ID  int   `json:"id"`
	IDs []int `json:"ids"`
	// Styles are shapes without geometry, and Packed is little-endian 32-bit floats.
	Styles []Shape `json:"styles"`
	Packed []byte  `json:"packed"`
}

func (w *wireList) list(frame *page.Frame, frameName string) (List, error) {
	list := w.List
	list.Ref, list.Frame, list.Layers = frame.Element(w.ID).Ref, frameName, nil
	if len(w.IDs) > 1 {
		for _, id := range w.IDs {
			list.Layers = append(list.Layers, frame.Element(id).Ref)
		}
	}
	var err error
	if list.Shapes, err = unpackShapes(w.Packed, w.Styles); err != nil {
		return List{}, err
	}
	if err := list.Validate(); err != nil {
		return List{}, err
	}
	list.Texts = joinGlyphs(list.Texts)
	streamed := list.Context == "2d" || list.Context == "bitmaprenderer" || list.Context == ""
	bare := len(list.Texts) == 0 && len(list.Shapes) == 0
	list.NoStream = !streamed || (bare && (list.Partial || len(list.Images) > 0))
	return list, nil
}

func unpackShapes(packed []byte, styles []Shape) ([]Shape, error) {
	numbers := make([]float64, len(packed)/4)
	for i := range numbers {
		numbers[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:])))
	}
	var shapes []Shape
	for len(numbers) > 0 {
		if len(numbers) < shapeHeader || !isIndex(numbers[1], len(styles)) || !isIndex(numbers[6], len(numbers)-shapeHeader+1) {
			return nil, errMalformed
		}
		shape, end := styles[int(numbers[1])], shapeHeader+int(numbers[6])
		shape.Order, shape.Box = int(numbers[0]), Box{X: numbers[2], Y: numbers[3], Width: numbers[4], Height: numbers[5]}
		var err error
		if shape.Paths, err = unpackPath(numbers[shapeHeader:end]); err != nil {
			return nil, err
		}
		shapes, numbers = append(shapes, shape), numbers[end:]
	}
	return shapes, nil
}

func isIndex(number float64, length int) bool { return number >= 0 && number < float64(length) }

func unpackPath(n []float64) ([]Subpath, error) {
	var paths []Subpath
	for len(n) > 0 {
		if !isIndex(n[0], len(verbSizes)) || len(n) < verbSizes[int(n[0])] || (int(n[0]) != verbMove && paths == nil) {
			return nil, errMalformed
		}
		verb := int(n[0])
		switch last := len(paths) - 1; verb {
		case verbMove:
			paths = append(paths, Subpath{Start: Point{X: n[1], Y: n[2]}})
		case verbClose:
			paths[last].Closed = true
		default:
			paths[last].Segments = append(paths[last].Segments, unpackSegment(verb, n))
		}
		n = n[verbSizes[verb]:]
	}
	return slices.DeleteFunc(paths, func(path Subpath) bool { return len(path.Segments) == 0 }), nil
}

func unpackSegment(verb int, n []float64) Segment {
	first := Point{X: n[1], Y: n[2]}
	switch verb {
	case verbCurve:
		return Segment{To: Point{X: n[5], Y: n[6]}, Curve: &[2]Point{first, {X: n[3], Y: n[4]}}}
	case verbArc:
		arc := display.Arc{Center: first, Radius: n[3], Start: n[4], Sweep: min(max(n[5], -2*math.Pi), 2*math.Pi)}
		return Segment{To: arc.At(arc.Start + arc.Sweep), Arc: &arc}
	default:
		return Segment{To: first}
	}
}
