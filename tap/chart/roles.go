package chart

import "slices"

// A role is what a mark or a label means in a reading.
type role uint8

const (
	unexplained role = iota
	// roleData is a point of a series, or a part of one.
	roleData
	// roleTick is a label of an axis.
	roleTick
	// roleName is a label of a legend that a series uses.
	roleName
	// roleCaption is a value or a name that is written at a mark.
	roleCaption
	roleAnnotation
	// roleGrid is a grid line, a tick mark or the line of an axis.
	roleGrid
	roleLegend
	roleTitle
	roleControl
	// roleDecoration is a background, a frame, a shadow or a leader line.
	roleDecoration
)

// worth is how much a reading gains by giving an item a role. What every reading would claim is worth nothing.
var worth = [roleDecoration + 1]float64{roleData: 1, roleTick: 1, roleName: 1, roleCaption: 0.5, roleAnnotation: 0.3}

// An item is a mark or a label. Its id indexes the roles of a scene, and is shared by its copies.
type item struct{ id int }

// fork returns a scene in which a reader may make claims that nobody else sees.
func (s *scene) fork() *scene {
	own := *s
	own.roles = slices.Clone(s.roles)
	return &own
}

func (s *scene) isFree(i item) bool { return s.roles[i.id] == unexplained }

func (s *scene) claim(as role, marks ...*mark) {
	for _, m := range marks {
		s.roles[m.id] = as
	}
}

func (s *scene) claimLabels(as role, labels ...*label) {
	for _, l := range labels {
		s.roles[l.id] = as
		s.claimLabels(as, l.parts...)
	}
}

func (s *scene) freeLabels() []*label {
	return filter(s.labels, func(l *label) bool { return s.isFree(l.item) })
}

// free returns the marks of the canvas itself that are not yet explained, and have one of the forms if any are given.
func (s *scene) free(forms ...form) []*mark { return s.freeAmong(s.marks, forms...) }

func (s *scene) freeAmong(marks []*mark, forms ...form) []*mark {
	wanted := 0
	for _, f := range forms {
		wanted |= 1 << f
	}
	var free []*mark
	for i, m := range marks {
		if (wanted == 0 || wanted&(1<<m.form) != 0) && s.roles[m.id] == unexplained && !m.foreign {
			free = append(roomFor(free, len(marks)-i), m)
		}
	}
	return free
}

// A candidate is one reader's account of a part of a canvas.
type candidate struct {
	chart Chart
	roles []role
	// discount is the share of its worth that the candidate gives up, because other drawings look the same.
	discount float64
	// refusal names a kind of chart that was recognised and is not read. The chart then has only its area.
	refusal string
	layout
}

// A layout is how a chart sits among others.
type layout struct {
	// round means that the chart has no rectangular plot, so another may lie over it.
	round bool
	// tiled means that the chart is a heat map, which may have markers drawn over it.
	tiled bool
	// shared means that an axis of the chart is drawn at another plot.
	shared bool
	// framed means that lines show all four sides of the plot.
	framed bool
	// ruled means that an axis has grid lines or tick marks at its labels, which few other drawings have.
	ruled bool
}

func (c *candidate) score(base []role) (total float64) {
	for id, as := range c.roles {
		if as != base[id] {
			total += worth[as]
		}
	}
	return total * (1 - c.discount)
}

// compete takes the candidates that explain most, leaving out those that contradict one already taken.
// It returns them with a scene that holds their claims.
func (s *scene) compete(candidates []candidate) ([]candidate, *scene) {
	order := indicesOf(candidates)
	sortBy(order, func(i int) float64 { return -candidates[i].score(s.roles) })
	result := s.fork()
	var winners []candidate
	for _, i := range order {
		c := candidates[i]
		if c.contradicts(s.roles, result.roles) || slices.ContainsFunc(winners, c.overlaps) {
			continue
		}
		for id, as := range c.roles {
			if as != s.roles[id] && result.roles[id] == s.roles[id] {
				result.roles[id] = as
			}
		}
		winners = append(winners, c)
	}
	return winners, result
}

func (c *candidate) contradicts(base, taken []role) bool {
	for id, as := range c.roles {
		if as == roleData && taken[id] != base[id] {
			return true
		}
	}
	return false
}

func (c *candidate) overlaps(other candidate) bool {
	a, b := c.chart.area, other.chart.area
	// A small chart may be set into a large one, but one on its side is the same plot read the other way.
	area := max(a.Area(), b.Area())
	if c.chart.Horizontal != other.chart.Horizontal {
		area = min(a.Area(), b.Area())
	}
	return c.round == other.round && c.tiled == other.tiled && a.Intersect(b).Area() > 0.5*area
}
