package chart

import (
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
)

// findPopups takes a tooltip out of the drawing: a snug box of text with a figure in it, drawn after all else.
// It has a caret or a dark fill, which tells it from a framed legend.
func (s *scene) findPopups() {
	own := s.freeAmong(s.marks[max(len(s.marks)-400, 0):])
	for i := len(own) - 1; i > max(len(own)-60, 1); i-- {
		m := own[i]
		dark := m.form == rect && grey(m.style.fill) && m.style.fill.R < 100
		if (m.form != polygon && !dark) || m.style.fill.A < 128 || m.box.Width < 20 || m.box.Height < 16 {
			continue
		}
		texts := filter(s.labels, func(l *label) bool { return l.order > m.order && encloses(m.box, l.box, 1) })
		if _, sliced := wedgeOf(m); sliced || len(texts) <= count(dark) || !encloses(grown(labelsBox(texts), 40, 18), m.box, 0) ||
			!slices.ContainsFunc(texts, func(l *label) bool { return strings.ContainsAny(l.text, "0123456789") && !l.numeric || len(texts) > 1 }) ||
			!encloses(m.box, marksBox(own[i:]), 1) {
			continue
		}
		s.claim(roleControl, own[i:]...)
		s.claimLabels(roleControl, texts...)
		return
	}
}

// findSliders takes zoom sliders out of the drawing: a long track, a window in it, and a handle at each end of that.
// A slider holds a small copy of the data, which would read as a second chart.
func (s *scene) findSliders() {
	for _, turn := range turns {
		long := filter(s.free(rect), func(m *mark) bool {
			b := turn(m.box)
			return b.Height >= 8 && b.Height <= 64 && b.Width > max(5*b.Height, turn(s.frame).Width/4)
		})
		for _, track := range long[:min(len(long), 20)] {
			if s.isFree(track.item) {
				s.takeSlider(turn(track.box), track, turn)
			}
		}
	}
}

func (s *scene) takeSlider(track box, drawn *mark, turn func(box) box) {
	parts := filter(s.free(), func(m *mark) bool { return encloses(grown(track, 24, 14), turn(m.box), 0) })
	handleAt := func(x float64) int {
		return slices.IndexFunc(parts, func(m *mark) bool {
			b := turn(m.box)
			return m.form != rule && near(b.Center().X, x, 2.5) && near(b.Center().Y, track.Center().Y, 4) && b.Width > hairline && b.Width <= 1.25*largestMarker && b.Height > track.Height/3
		})
	}
	for _, m := range parts {
		window := turn(m.box)
		if (m == drawn && m.style.stroke.A == 0) || m.form != rect || !near(window.Height, track.Height, 3) || !encloses(track, window, 2) || m.style.fill.A == 0 || (m.style.fill.A > 200 && !grey(m.style.fill)) {
			continue
		}
		if a, b := handleAt(window.X), handleAt(window.Right()); a < 0 || b < 0 || a == b || parts[a].style != parts[b].style {
			continue
		}
		s.claim(roleControl, filter(parts, func(m *mark) bool { return gapY(turn(m.box), track) < 2 })...)
		if window.Width < track.Width-4 {
			s.hidden = append(s.hidden, issue{reason: "a zoom slider shows only a part of the data", box: turn(track)})
		}
		return
	}
}

// findToolbars takes rows of icons out of the drawing: small figures of one size and style, some of several strokes, that are not all alike.
func (s *scene) findToolbars() {
	own := filter(s.free(), func(m *mark) bool { return m.symbol != circle || m.style.fill.A == 0 })
	icons := filter(groupBy(own, func(m *mark) int { return m.order }), func(parts []*mark) bool {
		size := marksBox(parts)
		return max(size.Width, size.Height) <= largestMarker && min(size.Width, size.Height) >= 6
	})
	for _, parts := range icons {
		if isMenuIcon(parts) && !encloses(grown(s.frame, -48, -48), marksBox(parts), 0) {
			s.claim(roleControl, parts...)
			s.claim(roleControl, filter(own, func(m *mark) bool { return encloses(m.box, marksBox(parts), 0) && max(m.box.Width, m.box.Height) <= 48 })...)
		}
	}
	for _, alike := range groupBy(icons, func(parts []*mark) display.Color { return parts[0].style.main() }) {
		for _, turn := range turns {
			for _, row := range clusters(alike, func(parts []*mark) float64 { return turn(marksBox(parts)).Center().Y }, 2) {
				sizes := collect(row, func(parts []*mark) float64 { return max(marksBox(parts).Width, marksBox(parts).Height) })
				figured := slices.ContainsFunc(row, func(parts []*mark) bool {
					return len(parts) > 1 && !every(parts, func(m *mark) bool { return m.form == rect || m.form == rule })
				})
				if len(row) > 1 && len(row) < 24 && figured && spread(sizes) < 3 && len(groupBy(row, func(parts []*mark) int { return len(parts) })) > 1 {
					s.claim(roleControl, slices.Concat(row...)...)
				}
			}
		}
	}
}

// isMenuIcon recognises three equal grey strokes or dots, one above another.
func isMenuIcon(parts []*mark) bool {
	return len(parts) == 3 && grey(parts[0].style.main()) && spread(collect(parts, middleX)) < 0.1 && spread(collect(parts, width)) < 0.1
}
