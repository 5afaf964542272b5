package chartread

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
)

const (
	// tooltipDelay is how long a tooltip has to show, or to change from that of the last mark.
	tooltipDelay = 500 * time.Millisecond
	// corner is where the pointer rests, outside any plot.
	corner = 2
)

var errOutOfTime = errors.New("the timeout ran out")

// verify checks the reading against the tooltips. It has a timeout of its own, which the charts share.
func (j *job) verify(ctx context.Context) error {
	if err := j.saveScroll(ctx); err != nil {
		return err
	}
	deadline, count := time.Now().Add(j.page.Timeout()), len(j.reading.Charts)
	for i := range count {
		until := time.Now().Add(time.Until(deadline) / time.Duration(count-i))
		pointer, failure := j.pointerOn(ctx, j.reading.Charts[i].Ref)
		j.reading.Confirm(i, func(at tap.Point) ([]string, error) {
			if failure == nil && time.Now().After(until) {
				return nil, errOutOfTime
			} else if failure != nil {
				return nil, failure
			}
			return pointer.tooltip(ctx, at)
		})
		if failure == nil {
			_ = pointer.move(ctx, tap.Point{X: corner, Y: corner}) // a covered corner leaves the last tooltip showing
		}
	}
	return cmp.Or(context.Cause(ctx), j.page.Err())
}

// A pointer hovers over one canvas or drawing.
type pointer struct {
	*job
	surface, host *page.Element
	toHost        page.Projection
	// resting is the text that shows with no tooltip, and last the latest tooltip.
	resting []piece
	last    []string
	// slowest is the most frames that a tooltip has taken to show.
	slowest int
}

func (j *job) pointerOn(ctx context.Context, ref string) (*pointer, error) {
	surface, err := j.page.Find(ctx, ref, "")
	if err != nil {
		return nil, err
	}
	var host int
	if err := surface.Frame.Call(ctx, page.Isolated, "hovering.host", &host, surface.ID); err != nil {
		return nil, err
	}
	p := &pointer{job: j, surface: surface, host: surface.Frame.Element(host)}
	inner, innerErr := surface.Geometry(ctx)
	outer, outerErr := p.host.Geometry(ctx)
	if err := cmp.Or(innerErr, outerErr); err != nil {
		return nil, err
	}
	p.toHost = inner.ToViewport.Then(outer.ToViewport.Inverse())
	_ = p.move(ctx, tap.Point{X: corner, Y: corner}) // if it is covered, so may the marks be, and they will say so
	p.resting, err = p.texts(ctx, 0)
	return p, err
}

func (p *pointer) move(ctx context.Context, to tap.Point) (err error) {
	hover := executor.Action{Act: "hover", Ref: p.host.Ref, At: new(p.toHost.Apply(page.Point(to)))}
	// A tooltip that changes under way is new text in the host, at which the guard stops a move.
	for range 3 {
		if _, err = p.executor.Run(ctx, []executor.Action{hover}, executor.Options{}); err == nil {
			break
		}
	}
	return err
}

// tooltip returns the lines that show once the pointer is at a point.
func (p *pointer) tooltip(ctx context.Context, at tap.Point) ([]string, error) {
	if err := p.move(ctx, at); err != nil {
		return nil, err
	}
	var lines []string
	start := time.Now()
	for frames := 1; ; frames++ {
		if err := p.surface.Frame.NextFrames(ctx, 1); err != nil {
			return nil, err
		}
		shown, err := p.texts(ctx, -1)
		if err != nil {
			return nil, err
		}
		before := lines
		if lines = newLines(p.resting, shown); len(lines) == 0 {
			var title string
			if err := p.surface.Frame.Call(ctx, page.Isolated, "hovering.title", &title, p.host.ID); err != nil {
				return nil, err
			}
			lines = strings.FieldsFunc(title, func(r rune) bool { return r == '\n' })
		}
		changed := len(lines) > 0 && slices.Equal(lines, before) && !slices.Equal(lines, p.last)
		if changed {
			p.slowest = max(p.slowest, frames)
		}
		if changed || p.slowest > 0 && frames > 2*p.slowest || frames > 2 && time.Since(start) > tooltipDelay {
			p.last = lines
			return lines, nil
		}
	}
}

// A piece is a text on a surface or in the document around it.
type piece struct {
	text string
	box  tap.Box
}

func (p *pointer) texts(ctx context.Context, settle time.Duration) (pieces []piece, err error) {
	lists, err := p.reader.Read(ctx, tap.Options{Canvas: p.surface, Labels: true, SVG: true, Settle: settle})
	for _, list := range lists {
		for _, text := range list.Texts {
			pieces = append(pieces, piece{text.Text, text.Box})
		}
		for _, label := range list.Labels {
			pieces = append(pieces, piece{label.Text, label.Box})
		}
	}
	return pieces, err
}

// newLines returns, from the top, the lines that have text which was not there at rest.
// A value that appears in a legend takes with it the name just before it.
func newLines(resting, shown []piece) []string {
	var fresh, old []piece
	for _, p := range shown {
		if slices.ContainsFunc(resting, func(r piece) bool {
			return r.text == p.text && math.Abs(r.box.X-p.box.X) < 1 && math.Abs(r.box.Y-p.box.Y) < 1
		}) {
			old = append(old, p)
		} else {
			fresh = append(fresh, p)
		}
	}
	slices.SortStableFunc(fresh, func(a, b piece) int { return cmp.Compare(a.box.X, b.box.X) })
	var lines []piece
	for _, p := range fresh {
		// A line ends with its value, so words after a number begin another, as in a legend in one row.
		at := slices.IndexFunc(lines, func(line piece) bool {
			return follows(line, p, 12) && (!endsInNumber(line.text) || follows(line, p, 0.8) || isNumeric(p.text))
		})
		if at >= 0 {
			lines[at] = piece{lines[at].text + " " + p.text, lines[at].box.Union(p.box)}
			continue
		}
		named := func(name piece) bool {
			return follows(name, p, 1.5) && !isNumeric(name.text) && slices.ContainsFunc(resting, func(r piece) bool { return follows(name, r, 1.5) })
		}
		if at = slices.IndexFunc(old, named); at >= 0 && isNumeric(p.text) {
			p = piece{old[at].text + " " + p.text, p.box.Union(old[at].box)}
		}
		lines = append(lines, p)
	}
	slices.SortStableFunc(lines, func(a, b piece) int { return int((a.box.Y - b.box.Y) / 4) })
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return texts
}

// follows reports whether b is in a's row, after it by at most so many times its height.
func follows(a, b piece, heights float64) bool {
	gap := b.box.X - a.box.Right()
	return math.Abs(a.box.Center().Y-b.box.Center().Y) < b.box.Height/3 && gap > -2 && gap < heights*b.box.Height
}

func isNumeric(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "-−+($€£¥ "), "0123456789") == 0
}

func endsInNumber(text string) bool {
	words := strings.Fields(text)
	return slices.ContainsFunc(words[max(len(words)-2, 0):], isNumeric)
}
