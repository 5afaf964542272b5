package charttruth

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/internal/base/display"
	"github.com/underpaint/underpaint/tap/chart"
)

// A Page is the truth of everything that a page charts, mark by mark, in terms that suit any library.
type Page struct {
	Data []Datum `json:"data"`
	// Words are the texts on the page that are in no axis or legend. A series that no legend names may take one as its name.
	Words []string `json:"words"`
}

// A Datum is one mark, or one vertex of a line.
type Datum struct {
	// Kind is "bar", "line", "area", "point", "rule", "cell", "slice", "line annotation" or "band annotation". No other can be read.
	Kind string `json:"kind"`
	// Series is the name that the legend gives it, and Panel holds the headers of its facet.
	Series string   `json:"series"`
	Panel  []string `json:"panel"`
	// H and V are where it lies across and up the page. A slice has its percentage in V.
	H *Coordinate `json:"h"`
	V *Coordinate `json:"v"`
	// Size and Color are set where a legend gives them a scale.
	Size  *Coordinate `json:"size"`
	Color *Coordinate `json:"color"`
	// Box is where it is drawn on its canvas, if the library says.
	Box *display.Box `json:"box"`
	// Optional data need not be read, and are no invention if they are.
	Optional bool `json:"optional"`
}

// A Coordinate is a category, a value, or a range of values.
type Coordinate struct {
	Category bool `json:"category"`
	// Text is the label of the axis at it. Hidden means that the category's label, or the whole axis, is not drawn.
	Text   string `json:"text"`
	Hidden bool   `json:"hidden"`
	// From is the value, and with To a range. The value of a stacked mark is its own size. Times are in milliseconds.
	From float64  `json:"from"`
	To   *float64 `json:"to"`
	// Span is the extent of the axis, in decades if it is logarithmic.
	Span float64 `json:"span"`
	Log  bool    `json:"log"`
	Time bool    `json:"time"`
}

// An Outcome is the verdict on the reading of a whole page.
type Outcome int

// The outcomes.
const (
	// Right has every datum and nothing else, and says that it is complete.
	Right Outcome = iota
	// RightButFlagged is right, and says that it is incomplete.
	RightButFlagged
	// Flagged is not right, and says that it is incomplete or that there is no chart.
	Flagged
	// SilentlyWrong is not right, and says that it is complete.
	SilentlyWrong
)

func (o Outcome) String() string {
	return [...]string{"right", "right but flagged", "flagged", "silently wrong"}[o]
}

// A read is one point of a reading, with what it belongs to.
type read struct {
	chart  *chart.Chart
	series *chart.Series
	point  *chart.Point
	box    display.Box
}

// Judge scores the reading of a page, and returns what is missing from it or invented by it.
func (page Page) Judge(reading chart.Reading) (Outcome, []string) {
	var reads []read
	for i := range reading.Charts {
		c := &reading.Charts[i]
		for _, m := range c.Marks() {
			reads = append(reads, read{c, &c.Series[m.Series], &c.Series[m.Series].Points[m.Point], m.Box})
		}
	}
	var problems []string
	if len(page.Data) == 0 || len(reads) == 0 {
		problems = append(problems, fmt.Sprintf("%d points are read, of %d marks", len(reads), len(page.Data)))
	}
	matched := make([]bool, len(reads))
	for _, d := range page.Data[:len(page.Data)*count(len(reads) > 0)] {
		if problem := page.find(d, reading, reads, matched); problem != "" && !d.Optional {
			problems = append(problems, problem)
		}
	}
	for i, r := range reads {
		if !matched[i] {
			problems = append(problems, fmt.Sprintf("invented: %s %q has %v at %v", r.series.Kind, r.series.Name, r.point.X, r.point.Position))
		}
	}
	switch complete := reading.Complete && len(reads) > 0; {
	case len(problems) == 0 && complete:
		return Right, nil
	case len(problems) == 0:
		return RightButFlagged, nil
	case complete:
		return SilentlyWrong, problems
	}
	return Flagged, problems
}

// find marks the points that are a datum, and says what is wrong if there is none.
func (page Page) find(d Datum, reading chart.Reading, reads []read, matched []bool) (problem string) {
	if kind, annotation := strings.CutSuffix(d.Kind, " annotation"); annotation {
		if !slices.ContainsFunc(reading.Charts, func(c chart.Chart) bool {
			return slices.ContainsFunc(c.Annotations, func(a chart.Annotation) bool { return a.Kind == kind && d.isAnnotation(a) })
		}) {
			return fmt.Sprintf("no %s at %v", d.Kind, d.Box)
		}
		return ""
	}
	problem = "nothing is read there"
	found, nearest := false, math.Inf(1)
	for i, r := range reads {
		if (found && matched[i]) || (d.Box != nil && !touches(*d.Box, r.box)) {
			continue
		}
		if differs := page.compare(d, r); differs == "" {
			found, matched[i] = true, true
		} else if away := d.distance(r); away < nearest {
			problem, nearest = differs, away
		}
	}
	if found || page.isNamedTwice(d) {
		return ""
	}
	return fmt.Sprintf("%s %q at %.0f: %s", d.Kind, d.Series, d.Box, problem)
}

// distance ranks the points that a datum may have been misread as.
func (d Datum) distance(r read) float64 {
	if d.Box == nil {
		return float64(count(r.series.Name != d.Series) + 2*count(!d.H.isX(r.point.X, r.point.XTolerance)))
	}
	return math.Hypot(d.Box.Center().X-r.box.Center().X, d.Box.Center().Y-r.box.Center().Y)
}

func touches(a, b display.Box) bool {
	const slack = 2.5
	return a.X-slack <= b.Right() && b.X-slack <= a.Right() && a.Y-slack <= b.Bottom() && b.Y-slack <= a.Bottom()
}

// isNamedTwice reports whether a datum with no name only repeats one that has a name, as a halo or a connecting line does.
func (page Page) isNamedTwice(d Datum) bool {
	same := func(a, b *Coordinate) bool { return a != nil && b != nil && a.Text == b.Text && a.From == b.From }
	return d.Series == "" && slices.ContainsFunc(page.Data, func(other Datum) bool { return other.Series != "" && same(other.H, d.H) && same(other.V, d.V) })
}
