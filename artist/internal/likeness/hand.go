package likeness

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	maxPoints     = 8
	typicalPoints = 5
	// shortest is the least length of a segment, in pixels.
	shortest = 1.5
)

// hand shapes one stroke at a time. Each goroutine has its own.
type hand struct {
	trial
	search  *search
	stencil *raster.Stencil
	random  rand.PCG
	room    geom.Rect // where this stroke's points may go
	pace    float64   // the usual length of a new segment
	line    []geom.Point
}

// chance returns a random number from 0 to 1.
func (h *hand) chance() float64 { return float64(h.random.Uint64()>>11) / (1 << 53) }

func (h *hand) place(p geom.Point) geom.Point {
	return h.search.Area.Clamp(geom.Snap(h.room.Clamp(p), h.search.Grid))
}

// sprout turns a seed into the best short segment through it, or leaves it a dot.
func (h *hand) sprout() {
	const directions = 6
	seed := h.escape(h.place(h.line[0]))
	h.line[0] = seed
	best, phase := h.score(seed, seed, false), h.chance()
	for i := range 2 * directions {
		half := geom.Polar(h.pace/float64(2+2*(i%2)), (float64(i)/2+phase)*math.Pi/directions)
		a, b := h.place(seed.Sub(half)), h.place(seed.Add(half))
		if gain := h.score(a, b, false); gain > best && geom.Distance(a, b) >= shortest {
			best, h.line = gain, append(h.line[:0], a, b)
		}
	}
	h.reshape(1)
	for range 2 {
		for h.extend() {
		}
		slices.Reverse(h.line)
	}
}

// escape returns a place near p where a dot touches no forbidden pixel, if there is one.
func (h *hand) escape(p geom.Point) geom.Point {
	for try, moved := 0, p; try <= 16 && h.stack.room.Values != nil; try++ {
		if h.score(moved, moved, false) > -trespass {
			return moved
		}
		moved = h.place(p.Add(geom.Polar(float64(1+try/8)*(0.75+h.brush/20), float64(try)*math.Pi/4)))
	}
	return p
}

// reshape moves each point in turn, and removes those that do not earn their fee.
func (h *hand) reshape(boldness float64) {
	for k := 0; k < len(h.line); k++ {
		h.lay(h.line[:k])
		h.lay(h.line[k+1:])
		gain := h.nudge(k, h.around(h.line, k), boldness)
		if h.canSpare(k, gain) {
			h.line = slices.Delete(h.line, k, k+1)
			k--
		}
		h.rewind(0)
	}
}

func (h *hand) canSpare(k int, gain float32) bool {
	switch {
	case len(h.line) <= 2:
		return false
	case k == 0 || k == len(h.line)-1:
		return gain < h.search.fee
	}
	var rest [maxPoints]geom.Point
	without := append(append(rest[:0], h.line[:k]...), h.line[k+1:]...)
	return supple(without, k) && gain-h.score(h.line[k-1], h.line[k+1], false) < h.search.fee
}

// nudge moves point k across the stroke and along it while that pays, and returns the new gain.
func (h *hand) nudge(k int, gain float32, boldness float64) float32 {
	along := geom.Unit(h.line[min(k+1, len(h.line)-1)].Sub(h.line[max(k-1, 0)]))
	step := boldness * (0.6 + h.brush/10) * (0.5 + h.chance())
	least := 1 / h.search.Grid
	gain = h.slide(k, gain, geom.Normal(along).Mul(max(step, least)))
	return h.slide(k, gain, along.Mul(max(2.5*step, least)))
}

func (h *hand) slide(k int, gain float32, step geom.Point) float32 {
	if h.chance() < 0.5 {
		step = step.Mul(-1)
	}
	for tries := range 5 {
		from := h.line[k]
		if h.line[k] = h.place(from.Add(step)); h.line[k] != from && supple(h.line, k) {
			if moved := h.around(h.line, k); moved > gain {
				gain, step = moved, step.Mul(1.3)
				continue
			}
		}
		h.line[k] = from
		if tries > 0 {
			break
		}
		step = step.Mul(-1)
	}
	return gain
}

// extend adds a segment at the end if one earns its fee.
func (h *hand) extend() bool {
	k := len(h.line)
	if k == maxPoints {
		return false
	}
	h.lay(h.line)
	defer h.rewind(0)
	tip := h.line[k-1]
	heading := tip.Sub(h.line[max(k-2, 0)])
	angle := math.Atan2(heading.Y, heading.X) + (h.chance()-0.5)*0.5
	best, end := float32(0), tip
	h.line = append(h.line, tip)
	for turn := -2; turn <= 2; turn++ {
		h.line[k] = h.place(tip.Add(geom.Polar(h.pace*(0.35+0.6*h.chance()), angle+0.55*float64(turn))))
		if !supple(h.line, k) {
			continue
		}
		if gain := h.around(h.line, k); gain > best {
			best, end = gain, h.line[k]
		}
	}
	if h.line[k] = end; best > h.search.fee/4 && h.nudge(k, best, 1) > h.search.fee {
		return true
	}
	h.line = h.line[:k]
	return false
}

// bend puts a new point in the middle of a random segment if it earns its fee.
func (h *hand) bend() {
	if len(h.line) < 2 || len(h.line) == maxPoints {
		return
	}
	k := 1 + int(h.chance()*float64(len(h.line)-1))
	a, b := h.line[k-1], h.line[k]
	if geom.Distance(a, b) < h.pace*0.7 {
		return
	}
	h.lay(h.line[:k])
	h.lay(h.line[k:])
	straight := h.score(a, b, false)
	h.line = slices.Insert(h.line, k, h.place(geom.Lerp(a, b, 0.5)))
	if h.nudge(k, straight, 1.5) <= straight+h.search.fee {
		h.line = slices.Delete(h.line, k, k+1)
	}
	h.rewind(0)
}

// supple reports whether the segments and turns that point k takes part in are allowed.
// No turn exceeds a right angle, because apps that smooth their input cut sharper corners.
func supple(line []geom.Point, k int) bool {
	for i := max(k-1, 1); i <= min(k+2, len(line)-1); i++ {
		segment := line[i].Sub(line[i-1])
		if geom.Dot(segment, segment) < shortest*shortest {
			return false
		}
		if i >= 2 && geom.Dot(segment, line[i-1].Sub(line[i-2])) < 0 {
			return false
		}
	}
	return true
}
