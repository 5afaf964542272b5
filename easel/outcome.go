package easel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/stray"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

const (
	// farBelow is how many decibels a picture may fall short of its forecast. Above goodEnough, edges alone make that difference.
	farBelow, goodEnough = 4, 28
	// leastRealised is the share of the simulation's change that the canvas has to show, seen from a distance.
	leastRealised = 0.5
)

// history is what has been sent to the canvas, for the last look to be held against.
type history struct {
	// start is the canvas before the first stroke of this job, and strokes are those of its earlier passes.
	start   *image.RGBA
	strokes []artist.Stroke
	// blank, if probes were left, is the canvas before them. One that still shows is stray ink, but no failure of the painting.
	blank *image.RGBA
	// from is the first stroke of the present pass that start does not show.
	from int
}

// sent returns the strokes that the canvas should show over its start.
func (p *painting) sent() []artist.Stroke {
	if p.plan == nil {
		return nil
	}
	return slices.Concat(p.history.strokes, p.plan.Strokes[min(p.history.from, p.next):p.next])
}

// expectation returns what the canvas should show by now, with no probes.
func (p *painting) expectation() stray.Painting {
	strokes, start := p.sent(), cmp.Or(p.history.blank, p.history.start)
	return stray.Painting{
		Start: start, Expected: p.simulate(p.plan, strokes, start),
		Strokes: strokes, Corner: p.area.Min, Leeway: 3 + p.pen.Strays + p.pen.Slack,
	}
}

// assess holds the last look against the simulation of all that was painted. It returns an error if the canvas falls far short.
func (p *painting) assess(ctx context.Context) error {
	r, expected := &p.result, p.expectation()
	regions := expected.Find(p.seen)
	if len(regions) > 0 {
		// An app's own cursor goes with the pointer.
		seen := p.seen
		if err := p.lookAside(ctx, geom.Pt(regions[0].Min)); err != nil {
			return err
		}
		still := expected.Find(p.seen)
		regions = slices.DeleteFunc(regions, func(region image.Rectangle) bool { return !slices.ContainsFunc(still, region.Overlaps) })
		if psnr(seen, expected.Expected, p.region) > psnr(p.seen, expected.Expected, p.region) {
			p.seen = seen
		}
	}
	visible := cut(p.seen, p.region)
	regions, notices := p.splitNotices(ctx, regions)
	for _, notice := range notices {
		draw.Draw(visible, notice, expected.Expected, notice.Min, draw.Src)
		at := p.onSurface(notice)
		p.warn("the app has put something over the canvas, %dx%d at %d,%d, so the last look could not see there", at.Dx(), at.Dy(), at.Min.X, at.Min.Y)
	}
	for i, region := range regions[:min(len(regions), maxListed)] {
		regions[i] = p.onSurface(region)
		r.Stray = append(r.Stray, toRect(regions[i]))
	}
	if len(regions) > 0 {
		p.warn("there is ink that no stroke accounts for, in %d places; the largest is %dx%d at %d,%d", len(regions), regions[0].Dx(), regions[0].Dy(), regions[0].Min.X, regions[0].Min.Y)
	}
	if p.job.Plan == nil {
		r.Forecast = psnr(expected.Expected, p.target, p.frame)
		if p.job.Planning.Time > 0 && p.plan.Style == correctable {
			p.warnOfForecast(r.Forecast)
		}
		p.warnOfHaste()
	}
	return p.shortfall(expected, visible)
}

// splitNotices tells regions of ink from those where an element has come to lie over the surface.
func (p *painting) splitNotices(ctx context.Context, regions []image.Rectangle) (ink, notices []image.Rectangle) {
	if len(regions) == 0 {
		return nil, nil
	}
	obstacles, _ := p.tools.Obstacles(ctx) // with none, all counts as ink
	for _, region := range regions {
		// One that is much larger than the change is a clear sheet, through which ink shows.
		if slices.ContainsFunc(obstacles, func(obstacle page.Rect) bool {
			box := p.fromSurface(obstacle).Intersect(p.region)
			return region.In(box) && box.Dx()*box.Dy() < 4*region.Dx()*region.Dy()
		}) {
			notices = append(notices, region)
		} else {
			ink = append(ink, region)
		}
	}
	return ink, notices
}

func (p *painting) shortfall(expected stray.Painting, seen *image.RGBA) error {
	r, actual := &p.result, psnr(seen, p.target, p.frame)
	reason := "the app's brush does not draw as it was measured, or its ink does not stay"
	switch {
	case r.Failed*10 > r.Planned:
		reason = fmt.Sprintf("%d of %d strokes failed", r.Failed, r.Planned)
	case len(r.Stray) > 0:
		reason = "the canvas has ink that no stroke accounts for"
	}
	if p.job.Planning.Time > 0 && p.job.Plan == nil && r.Planned == 0 && r.Forecast < unrecognisable {
		return errors.New("the time ran out before the first stroke: allow more")
	}
	if p.plan.Style == correctable && min(r.Forecast, goodEnough)-actual > farBelow {
		return fmt.Errorf("the picture has %.1f dB, far below its forecast of %.1f dB: %s", actual, r.Forecast, reason)
	}
	// A drawing's thin lines are never exactly on the simulation's, so it is compared from a distance.
	goal := reduced(p.withProbes(expected))
	before, after := psnr(reduced(cut(p.history.start, p.area)), goal, goal.Rect), psnr(reduced(cut(seen, p.area)), goal, goal.Rect)
	if realised := 1 - math.Pow(10, (before-after)/10); realised < leastRealised && before < 40 {
		return fmt.Errorf("the canvas shows about %.0f%% of what was painted: %s", 100*max(realised, 0), reason)
	}
	return nil
}

// withProbes returns what the area should show, with the probes that were left wherever no stroke has changed it.
func (p *painting) withProbes(expected stray.Painting) *image.RGBA {
	goal := cut(expected.Expected, p.area)
	for y := p.area.Min.Y; y < p.area.Max.Y && p.history.blank != nil; y++ {
		for x := p.area.Min.X; x < p.area.Max.X; x++ {
			if goal.RGBAAt(x, y) == p.history.blank.RGBAAt(x, y) {
				goal.SetRGBA(x, y, p.history.start.RGBAAt(x, y))
			}
		}
	}
	return goal
}

func reduced(picture *image.RGBA) *image.RGBA {
	const factor = 6
	small := image.NewRGBA(image.Rect(0, 0, picture.Rect.Dx()/factor+1, picture.Rect.Dy()/factor+1))
	draw.BiLinear.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
	return small
}
