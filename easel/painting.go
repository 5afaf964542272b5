package easel

import (
	"cmp"
	"context"
	"errors"
	"image"
	"time"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel/internal/lapse"
	"github.com/underpaint/underpaint/easel/internal/probe"
	"github.com/underpaint/underpaint/internal/base/fault"
)

// painting is one job on an easel.
type painting struct {
	*easel
	// area is the part of the region that plans are made for, and frame is the picture's own part of that.
	area, frame image.Rectangle
	background  artist.Color
	// target is what the area should come to show.
	target *image.RGBA
	// palette, once set, holds later passes to the colours of the first.
	palette []artist.Color

	// plan is the present pass. Its strokes from next on are still to be sent, and those in pending to be sent again.
	plan    *artist.Plan
	next    int
	pending []attempt
	// earlier counts the strokes of earlier passes, and passStart is the canvas as they left it.
	earlier   int
	passStart *image.RGBA

	history history
	// styleGiven says that the job named its style.
	styleGiven bool
	// widthsFitted is set once the brush's widths have been held against the painting.
	widthsFitted bool

	// held is the tool that was chosen last.
	held     tool
	changes  struct{ colors, widths int }
	failures failures
	governor governor
	pacing
	journal journal
	film    lapse.Film
	filmed  int // how many strokes were done at the last frame
}

// begin paints from the start.
func (p *painting) begin(ctx context.Context) error {
	if err := p.layOut(); err != nil {
		return err
	}
	if p.job.Profile == nil || p.job.Profile.file.Brush == nil {
		p.mayGoStraight = p.job.Subject != nil && p.job.Subject.Style(p.job.Planning) == correctable
		p.chooseStyle()
		ground, err := p.probeGround(ctx)
		if err != nil {
			return err
		}
		if err := p.calibrate(ctx, ground); err != nil {
			return err
		}
		if p.result.Probes > 0 {
			p.history.blank = ground.Blank
		}
		if p.pen.Grid != nil {
			if err := p.layOut(); err != nil {
				return err
			}
		}
	}
	p.result.Seconds.Calibrate = p.elapsed().Seconds() - p.result.Seconds.Plan
	if err := p.firstPass(ctx); err != nil {
		return err
	}
	return p.paintPasses(ctx)
}

// dryRun plans for the controls as they look, and simulates the result.
func (p *painting) dryRun(ctx context.Context) error {
	p.result.DryRun = true
	assumed := p.assumptions()
	p.result.Found += "\n" + assumed
	if p.notify("", assumed); p.tools.Unopened {
		p.warn("the forecast is for the tools that show; a real run presses controls, and may find more")
	}
	if p.job.Clear {
		blank, _ := probe.Commonest(p.seen)
		draw.Draw(p.seen, p.region, image.NewUniform(blank), image.Point{}, draw.Src)
	}
	if err := p.layOut(); err != nil {
		return err
	}
	if err := p.firstPass(ctx); err != nil {
		return err
	}
	preview := p.simulate(p.plan, p.plan.Strokes, p.seen)
	colors, widths := p.plan.ToolChanges()
	p.result.ToolChanges, p.result.PSNR = colors+widths, psnr(preview, p.target, p.frame)
	p.result.Forecast, p.result.Preview = p.result.PSNR, moved(preview, image.Point{})
	return nil
}

// overhang is how far a broad stroke reaches past the picture's edge. Under a scroll bar it could not be verified.
const overhang = 32

// layOut places the picture in the region, and works out what the area should show.
func (p *painting) layOut() error {
	size := image.Pt(p.job.Planning.Width, p.job.Planning.Height)
	switch {
	case size.X > p.region.Dx() || size.Y > p.region.Dy():
		return fault.Input("a size of %dx%d does not fit the free part of the canvas, which is %dx%d", size.X, size.Y, p.region.Dx(), p.region.Dy())
	case size != image.Point{}:
		p.area = centred(size, p.region)
	case p.tools.Clipped && p.job.Plan == nil && min(p.region.Dx(), p.region.Dy()) > 10*overhang:
		p.area = p.region.Inset(overhang)
	default:
		p.area = p.region
	}
	if plan := p.job.Plan; plan != nil && size == (image.Point{}) {
		p.area = centred(image.Pt(plan.Width, plan.Height), p.area)
	} else if plan != nil {
		p.area = fitted(image.Pt(plan.Width, plan.Height), p.area)
	}
	if err := p.fitToGrid(); err != nil {
		return err
	}
	p.background, _ = probe.Commonest(cut(p.seen, p.area))
	return p.setTarget()
}

