package drawing

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/figure"
	"github.com/underpaint/underpaint/internal/base/geom"
)

// Lengths in pixels: how far a handle may be from a corner, and the one that rotates from the top.
const handleReach, longestStem = 8, 60

// findHandles looks for the frame that an editor draws around what is selected: a box with alike small marks at
// all four corners. The marks are named by their places, and what the frame surrounds is selected.
func (r *reader) findHandles() {
	for _, frame := range r.nodes {
		box := frame.box
		outlined := slices.ContainsFunc(frame.parts, func(f *figure.Figure) bool { return !f.Solid() && isBoxy(f.Kind) })
		if frame.gone || !outlined || min(box.Width, box.Height) < largestPort {
			continue
		}
		var sample *node
		handleAt := func(p geom.Point, reach float64) *node {
			for _, n := range r.near(at(p, reach)) {
				small := n.body.Size() <= largestPort && len(n.lines) == 0 && n.body.Order > frame.parts[0].Order && !n.quiet
				if small && (sample == nil || math.Abs(n.body.Size()-sample.body.Size()) < 1.5) && geom.Distance(middle(n.box), p) <= reach {
					return n
				}
			}
			return nil
		}
		handles, corners := map[string]*node{}, 0
		for y, row := range []string{"top ", "", "bottom "} {
			for x, side := range []string{"left ", "", "right "} {
				if n := handleAt(geom.Point{X: box.X + box.Width*float64(x)/2, Y: box.Y + box.Height*float64(y)/2}, handleReach); n != nil && row+side != "" {
					handles[row+side], sample, corners = n, n, corners+(1-x%2)*(1-y%2)
				}
			}
		}
		if corners < 4 {
			continue
		}
		if n := handleAt(geom.Point{X: box.Center().X, Y: box.Y - handleReach - longestStem/2}, longestStem/2); n != nil {
			handles["rotation "] = n
		}
		for place, n := range handles {
			n.name, n.quiet, n.state = place+"handle", true, ""
		}
		r.selectIn(frame)
	}
}

// selectIn marks a frame as selected or, if it is nothing but a frame, the outermost objects in it.
func (r *reader) selectIn(frame *node) {
	inside := slices.DeleteFunc(r.near(frame.box), func(n *node) bool { return n == frame || n.quiet || !figure.Holds(frame.box, n.box, 2) })
	if len(frame.parts) > 1 || len(inside) == 0 {
		frame.state = Selected
		return
	}
	for _, n := range inside {
		if !slices.ContainsFunc(inside, func(m *node) bool { return m != n && figure.Holds(m.box, n.box, 0) }) {
			n.state = Selected
		}
	}
	for _, line := range frame.lines {
		line.holder = nil
	}
	frame.gone = true
}
