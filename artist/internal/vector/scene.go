package vector

import (
	"image/color"
	"slices"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Drawing is shapes on a page, bottom first.
type Drawing struct {
	Width, Height float64
	Shapes        []Shape
	// Warnings name what the source had and the shapes lack.
	Warnings []string
}

// Outline is a path with a fill rule.
type Outline struct {
	Path    Path
	EvenOdd bool
}

// Clip lets a shape show only inside one of its outlines, and inside Outer too.
type Clip struct {
	Outlines []Outline
	Outer    *Clip
}

// Shape is an outline that is either filled or, if it has a width, stroked.
type Shape struct {
	Outline
	Color color.NRGBA
	Width float64
	// Angular marks a stroke whose ends or corners are not round.
	Angular bool
	Clip    *Clip
}

// Figure is a shape placed on the canvas.
type Figure struct {
	Color   color.NRGBA
	Width   float64
	Angular bool
	Lines   [][]geom.Point // the centre lines of a stroke
	Fill    *Region        // nil for a stroke
	Clips   [][]*Region    // it shows inside one region of every set
}

// Scene is a drawing placed on a canvas. It is for one goroutine.
type Scene struct {
	Figures []Figure
	// Window is the part of the canvas that the page takes.
	Window geom.Rect

	tiles [tilesAcross * tilesAcross][]int32 // the fills that reach into each tile of the window
	work  int64
}

const (
	tilesAcross = 32
	maxPoints   = 3_000_000
	maxWork     = 3_000_000_000
)

// ErrTooIntricate is the refusal of a drawing that would take too long.
var ErrTooIntricate = fault.Input("the drawing is too intricate to plan at this size: simplify it, or use a smaller canvas")

// Place maps the drawing onto a canvas, where only the window shows.
func (d *Drawing) Place(onto Matrix, window geom.Rect) (*Scene, error) {
	scene, points := &Scene{Window: window}, 0
	flatten := func(path Path) [][]geom.Point {
		var lines [][]geom.Point
		for i := 0; i < len(path) && points <= maxPoints; i++ {
			lines = append(lines, path[i:i+1].Transform(onto).Flatten()...)
			points += len(lines[i])
		}
		return lines
	}
	placed := map[*Clip][]*Region{}
	for _, shape := range d.Shapes {
		figure := Figure{Color: shape.Color, Width: shape.Width * onto.Zoom(), Angular: shape.Angular}
		for clip := shape.Clip; clip != nil; clip = clip.Outer {
			if placed[clip] == nil {
				placed[clip] = clip.place(flatten, window)
			}
			figure.Clips = append(figure.Clips, placed[clip])
		}
		if lines := flatten(shape.Path); shape.Width > 0 {
			figure.Lines = lines
		} else if figure.Fill = newRegion(lines, shape.EvenOdd, window); figure.Fill == nil {
			continue
		}
		scene.add(figure)
	}
	if points > maxPoints {
		return nil, ErrTooIntricate
	}
	return scene, nil
}

func (c *Clip) place(flatten func(Path) [][]geom.Point, window geom.Rect) []*Region {
	regions := []*Region{}
	for _, outline := range c.Outlines {
		if region := newRegion(flatten(outline.Path), outline.EvenOdd, window); region != nil {
			regions = append(regions, region)
		}
	}
	return regions
}

func (s *Scene) add(figure Figure) {
	if figure.Fill != nil {
		left, top := s.tile(figure.Fill.Bounds.Min)
		right, bottom := s.tile(figure.Fill.Bounds.Max)
		for row := top; row <= bottom; row++ {
			for at := row*tilesAcross + left; at <= row*tilesAcross+right; at++ {
				s.tiles[at] = append(s.tiles[at], int32(len(s.Figures)))
			}
		}
	}
	s.Figures = append(s.Figures, figure)
}

func (s *Scene) tile(p geom.Point) (column, row int) {
	offset, size := s.Window.Clamp(p).Sub(s.Window.Min), s.Window.Max.Sub(s.Window.Min)
	return min(int(offset.X/size.X*tilesAcross), tilesAcross-1), min(int(offset.Y/size.Y*tilesAcross), tilesAcross-1)
}

// Unclipped reports whether the clips of a figure let it show at p.
func (s *Scene) Unclipped(index int, p geom.Point) bool {
	s.work += 20
	for _, regions := range s.Figures[index].Clips {
		if !slices.ContainsFunc(regions, func(r *Region) bool { return r.contains(p, &s.work) }) {
			return false
		}
	}
	return true
}

// Fills reports whether a filled figure covers p.
func (s *Scene) Fills(index int, p geom.Point) bool {
	return s.Figures[index].Fill.contains(p, &s.work) && s.Unclipped(index, p)
}

// Top returns the highest filled figure at p among those under the given one, or -1.
func (s *Scene) Top(p geom.Point, under int) int {
	column, row := s.tile(p)
	for _, index := range slices.Backward(s.tiles[row*tilesAcross+column]) {
		if int(index) < under && s.Fills(int(index), p) {
			return int(index)
		}
	}
	return -1
}

// Err returns ErrTooIntricate once the scene has been asked too much.
func (s *Scene) Err() error {
	if s.work > maxWork {
		return ErrTooIntricate
	}
	return nil
}
