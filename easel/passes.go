package easel

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/probe"
)

// correctable is the style that can plan what is left to do from a look at the canvas.
const correctable = "paint"

// looks are the shares of a painting after which the canvas is held against the plan.
var looks = []float64{0.6, 0.85, 1}

// closerLooks take their place for a brush that swells and thins, on an app so slow that planning again costs little.
var closerLooks = []float64{0.2, 0.4, 0.6, 0.75, 0.87, 0.95, 1}

// longPainting is the fewest strokes that are worth the closer looks.
const longPainting = 500

// firstLook is how many strokes show the true widths of a brush that swells and thins.
const firstLook = 16.0

// maxDrift is how many decibels the canvas may fall short of the plan's simulation before the rest is planned anew.
const maxDrift = 0.2

// options returns the planning options for the app's pen and the canvas as it was last seen.
func (p *painting) options() artist.Options {
	options := p.job.Planning
	options.Width, options.Height = p.area.Dx(), p.area.Dy()
	if options.Time > 0 && len(options.Box.Widths) == 0 && p.pen.sizeRange != nil {
		options.Box.Widths = p.pen.widthsFor(p.frame)
	}
	options.Box = p.pen.paintBox(options.Box)
	options.Box.Background, options.Start, options.Cost = p.background, nil, p.cost()
	if p.palette != nil {
		options.Box.Colors = p.palette
	}
	start := cut(p.seen, p.area)
	if commonest, share := probe.Commonest(start); share < 1 || commonest != p.background {
		options.Start = moved(start, image.Point{})
	}
	return options
}

// widthsFor returns widths up to one that covers a large picture in few strokes, which matters against the clock.
// Of a range that is far from linear, it takes those that were measured.
func (k *pen) widthsFor(picture image.Rectangle) []float64 {
	side := math.Sqrt(float64(picture.Dx() * picture.Dy()))
	widths, widest := []float64{2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64}, max(32, side/9)
	if curved(k.widths) {
		widths, widest = nil, max(k.widths[0].Width, 1.25*widest)
		for _, sample := range k.widths {
			widths = append(widths, sample.Width)
		}
	}
	return slices.DeleteFunc(widths, func(width float64) bool { return width > widest })
}

func (p *painting) compose(ctx context.Context, options artist.Options) (*artist.Plan, error) {
	p.notify(Planning, "")
	defer func(began time.Time) { p.result.Seconds.Plan += time.Since(began).Seconds() }(time.Now())
	if p.pen.Grid != nil && p.job.Subject.Style(options) == correctable {
		return p.planCells(options), nil
	}
	return artist.Compose(ctx, p.job.Subject, options)
}

// replay returns the job's plan at the size of the area.
func (p *painting) replay() *artist.Plan {
	plan := *p.job.Plan
	scale := min(float64(p.area.Dx())/float64(plan.Width), float64(p.area.Dy())/float64(plan.Height))
	if plan.Width, plan.Height = p.area.Dx(), p.area.Dy(); scale == 1 {
		return &plan
	}
	plan.Strokes = slices.Clone(plan.Strokes)
	for i, stroke := range plan.Strokes {
		points := make([]artist.Point, len(stroke.Points))
		for k, point := range stroke.Points {
			points[k] = artist.Point{X: min(point.X*scale, float64(plan.Width)), Y: min(point.Y*scale, float64(plan.Height))}
		}
		plan.Strokes[i].Points, plan.Strokes[i].Width = points, min(stroke.Width*scale, artist.MaxWidth)
	}
	return &plan
}

func (p *painting) firstPass(ctx context.Context) error {
	p.startClock()
	p.addFrame(ctx)
	p.history = history{start: p.seen, blank: p.history.blank}
	if p.job.Plan != nil {
		p.startPass(p.adaptReplay())
		return nil
	}
	p.chooseStyle()
	p.warnOfLimits()
	wish := p.job.Planning.Box
	if wish.Background != nil && color.RGBAModel.Convert(wish.Background) != color.RGBAModel.Convert(p.background) {
		p.warn("the background is the canvas's own, %s", p.background)
	}
	if wish.Opacity != 0 && wish.Opacity != p.pen.Opacity {
		p.warn("the opacity is the brush's own, %g", p.pen.Opacity)
	}
	if colors := p.options().Box.Colors; wish.PaletteSize > 0 && len(colors) > wish.PaletteSize {
		p.palette = mostUsed(colors, cut(p.target, p.frame), wish.PaletteSize)
	}
	if err := p.planRest(ctx); err != nil {
		return err
	}
	if p.job.Planning.Time == 0 && p.plan.Style == correctable {
		p.warnOfForecast(psnr(p.simulate(p.plan, p.plan.Strokes, p.seen), p.target, p.frame))
	}
	for _, stroke := range p.plan.Strokes {
		if wish.PaletteSize > 0 && !slices.Contains(p.palette, stroke.Color) {
			p.palette = append(p.palette, stroke.Color)
		}
	}
	return nil
}

