package likeness

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/underpaint/underpaint/artist/internal/raster"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	maxPoints     = 12
	typicalPoints = 5
	// shortest is the least length of a segment, in pixels.
	shortest = 1.5
)

// shaper shapes one stroke at a time. Each goroutine has its own.
type shaper struct {
	scorer
	search        *search
	stencil       *raster.Stencil
	random        rand.PCG
	room          geom.Rect // where this stroke's points may go
	segmentLength float64   // the usual length of a new segment
	line          []geom.Point
}

// chance returns a random number from 0 to 1.
func (sh *shaper) chance() float64 { return float64(sh.random.Uint64()>>11) / (1 << 53) }

func (sh *shaper) place(p geom.Point) geom.Point {
	return sh.search.Area.Clamp(geom.Snap(sh.room.Clamp(p), sh.search.Grid))
}

// grow turns a seed into the best short segment through it, or leaves it a dot.
func (sh *shaper) grow() {
	const directions = 3
	seed := sh.escape(sh.place(sh.line[0]))
	sh.line[0] = seed
	best, phase := sh.score(seed, seed, false), sh.chance()
	for i := range 2 * directions {
		half := geom.Polar(sh.segmentLength/float64(2+2*(i%2)), (float64(i)/2+phase)*math.Pi/directions)
		a, b := sh.place(seed.Sub(half)), sh.place(seed.Add(half))
		if gain := sh.score(a, b, false); gain > best && geom.Distance(a, b) >= shortest {
			best, sh.line = gain, append(sh.line[:0], a, b)
		}
	}
	// So poor a start seldom grows into a stroke that is kept.
	if best < sh.search.leastKept/5 {
		return
	}
	sh.reshape(1)
	sh.lengthen()
}

// lengthen extends both ends for as long as that pays.
func (sh *shaper) lengthen() {
	for range 2 {
		for sh.extend() {
		}
		slices.Reverse(sh.line)
	}
}

// escape returns a place near p where a dot touches no forbidden pixel, if there is one.
func (sh *shaper) escape(p geom.Point) geom.Point {
	for try, moved := 0, p; try <= 16 && sh.stack.room.Values != nil; try++ {
		if sh.score(moved, moved, false) > -forbiddenLoss {
			return moved
		}
		moved = sh.place(p.Add(geom.Polar(float64(1+try/8)*(0.75+sh.brush/20), float64(try)*math.Pi/4)))
	}
	return p
}

// reshape moves each point in turn, and removes those that do not earn their cost.
func (sh *shaper) reshape(stepScale float64) {
	for k := 0; k < len(sh.line); k++ {
		// Farther segments seldom overlap those that move, and the whole stroke is judged afterwards.
		sh.lay(sh.line[max(k-2, 0):k])
		sh.lay(sh.line[k+1 : min(k+3, len(sh.line))])
		gain := sh.nudge(k, sh.around(sh.line, k), stepScale)
		if sh.canSpare(k, gain) {
			sh.line = slices.Delete(sh.line, k, k+1)
			k--
		}
		sh.rewind(0)
	}
}

func (sh *shaper) canSpare(k int, gain float32) bool {
	switch {
	case len(sh.line) <= 2:
		return false
	case k == 0 || k == len(sh.line)-1:
		return gain < sh.search.pointCost
	}
	var rest [maxPoints]geom.Point
	without := append(append(rest[:0], sh.line[:k]...), sh.line[k+1:]...)
	return allowedAt(without, k) && gain-sh.score(sh.line[k-1], sh.line[k+1], false) < sh.search.pointCost
}

// nudge moves point k across the stroke and along it while that pays, and returns the new gain.
func (sh *shaper) nudge(k int, gain float32, stepScale float64) float32 {
	along := geom.Unit(sh.line[min(k+1, len(sh.line)-1)].Sub(sh.line[max(k-1, 0)]))
	step := stepScale * (0.35 + sh.brush/10) * (0.5 + sh.chance())
	least := 1 / sh.search.Grid
	gain = sh.slide(k, gain, geom.Normal(along).Mul(max(step, least)))
	return sh.slide(k, gain, along.Mul(max(1.1*step, least)))
}

