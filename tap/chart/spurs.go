package chart

import (
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

// parts takes apart a candle, or half of a box plot's box, that is drawn in one outline: a rectangle from the
// middle of which lines lead out and back again. It returns those lines and the rectangle, or nil.
func (m *mark) parts() []mark {
	if len(m.points) < 7 || len(m.points) > 16 || m.form == rect || m.style.stroke.A == 0 {
		return nil
	}
	itself := func(b box) box { return b }
	for _, turn := range turns {
		points, whole := collect(m.points, func(p xy) box { return turn(dot(p)) }), turn(m.box)
		if last := len(points) - 1; gap(points[0], points[last]) < 1.1 {
			points = points[:last]
		}
		sides := filter(points, func(p box) bool { return near(p.X, whole.X, 0.01) || near(p.X, whole.Right(), 0.01) })
		stem := filter(points, func(p box) bool { return near(p.X, whole.Center().X, 0.01) })
		tips := filter(points, func(p box) bool { return !slices.Contains(sides, p) && !slices.Contains(stem, p) })
		square := every(indicesOf(points[1:]), func(i int) bool {
			return near(points[i].X, points[i+1].X, 0.01) || near(points[i].Y, points[i+1].Y, 0.01)
		})
		if !square || len(stem) < 3 || len(sides) < 2 || len(clusters(sides, func(p box) float64 { return p.Y }, 0.01)) > 2 || (len(tips) > 0 && boxAround(tips, itself).Height > 0.01) {
			continue
		}
		part := func(as form, corners []box) mark {
			own := *m
			if own.form, own.symbol, own.points, own.box = as, 0, nil, turn(boxAround(corners, itself)); as == rule {
				own.style.fill = display.Color{}
			}
			return own
		}
		if len(tips) > 0 {
			return []mark{part(rule, stem), part(rule, tips), part(rect, sides)}
		}
		return []mark{part(rule, stem), part(rect, sides)}
	}
	return nil
}
