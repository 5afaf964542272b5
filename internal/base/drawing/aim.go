package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	// leastClearance is how far inside an object's visible part a point has to be, and ampleClearance is enough, in pixels.
	leastClearance, ampleClearance = 0.4, 5
	// mostCovers is how many of the figures over an object are taken into account, and crowd the number of figures from which fewer points are tried.
	mostCovers, crowd = 200, 2000
	// longestCover is the most points of a line that counts as lying over something.
	longestCover = 512
)

// aim finds the point at which each object is in front.
func (r *reader) aim() {
	index := figure.NewIndex[*figure.Figure](r.canvas)
	for _, f := range r.figures {
		if (!f.Open() || len(f.Outline()) <= longestCover) && (f.Fill.A >= opaque || !r.isBackdrop(f)) {
			index.Add(f, figure.Grow(f.Box, f.Width/2))
		}
	}
	for _, n := range r.nodes {
		switch {
		case n.gone:
		case n.body == nil:
			n.point = middle(n.box.Intersect(r.canvas))
			n.drop = n.point
		default:
			covers := slices.DeleteFunc(index.Near(figure.Grow(n.box, n.body.Width/2)), func(f *figure.Figure) bool {
				return f.Rank < n.body.Rank || r.owners[f] == n
			})
			r.aimAt(n, covers[max(len(covers)-mostCovers, 0):])
		}
	}
}

func hides(f *figure.Figure) bool { return f.Fill.A >= opaque }

// aimAt prefers a point that is clear of everything, texts too. It settles for one under a text, and then for one under see-through paint.
func (r *reader) aimAt(n *node, covers []*figure.Figure) {
	var words []Box
	for _, line := range r.texts.Near(n.box) {
		words = append(words, line.Box)
	}
	clear := func(covers []*figure.Figure, words []Box, inside func(geom.Point) float64) func(geom.Point, float64) float64 {
		return func(p geom.Point, toBeat float64) float64 {
			room := inside(p)
			for i := 0; i < len(words) && room > toBeat; i++ {
				room = min(room, -figure.BoxDepth(words[i], p))
			}
			for i := len(covers) - 1; i >= 0 && room > toBeat; i-- {
				if f := covers[i]; f.Width/2+figure.BoxDepth(f.Box, p) > -room {
					room = min(room, -f.Ink(p))
				}
			}
			return room
		}
	}
	inside, candidates := n.depth, r.lattice(n.box)
	n.drop, _ = deepest(candidates, n.box, clear(covers, nil, inside))
	if hollow := !n.hatched && !slices.ContainsFunc(n.parts, (*figure.Figure).Solid) && len(n.lines) == 0 && n.body.Size() > largestCheckbox; hollow || n.body.Open() {
		inside, candidates = func(p geom.Point) float64 { return min(n.body.Ink(p)+1, 1.2) }, alongOutline(n.body)
	}
	solid := slices.DeleteFunc(slices.Clone(covers), func(f *figure.Figure) bool { return !hides(f) })
	// The edges of a sprite are mostly clear, and apps that test pixels take no press there.
	if core := 0.25 * min(n.box.Width, n.box.Height); n.body.Image != nil && len(n.lines) == 0 && n.box.Area() < r.canvas.Area()/4 {
		inCore := func(p geom.Point) float64 { return n.depth(p) - core }
		if _, room := deepest(candidates, n.box, clear(covers, nil, inCore)); room >= leastClearance {
			inside = inCore
		}
	}
	var room float64
	if len(n.lines) == 0 || (isSnug(n) && n.body.Solid()) {
		free := clear(covers, words, inside)
		n.point, room = deepest(candidates, n.box, free)
		// What is dragged by a point near its middle lands where it is dropped.
		for _, p := range candidates {
			if len(n.lines) > 0 && geom.Distance(p, middle(n.box)) < geom.Distance(n.point, middle(n.box)) && free(p, 0) >= ampleClearance {
				n.point = p
			}
		}
	}
	if (room < 3 || r.isTraced) && n.title != nil && n.title.holder == n {
		n.point = middle(n.title.Box)
		room = clear(solid, nil, inside)(n.point, 0)
	}
	if room < leastClearance {
		n.point, room = deepest(candidates, n.box, clear(covers, nil, inside))
	}
	if room < leastClearance {
		n.point, room = deepest(candidates, n.box, clear(solid, nil, inside))
		n.through = r.topmost(covers, func(f *figure.Figure) bool { return !hides(f) && f.Ink(n.point) > 0 })
	}
	n.cover = r.topmost(solid, func(f *figure.Figure) bool {
		return !within(r.owners[f], n) && !figure.Holds(n.box, f.Box, 0) &&
			slices.ContainsFunc(candidates, func(p geom.Point) bool { return f.Ink(p) > 0 && inside(p) > 0 })
	})
	if n.hidden = room < leastClearance && len(solid) > 0; n.hidden && n.cover == nil {
		n.cover = r.topmost(solid, hides)
	}
	if n.depth(n.drop) <= 0 {
		n.drop = n.point
	}
	n.top = n.body
	for _, f := range n.parts {
		if f.Rank > n.top.Rank && f.Solid() && f.Ink(n.point) > 0 {
			n.top = f
		}
	}
}

