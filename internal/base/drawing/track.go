package drawing

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/internal/base/geom"
)

const (
	// mostTracked is how many objects keep their names from look to look.
	mostTracked = 10_000
	// mostGone is how many objects that have gone are remembered, so that they come back under their names and no other takes their numbers.
	mostGone = 500
	// mostPairings bounds the search for the nearest of several objects that look alike.
	mostPairings = 1 << 18
)

// A Trace is what is remembered of an object between looks.
type Trace struct {
	ID   int    `json:"i"`
	Name string `json:"n"`
	Kind string `json:"k"`
	// Place is its box in whole pixels, and Rank its place among the objects.
	Place [4]int `json:"p"`
	Rank  int    `json:"r"`
	// In is the path of the object that it is named under, and Number tells it from others of its name there.
	In     string `json:"in,omitempty"`
	Number int    `json:"no,omitempty"`
	// Was is the path before it changed colour or was put in something else, without its number, which is WasNumber.
	Was       string `json:"w,omitempty"`
	WasNumber int    `json:"wn,omitempty"`
	Titled    bool   `json:"t,omitempty"`
	Gone      bool   `json:"g,omitempty"`
}

func (t *Trace) stem() string {
	if t.In == "" {
		return t.Name
	}
	return t.In + "/" + t.Name
}

func numbered(stem string, number int) string {
	if number == 0 {
		return stem
	}
	return stem + "#" + strconv.Itoa(number)
}

func (t *Trace) middle() geom.Point {
	return geom.Point{X: float64(2*t.Place[0]+t.Place[2]) / 2, Y: float64(2*t.Place[1]+t.Place[3]) / 2}
}

// traceKey is what two traces must share to be of one object.
type traceKey struct {
	name, kind string
	place      [4]int
	rank       int
	titled     bool
}

// passes go from the surest match to the loosest: as it was, changed where it stands, moved, moved and resized, and changed and resized.
var passes = []func(*Trace) traceKey{
	func(t *Trace) traceKey { return traceKey{name: t.Name, kind: t.Kind, place: t.Place} },
	func(t *Trace) traceKey { return traceKey{kind: t.Kind, place: t.Place, rank: t.Rank, titled: t.Titled} },
	func(t *Trace) traceKey {
		return traceKey{name: t.Name, kind: t.Kind, place: [4]int{2: t.Place[2], 3: t.Place[3]}}
	},
	func(t *Trace) traceKey { return traceKey{name: t.Name, kind: t.Kind} },
	func(t *Trace) traceKey {
		return traceKey{kind: t.Kind, place: [4]int{int(t.middle().X) / 4, int(t.middle().Y) / 4}}
	},
}

// Track gives a drawing's objects their paths, and returns what to remember for the next look. An object that
// was there at the last look keeps its number, whatever has become of the others.
func Track(d Drawing, earlier []Trace) []Trace {
	now, lastID := make([]Trace, len(d.Objects)), 0
	for i, o := range d.Objects {
		whole := func(v float64) int { return int(math.Round(v)) }
		now[i] = Trace{Name: o.name, Kind: o.kind, Rank: i, Titled: o.title != nil, Place: [4]int{whole(o.box.X), whole(o.box.Y), whole(o.box.Width), whole(o.box.Height)}}
	}
	for _, t := range earlier {
		lastID = max(lastID, t.ID)
	}
	origins, taken := pair(earlier, now)
	for i, o := range d.Objects {
		switch {
		case i >= mostTracked:
			o.id = -i
		case origins[i] != nil:
			o.id = origins[i].ID
		default:
			lastID++
			o.id = lastID
		}
		now[i].ID = o.id
	}
	number(d, now, origins, earlier)
	publish(d)
	traces := slices.Clone(now[:min(len(now), mostTracked)])
	for i, kept := 0, 0; i < len(earlier) && kept < mostGone; i++ {
		if t := earlier[i]; !taken[&earlier[i]] && t.Kind != "" && (t.Number > 0 || t.Kind != KindText) {
			t.Gone, kept = true, kept+1
			traces = append(traces, t)
		}
	}
	// This keeps an id from being given twice.
	return append(traces, Trace{ID: lastID, Gone: true})
}

// pair returns each new trace's earlier self or nil, and the earlier ones that are spoken for.
func pair(earlier, now []Trace) (origins []*Trace, taken map[*Trace]bool) {
	origins, taken = make([]*Trace, len(now)), map[*Trace]bool{}
	for pass, keyOf := range passes {
		waiting, groups := map[traceKey][]*Trace{}, map[traceKey][]*Trace{}
		for i := range earlier {
			if t := &earlier[i]; !taken[t] && (pass == 0 || !t.Gone) {
				waiting[keyOf(t)] = append(waiting[keyOf(t)], t)
			}
		}
		if len(waiting) == 0 {
			continue
		}
		for i := range now {
			if key := keyOf(&now[i]); origins[i] == nil && waiting[key] != nil {
				groups[key] = append(groups[key], &now[i])
			}
		}
		for key, group := range groups {
			for to, from := range pairAlike(waiting[key], group) {
				origins[to.Rank], taken[from] = from, true
			}
		}
	}
	return origins, taken
}