func (sh *shaper) slide(k int, gain float32, step geom.Point) float32 {
	if sh.chance() < 0.5 {
		step = step.Mul(-1)
	}
	for tries := range 5 {
		from := sh.line[k]
		if sh.line[k] = sh.place(from.Add(step)); sh.line[k] != from && allowedAt(sh.line, k) {
			if moved := sh.around(sh.line, k); moved > gain {
				gain, step = moved, step.Mul(1.3)
				continue
			}
		}
		sh.line[k] = from
		if tries > 0 {
			break
		}
		step = step.Mul(-1)
	}
	return gain
}

// extend adds a segment at the end if one earns its cost.
func (sh *shaper) extend() bool {
	k := len(sh.line)
	if k == maxPoints {
		return false
	}
	if k == 2 && sh.search.Straight {
		return sh.stretch()
	}
	sh.lay(sh.line)
	defer sh.rewind(0)
	tip := sh.line[k-1]
	heading := tip.Sub(sh.line[max(k-2, 0)])
	angle := math.Atan2(heading.Y, heading.X) + (sh.chance()-0.5)*0.5
	best, end := float32(0), tip
	sh.line = append(sh.line, tip)
	for turn := -4; turn <= 4; turn++ {
		sh.line[k] = sh.place(tip.Add(geom.Polar(sh.segmentLength*(0.22+0.55*sh.chance()), angle+0.275*float64(turn))))
		if !allowedAt(sh.line, k) {
			continue
		}
		if gain := sh.around(sh.line, k); gain > best {
			best, end = gain, sh.line[k]
		}
	}
	if sh.line[k] = end; best > sh.search.pointCost/4 && sh.nudge(k, best, 1) > sh.search.pointCost {
		return true
	}
	sh.line = sh.line[:k]
	return false
}

// stretch moves the end of a straight stroke onward if that pays.
func (sh *shaper) stretch() bool {
	sh.lay(sh.line[:1])
	defer sh.rewind(0)
	tip, before := sh.line[1], sh.around(sh.line, 1)
	heading := tip.Sub(sh.line[0])
	best, end := before, tip
	for turn := -1; turn <= 1; turn++ {
		onward := geom.Polar(sh.segmentLength*(0.35+0.6*sh.chance()), math.Atan2(heading.Y, heading.X)+0.4*float64(turn))
		if sh.line[1] = sh.place(tip.Add(onward)); !allowedAt(sh.line, 1) {
			continue
		}
		if gain := sh.around(sh.line, 1); gain > best {
			best, end = gain, sh.line[1]
		}
	}
	sh.line[1] = end
	return best > before+leastGain
}

// bend puts a new point in the middle of a random segment if it earns its cost.
func (sh *shaper) bend() {
	if len(sh.line) < 2 || len(sh.line) == maxPoints || sh.search.Straight {
		return
	}
	k := 1 + int(sh.chance()*float64(len(sh.line)-1))
	a, b := sh.line[k-1], sh.line[k]
	if geom.Distance(a, b) < sh.segmentLength*0.55 {
		return
	}
	sh.lay(sh.line[:k])
	sh.lay(sh.line[k:])
	straight := sh.score(a, b, false)
	sh.line = slices.Insert(sh.line, k, sh.place(geom.Lerp(a, b, 0.5)))
	if sh.nudge(k, straight, 1.5) <= straight+sh.search.pointCost {
		sh.line = slices.Delete(sh.line, k, k+1)
	}
	sh.rewind(0)
}

// allowedAt reports whether the segments and turns that point k takes part in are allowed.
// No turn exceeds a right angle, because apps that smooth their input cut sharper corners.
func allowedAt(line []geom.Point, k int) bool {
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