func (r *reader) topmost(covers []*figure.Figure, test func(*figure.Figure) bool) *node {
	for _, f := range slices.Backward(covers) {
		if n := r.owners[f]; n != nil && !n.gone && test(f) {
			return n
		}
	}
	return nil
}

// lattice returns the middle of a box, and then points spread evenly over it.
func (r *reader) lattice(box Box) []geom.Point {
	side := min(max(math.Ceil(max(box.Width, box.Height)/3), 3), 11)
	if len(r.figures) > crowd {
		side = 3
	}
	points := append(make([]geom.Point, 0, int(side*side)+1), middle(box))
	for y := 0.5; y < side; y++ {
		for x := 0.5; x < side; x++ {
			points = append(points, geom.Point{X: box.X + box.Width*x/side, Y: box.Y + box.Height*y/side})
		}
	}
	return points
}

// alongOutline returns points on a stroke, inside the outline if it has an inside. They start
// away from the corners and the middles of the sides, where an editor puts its handles.
func alongOutline(f *figure.Figure) (points []geom.Point) {
	outline := f.Outline()
	steps := geom.Subdivide(outline, geom.Length(outline)/48+0.01)
	first := len(steps) * 2 / 5
	if !f.Open() {
		first = len(steps) / 14
	}
	for i := range min(len(steps), 96) {
		p := steps[(first+i*max(len(steps)/96, 1))%len(steps)]
		if !f.Open() {
			p = p.Add(geom.Unit(middle(f.Box).Sub(p)).Mul(min(f.Width/4+0.3, 1)))
		}
		points = append(points, p)
	}
	return points
}

// deepest returns the point with the most room: the best of some candidates, moved uphill in ever smaller steps.
// The room function may stop early once it is sure to give no more than its second argument.
func deepest(candidates []geom.Point, box Box, room func(geom.Point, float64) float64) (best geom.Point, most float64) {
	best, most = candidates[0], room(candidates[0], math.Inf(-1))
	if most > 0.45*min(box.Width, box.Height) {
		return best, most
	}
	try := func(p geom.Point) {
		if here := room(p, most); here > most+0.05 {
			best, most = p, here
		}
	}
	for _, p := range candidates[1:] {
		try(p)
	}
	for step := max(box.Width, box.Height) / 16; step > 0.4; step /= 2 {
		for i, from := 0, best; i < 8; i++ {
			try(from.Add(geom.Polar(step, float64(i)*math.Pi/4)))
		}
	}
	return best, most
}

// ObjectAt returns the shape that has a box, and true. Where there is none, as at a corner of a line, it makes an object of a point.
func ObjectAt(d Drawing, box Box, point display.Point) (Object, bool) {
	for _, o := range slices.Backward(d.Objects) {
		// A stroke or a tooltip may be drawn across a bar, and the shape's own point is clear of those.
		if o.body != nil && !o.body.Open() && figure.Holds(o.Box, box, 2) && figure.Holds(box, o.Box, 2) && o.depth(geom.Point(point)) > -1 {
			return o, true
		}
	}
	return Object{Kind: "point", Box: box, Point: point, node: &node{drop: geom.Point(point)}}, false
}

// MayBeClear reports whether an object is an image whose point lies away from its middle, where it may show nothing.
func MayBeClear(o Object) bool {
	return o.Kind == figure.Image && geom.Distance(geom.Point(o.Point), middle(o.Box)) > 0.15*min(o.Box.Width, o.Box.Height)
}

// DropPoint returns where to let go of something that is dragged onto an object: deep inside it, even if only its outline is drawn.
func DropPoint(o Object) display.Point { return display.Point(o.drop) }

// A Look is what a canvas shows at an object's point, for the page to check as a press arrives.
type Look struct {
	// Mark is the shape or image there. A text has none.
	Mark *Mark `json:"mark"`
	// Text is the text that names the object, and TextBox is where it stands.
	Text    string `json:"text"`
	TextBox Box    `json:"text_box"`
}

// A Mark is one drawing call.
type Mark struct {
	// Color is empty for an image.
	Color string `json:"color"`
	Image string `json:"image"`
	// Box is not set where the call drew several things, which may move on their own.
	Box *Box `json:"box"`
}

// LookOf returns what has to be under the pointer for a press to reach an object.
func LookOf(o Object) Look {
	var look Look
	if o.title != nil {
		look.Text, look.TextBox = o.title.Text, o.title.Box
	}
	switch f := o.top; {
	case f == nil:
	case f.Image != nil:
		look.Mark = &Mark{Image: f.Image.Name, Box: &f.Image.Box}
	default:
		if look.Mark = (&Mark{Color: f.Stroke.String()}); f.Solid() {
			look.Mark.Color = f.Fill.String()
		}
		if len(f.Shape.Paths) == 1 {
			look.Mark.Box = &f.Shape.Box
		}
	}
	return look
}