// adaptReplay holds the job's plan to the app and the budgets, and says where the result will differ.
func (p *painting) adaptReplay() *artist.Plan {
	wanted := p.job.Plan
	plan, recolored, resized := p.pen.adapt(p.replay())
	if plan.Width != wanted.Width || plan.Height != wanted.Height {
		p.warn("the plan is for %dx%d, and is painted at %dx%d", wanted.Width, wanted.Height, plan.Width, plan.Height)
	}
	if recolored || resized {
		p.warn("the app lacks some of the plan's colours or widths, so the nearest are used")
	}
	if opacity := cmp.Or(wanted.Opacity, 1); math.Abs(opacity-plan.Opacity) > 0.05 {
		p.warn("the plan is for a brush of opacity %g, and the app's has %g", opacity, plan.Opacity)
	}
	if probe.Apart(wanted.Background, p.background) >= probe.Noticeable {
		p.warn("the plan is for a background of %s, and the canvas is mostly %s", wanted.Background, p.background)
	}
	return plan.Apply(artist.Limit(cmp.Or(p.job.Planning.Strokes, artist.MaxStrokes)))
}

// planRest starts a pass that spends what is left of the budgets on the error that was last seen.
func (p *painting) planRest(ctx context.Context) error {
	options := p.options()
	if options.Time > 0 {
		options.Time = p.timeForPass()
	}
	if p.plan != nil {
		options.Strokes, options.Seed = p.strokesLeft(), options.Seed+uint64(p.result.Passes)
	}
	plan, err := p.compose(ctx, options)
	if err != nil {
		return err
	}
	plan, _, _ = p.pen.adapt(plan)
	p.startPass(plan)
	if options.Time > 0 && plan.Style == correctable {
		p.allowPass(options.Time)
	}
	return nil
}

// strokesLeft returns what the stroke budget still allows.
func (p *painting) strokesLeft() int {
	budget := artist.DefaultStrokes
	if p.job.Planning.Time > 0 {
		budget = artist.MaxStrokes
	}
	return cmp.Or(p.job.Planning.Strokes, budget) - p.result.done()
}

// startPass makes plan the present pass, in place of what was left of the last one.
func (p *painting) startPass(plan *artist.Plan) {
	p.history.strokes, p.history.from, p.passStart = p.sent(), 0, p.seen
	p.plan, p.next, p.earlier, p.result.Style = plan, 0, p.result.done(), plan.Style
	p.result.Planned, p.result.Passes = p.earlier+len(plan.Strokes), p.result.Passes+1
	for _, warning := range plan.Warnings {
		p.warn("%s", warning)
	}
	p.openJournal()
}

// paintPasses paints the plan. Where the style allows, it stops now and then to look, and to plan the rest anew.
func (p *painting) paintPasses(ctx context.Context) error {
	switch {
	case p.job.Plan != nil || p.plan.Style != correctable:
		return p.paintUpTo(ctx, len(p.plan.Strokes))
	case p.job.Planning.Time > 0:
		return p.paintUntilDeadline(ctx)
	}
	shares := looks
	if p.pen.WidthVaries {
		if !p.pen.Pace.Burst && p.result.Planned >= longPainting {
			shares = closerLooks
		}
		shares = append([]float64{min(firstLook/float64(p.result.Planned), 0.2)}, shares...)
	}
	for _, share := range shares {
		start, from := p.seen, p.next
		end := min(int(share*float64(p.result.Planned))-p.earlier, len(p.plan.Strokes))
		if err := p.paintUpTo(ctx, end); err != nil {
			return err
		}
		if p.next == from || p.strokesLeft() < 1 {
			continue
		}
		if err := p.look(ctx); err != nil {
			return err
		}
		expected := p.simulate(p.plan, p.plan.Strokes[from:p.next], start)
		drifted := psnr(expected, p.target, p.frame)-psnr(p.seen, p.target, p.frame) > maxDrift
		if p.fitWidths(p.plan.Strokes[from:p.next], start) || drifted || len(p.expectation().Find(p.seen)) > 0 {
			if err := p.planRest(ctx); err != nil {
				return err
			}
		}
	}
	return p.paintUpTo(ctx, len(p.plan.Strokes))
}

// paintUntilDeadline paints whole passes, each planned at the prices that the earlier ones have shown.
func (p *painting) paintUntilDeadline(ctx context.Context) error {
	for {
		start, from := p.seen, p.next
		if err := p.paintUpTo(ctx, len(p.plan.Strokes)); err != nil {
			return err
		}
		if len(p.plan.Strokes) <= from || p.strokesLeft() < 1 || !p.timeForMore() {
			return nil
		}
		if err := p.look(ctx); err != nil {
			return err
		}
		p.fitWidths(p.plan.Strokes[from:], start)
		if err := p.planRest(ctx); err != nil {
			return err
		}
	}
}

// mostUsed returns the colours that would be missed most in a picture.
func mostUsed(colors []artist.Color, picture *image.RGBA, count int) []artist.Color {
	const samples = 2000
	var pixels []artist.Color
	for i, step := 0, len(picture.Pix)/4/samples+1; 4*i < len(picture.Pix); i += step {
		pixels = append(pixels, artist.Color{R: picture.Pix[4*i], G: picture.Pix[4*i+1], B: picture.Pix[4*i+2]})
	}
	errs := slices.Repeat([]float64{3}, len(pixels))
	squareGap := func(a, b artist.Color) float64 { return math.Pow(probe.Distance(a, b), 2) }
	gain := func(c artist.Color) (total float64) {
		for i, pixel := range pixels {
			total += max(errs[i]-squareGap(pixel, c), 0)
		}
		return total
	}
	var chosen []artist.Color
	for range count {
		best := slices.MaxFunc(colors, func(a, b artist.Color) int { return cmp.Compare(gain(a), gain(b)) })
		for i, pixel := range pixels {
			errs[i] = min(errs[i], squareGap(pixel, best))
		}
		chosen = append(chosen, best)
	}
	return chosen
}
