package likeness

import (
	"context"
	"math/bits"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// descend buries every mark, top first, and opens the stack just above the ground.
func (s *search) descend(ctx context.Context) {
	s.sortMarks()
	s.reset()
	downward := slices.Concat(s.ground, s.marks)
	slices.Reverse(downward)
	s.visit(ctx, downward, s.extent, func(h *hand, m *mark, _ int) {
		if m.promise == 0 {
			s.bury(m, h.stencil.Cut(m.Points, s.Brushes[m.Brush]), s.Colors[m.Color])
		}
	})
	s.open()
	s.visit(ctx, s.ground, s.extent, s.pass)
}

// pass moves the cut up past a mark, and judges it on the way.
func (s *search) pass(h *hand, m *mark, _ int) {
	spots, color := h.stencil.Cut(m.Points, s.Brushes[m.Brush]), s.Colors[m.Color]
	s.lift(m, spots, color)
	s.judge(m, spots, color)
	s.paint(spots, color)
}

// climb calls work for every mark from the bottom up, and prospects each layer on leaving it.
func (s *search) climb(ctx context.Context, bounds func(*mark) geom.Rect, work func(*hand, *mark, int)) (seeds []*mark) {
	s.descend(ctx)
	rest := s.marks
	for index := range s.layers {
		count := 0
		for count < len(rest) && rest[count].layer == index {
			count++
		}
		s.visit(ctx, rest[:count], bounds, work)
		rest = rest[count:]
		if s.isOpen(index) && ctx.Err() == nil {
			seeds = append(seeds, s.prospect(index)...)
		}
	}
	return seeds
}

// improve grows the seeds and reshapes the other marks, and returns the next seeds.
func (s *search) improve(ctx context.Context) []*mark {
	seeds := s.climb(ctx, func(m *mark) geom.Rect { return s.room(m).Grow(s.Brushes[m.Brush]/2 + 2) }, s.rework)
	s.marks = slices.DeleteFunc(s.marks, func(m *mark) bool { return m.gain <= leastGain })
	return seeds
}

func (s *search) rework(h *hand, m *mark, index int) {
	h.take(m, index)
	before := mark{gain: leastGain}
	if m.promise > 0 {
		h.sprout()
		h.reshape(0.8)
	} else {
		spots := h.stencil.Cut(m.Points, h.brush)
		s.lift(m, spots, h.color)
		s.judge(&before, spots, h.color)
		h.revise()
	}
	spots := h.stencil.Cut(h.line, h.brush)
	s.judge(m, spots, h.color)
	// The hand saw only a sample of a wide stroke's pixels, so it can be wrong.
	if m.gain-before.gain > s.fee*float32(len(h.line)-len(m.Points)) || m.promise > 0 {
		m.Points = append(m.Points[:0], h.line...)
	} else {
		spots = h.stencil.Cut(m.Points, h.brush)
		m.gain, m.mass, m.ideal = before.gain, before.mass, before.ideal
	}
	m.promise = 0
	if m.gain > leastGain {
		s.paint(spots, h.color)
	}
}

// take readies the hand for a mark. Its random numbers depend on the mark's place alone.
func (h *hand) take(m *mark, index int) {
	s := h.search
	h.random.Seed(s.Seed, uint64(s.round<<8|m.layer)<<32|uint64(index))
	h.color, h.brush = s.Colors[m.Color], s.Brushes[m.Brush]
	h.room, h.pace = s.room(m), s.pace(h.brush)
	h.stride = min(1<<bits.Len(uint(h.brush/7)), 8)
	if s.round == len(s.shares) {
		h.stride = max(h.stride/2, 1)
	}
	h.line = append(h.line[:0], m.Points...)
}

func (h *hand) revise() {
	if h.search.round == len(h.search.shares) {
		h.reshape(0.5)
		return
	}
	h.bend()
	h.reshape(1)
	h.extend()
	slices.Reverse(h.line)
}

// pace returns the usual length of a new segment. Thin brushes go further on an empty canvas.
func (s *search) pace(brush float64) float64 {
	return max(2+0.9*brush+0.35*min(s.spacing, 10*brush), s.leastPace)
}

// room returns where a mark's points may go in this round.
func (s *search) room(m *mark) geom.Rect {
	margin := s.pace(s.Brushes[m.Brush])
	if m.promise > 0 {
		margin *= 2.5
	}
	return geom.Bounds(m.Points).Grow(margin)
}

// extent returns a rectangle around all of a mark's pixels.
func (s *search) extent(m *mark) geom.Rect {
	return geom.Bounds(m.Points).Grow(s.Brushes[m.Brush]/2 + 2)
}
