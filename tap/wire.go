package tap

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/drawing"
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

const (
	// shapeHeader counts the numbers before a shape's path: order, style, box and the path's length.
	shapeHeader = 7
	// runHeader counts the numbers before a run of moved copies of the last whole shape, whose path has at most longestCopy.
	runHeader, longestCopy = 3, 64
)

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
	list.Texts = drawing.JoinGlyphs(list.Texts)
	streamed := list.Context == "2d" || list.Context == "bitmaprenderer" || list.Context == "" || isWebGL(list)
	bare := len(list.Texts) == 0 && len(list.Shapes) == 0
	list.NoStream = !streamed || (bare && (list.Partial || list.Unread != "" || len(list.Images) > 0))
	return list, nil
}

func isWebGL(list List) bool { return list.Context == "webgl" || list.Context == "webgl2" }

func unpackShapes(packed []byte, styles []Shape) ([]Shape, error) {
	numbers := make([]float64, len(packed)/4)
	for i := range numbers {
		numbers[i] = float64(math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:])))
	}
	var shapes []Shape
	var whole []float64
	var room pathRoom
	for len(numbers) > 0 {
		var corners []float64
		var size int
		switch {
		case len(numbers) >= runHeader && numbers[1] < 0 && whole != nil && whole[6] <= longestCopy && isIndex(numbers[2], (len(numbers)-runHeader)/2+1):
			size = runHeader + 2*int(numbers[2])
			corners = numbers[runHeader:size]
		case len(numbers) >= shapeHeader && numbers[1] >= 0 && isIndex(numbers[6], len(numbers)-shapeHeader+1):
			whole, corners, size = numbers, numbers[2:4], shapeHeader+int(numbers[6])
		default:
			return nil, errMalformed
		}
		style := max(numbers[1], -1-numbers[1])
		if !isIndex(style, len(styles)) {
			return nil, errMalformed
		}
		shapes = slices.Grow(shapes, len(corners)/2)
		for at := 0; at < len(corners); at += 2 {
			shape := styles[int(style)]
			shape.Order, shape.Box = int(numbers[0])+at/2, Box{X: corners[at], Y: corners[at+1], Width: whole[4], Height: whole[5]}
			var err error
			shift := Point{X: corners[at] - whole[2], Y: corners[at+1] - whole[3]}
			if shape.Paths, err = room.unpackPath(whole[shapeHeader:shapeHeader+int(whole[6])], shift); err != nil {
				return nil, err
			}
			shapes = append(shapes, shape)
		}
		numbers = numbers[size:]
	}
	return shapes, nil
}

func isIndex(number float64, length int) bool { return number >= 0 && number < float64(length) }

// pathRoom hands out the first subpath, segment and arc of each shape from blocks, as markers come by the thousand.
type pathRoom struct {
	paths    []Subpath
	segments []Segment
	arcs     []display.Arc
}

// take returns an empty slice with room for one item.
func take[T any](block *[]T) []T {
	if len(*block) == 0 {
		*block = make([]T, 128)
	}
	one := (*block)[:0:1]
	*block = (*block)[1:]
	return one
}

func (room *pathRoom) unpackPath(n []float64, shift Point) ([]Subpath, error) {
	paths := take(&room.paths)
	for len(n) > 0 {
		if !isIndex(n[0], len(verbSizes)) || len(n) < verbSizes[int(n[0])] || (int(n[0]) != verbMove && len(paths) == 0) {
			return nil, errMalformed
		}
		verb := int(n[0])
		switch last := len(paths) - 1; verb {
		case verbMove:
			paths = append(paths, Subpath{Start: pointAt(n[1:], shift), Segments: take(&room.segments)})
		case verbClose:
			paths[last].Closed = true
		default:
			paths[last].Segments = append(paths[last].Segments, room.unpackSegment(verb, n, shift))
		}
		n = n[verbSizes[verb]:]
	}
	return slices.DeleteFunc(paths, func(path Subpath) bool { return len(path.Segments) == 0 }), nil
}

func pointAt(n []float64, shift Point) Point { return Point{X: n[0] + shift.X, Y: n[1] + shift.Y} }

func (room *pathRoom) unpackSegment(verb int, n []float64, shift Point) Segment {
	first := pointAt(n[1:], shift)
	switch verb {
	case verbCurve:
		return Segment{To: pointAt(n[5:], shift), Curve: &[2]Point{first, pointAt(n[3:], shift)}}
	case verbArc:
		arc := display.Arc{Center: first, Radius: n[3], Start: n[4], Sweep: min(max(n[5], -2*math.Pi), 2*math.Pi)}
		return Segment{To: arc.At(arc.Start + arc.Sweep), Arc: &append(take(&room.arcs), arc)[0]}
	default:
		return Segment{To: first}
	}
}