// setTarget sets the target, for an area and a background that are known.
func (p *painting) setTarget() error {
	p.frame = p.area
	if p.job.Plan != nil {
		plan := p.replay()
		p.target = p.simulate(plan, plan.Strokes, p.seen)
	} else {
		target, err := p.job.Subject.Target(p.options())
		if err != nil {
			return err
		}
		width, height, _ := p.job.Subject.Size(artist.Options{Crop: p.job.Planning.Crop}) // Target has checked the crop
		p.frame = fitted(image.Pt(width, height), p.area)
		p.target = cut(p.seen, p.region)
		draw.Draw(p.target, p.area, target, image.Point{}, draw.Src)
	}
	p.progress.Target = moved(p.target, image.Point{})
	return nil
}

// simulate returns the region as some strokes of a plan would leave it, from a picture of how it starts.
func (p *painting) simulate(plan *artist.Plan, strokes []artist.Stroke, start *image.RGBA) *image.RGBA {
	whole := cut(start, p.region)
	p.simulateIn(whole, p.area, plan, strokes)
	return whole
}

// simulateIn draws strokes on a part of a picture. Their points count from that part's top left.
func (p *painting) simulateIn(picture *image.RGBA, area image.Rectangle, plan *artist.Plan, strokes []artist.Stroke) {
	if grid := p.pen.Grid; grid != nil {
		grid.From(area.Min).Draw(moved(picture, picture.Rect.Min.Sub(area.Min)), strokes)
		return
	}
	part := *plan
	part.Width, part.Height, part.Strokes = area.Dx(), area.Dy(), strokes
	draw.Draw(picture, area, part.PreviewOver(cut(picture, area)), image.Point{}, draw.Src)
}

// probeGround tells calibration where the painting will cover its probes.
func (p *painting) probeGround(ctx context.Context) (*probe.Ground, error) {
	var draft *artist.Plan
	switch {
	case p.job.Plan != nil:
		draft = p.replay()
	case p.job.Clear || p.tools.CanUndo() || p.job.Subject.Style(p.job.Planning) == correctable:
		return &probe.Ground{Goal: p.target}, nil
	default:
		var err error
		if draft, err = p.compose(ctx, p.options()); err != nil {
			return nil, err
		}
	}
	ground := &probe.Ground{Goal: p.simulate(draft, draft.Strokes, p.seen)}
	for _, stroke := range draft.Strokes {
		ground.Lines = append(ground.Lines, placed(stroke, p.area.Min))
	}
	return ground, nil
}

// finish takes a last look, also after a stop, and completes the result and the files.
func (p *painting) finish(ctx context.Context, stop error) (*Result, error) {
	const grace = 10 * time.Second
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	r := &p.result
	if stop != nil {
		r.Stopped = stop.Error()
	}
	r.Resumable = p.closeJournal(stop != nil)
	if p.job.DryRun {
		return r, stop
	}
	if err := p.tools.Tidy(ctx); err != nil {
		p.warn("a pop-over of the app may still be open: %v", err)
	}
	if stop == nil {
		p.warnOfBacklog(ctx, min(cmp.Or(p.job.Planning.Time/20, grace), grace/3))
	} else {
		p.warnOfBacklog(ctx, 0)
	}
	r.Changed = p.describeChanges(ctx, stop != nil)
	if err := p.lookAsideIf(ctx, stop == nil); err != nil {
		return r, errors.Join(cmp.Or(stop, err), p.saveFilm())
	}
	if stop == nil {
		stop = p.assess(ctx)
	}
	if r.Picture = moved(p.seen, image.Point{}); p.target != nil {
		r.PSNR = psnr(p.seen, p.target, p.frame)
	}
	if p.job.Frame == windowFrame {
		if window, _, err := p.screen(ctx); err != nil {
			stop = errors.Join(stop, err)
		} else {
			r.Picture = window
		}
	}
	p.addFrame(ctx)
	p.notify(Done, "")
	return r, errors.Join(stop, p.saveFilm())
}

// lookAsideIf looks, with the pointer off the picture if it may be moved.
func (p *painting) lookAsideIf(ctx context.Context, mayMove bool) error {
	if !mayMove {
		return p.look(ctx)
	}
	return p.lookAside(ctx, p.room().Min)
}

// addFrame adds the latest look, or the window, to the time-lapse, if there is to be one.
func (p *painting) addFrame(ctx context.Context) {
	if p.job.Record == "" {
		return
	}
	if p.filmed = p.result.done(); p.job.Frame != windowFrame {
		p.film.Add(p.seen)
	} else if window, _, err := p.screen(ctx); err == nil { // the next step meets the same error
		p.film.Add(window)
	}
}

func (p *painting) saveFilm() error {
	if p.job.Record == "" || p.film.Empty() {
		return nil
	}
	return p.film.Save(p.job.Record)
}