// pairAlike pairs objects that look the same. Apps keep their order of drawing, so that decides unless some came or went.
func pairAlike(before, after []*Trace) map[*Trace]*Trace {
	pairs := map[*Trace]*Trace{}
	if len(before) == len(after) || len(before)*len(after) > mostPairings {
		for i := range min(len(before), len(after)) {
			pairs[after[i]] = before[i]
		}
		return pairs
	}
	var options [][2]*Trace
	for _, from := range before {
		for _, to := range after {
			options = append(options, [2]*Trace{from, to})
		}
	}
	distance := func(pair [2]*Trace) float64 { return geom.Distance(pair[0].middle(), pair[1].middle()) }
	slices.SortStableFunc(options, func(a, b [2]*Trace) int { return cmp.Compare(distance(a), distance(b)) })
	used := map[*Trace]bool{}
	for _, option := range options {
		if from, to := option[0], option[1]; !used[from] && pairs[to] == nil {
			pairs[to], used[from] = from, true
		}
	}
	return pairs
}

// number sets the paths, a level of nesting at a time, since a path holds that of the object around it.
func number(d Drawing, now []Trace, origins []*Trace, earlier []Trace) {
	highest, used := map[string]int{}, map[string]bool{}
	for _, t := range earlier {
		highest[t.stem()], highest[t.Was] = max(highest[t.stem()], t.Number), max(highest[t.Was], t.WasNumber)
	}
	var levels [][]int
	for i, o := range d.Objects {
		level := 0
		for n := o.node; n.title != nil && n.parent != nil; n = n.parent {
			level++
		}
		levels = append(levels, make([][]int, max(level+1-len(levels), 0))...)
		levels[level] = append(levels[level], i)
	}
	for _, level := range levels {
		count, fresh := map[string]int{}, []int{}
		var staying, others []int
		for _, i := range level {
			t, n := &now[i], d.Objects[i].node
			if n.title != nil && n.parent != nil {
				t.In = n.parent.path
			}
			if count[t.stem()]++; origins[i] != nil && !origins[i].Gone && origins[i].stem() == t.stem() {
				staying = append(staying, i)
			} else {
				others = append(others, i)
			}
		}
		// One that comes back to a name has it only if no other has taken it meanwhile.
		for _, i := range append(staying, others...) {
			t, n := &now[i], d.Objects[i].node
			if n.path = t.inherit(origins[i]); n.path == "" || used[n.path] {
				fresh = append(fresh, i)
			}
			used[n.path] = true
		}
		for _, i := range fresh {
			t, stem := &now[i], now[i].stem()
			for t.Number = 0; used[numbered(stem, t.Number)] || (t.Number == 0 && count[stem] > 1); t.Number = highest[stem] {
				if highest[stem]++; highest[stem] == 1 && used[stem] {
					highest[stem]++
				}
			}
			d.Objects[i].path = numbered(stem, t.Number)
			used[d.Objects[i].path] = true
		}
	}
	for i, t := range now {
		// A number or a place in a box still tells which object is meant. A bare colour or text that it has lost does not.
		if was := numbered(t.Was, t.WasNumber); t.Was != "" && !used[was] && (t.WasNumber > 0 && !t.Titled || t.Titled && t.Was != t.Name && origins[i].Name == t.Name) {
			d.Objects[i].aliases = append(d.Objects[i].aliases, was)
		}
	}
}

// inherit takes over the number of an earlier self, and returns the path if it keeps one.
func (t *Trace) inherit(from *Trace) string {
	if from == nil {
		return ""
	}
	if t.stem() == from.stem() {
		t.Number, t.Was, t.WasNumber = from.Number, from.Was, from.WasNumber
		return numbered(t.stem(), t.Number)
	}
	// A text that changes names something else from then on.
	if !from.Titled || t.Name == from.Name {
		t.Was, t.WasNumber = from.stem(), from.Number
	}
	if t.stem() != from.Was {
		return ""
	}
	t.Number = from.WasNumber
	return numbered(t.stem(), t.Number)
}

// publish fills in the exported fields.
func publish(d Drawing) {
	pathOf := func(n *node) string {
		if n == nil {
			return ""
		}
		return n.path
	}
	for i := range d.Objects {
		n := d.Objects[i].node
		d.Objects[i] = Object{
			Name: n.name, Path: n.path, Kind: n.kind, Color: n.color, State: n.state, Box: n.box, Hidden: n.hidden,
			Point: display.Point(geom.Snap(n.point, 10)), CoveredBy: pathOf(n.cover), Through: pathOf(n.through),
			Dangling: n.dangling && !n.quiet, node: n,
		}
		if n.title != nil {
			d.Objects[i].Text = n.title.Text
		}
	}
	for i, link := range d.Links {
		d.Links[i].From, d.Links[i].To = link.from.path, link.to.path
	}
}
