// Package easel paints on a drawing app: it finds the app's tools, measures its brush,
// plans for it, paints, looks at the result and corrects it.
package easel

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/easel/internal/toolbox"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// Scripts returns what a page needs injected for Paint and Calibrate, beside the executor's scripts.
//
// Deprecated: internal plumbing. Use underpaint.Session, which injects them.
func Scripts() []page.Script {
	return append(toolbox.Scripts(), page.Script{Source: noticesScript, World: page.Isolated}, page.Script{Source: holdingsScript, World: page.Isolated})
}

// Paint carries out a job. Once the surface has been found there is a result, also beside an error.
func Paint(ctx context.Context, p *page.Page, ex *executor.Executor, job Job) (*Result, error) {
	if err := job.Validate(); err != nil {
		return nil, err
	}
	var saved *checkpoint
	if job.Resume {
		var err error
		if saved, err = loadCheckpoint(job); err != nil {
			return nil, err
		}
	}
	if job.Resume {
		outwaitGuard(ctx, job.Checkpoint, saved)
	}
	if saved != nil {
		job.Profile, job.Region = saved.Profile, saved.Region
	} else {
		defer markBegun(ctx, job)()
	}
	e, err := setUp(ctx, p, ex, job)
	if err != nil {
		return nil, err
	}
	work := &painting{easel: e, styleGiven: job.Planning.Style != ""}
	switch {
	case job.DryRun:
		err = work.dryRun(ctx)
	case saved != nil:
		err = work.resume(ctx, saved)
	case job.Resume:
		e.warn("the painting was stopped before its first stroke, so it starts again; probes does not count a test stroke that was left then")
		err = work.begin(ctx)
	default:
		err = work.begin(ctx)
	}
	return work.finish(ctx, err)
}

// Calibrate finds an app's tools, or takes them from the job's profile, and measures its brush.
func Calibrate(ctx context.Context, p *page.Page, ex *executor.Executor, job Job) (*Profile, error) {
	if job.Pointed != nil {
		tools, err := toolbox.Point(ctx, p, cmp.Or(job.Profile, &Profile{}).file.Tools, job.Pointed.Part, job.Pointed.At)
		if err != nil {
			return nil, err
		}
		return &Profile{file: profileFile{Version: profileVersion, Tools: tools}}, nil
	}
	if err := job.validatePlace(); err != nil {
		return nil, err
	}
	e, err := setUp(ctx, p, ex, job)
	if err != nil {
		return nil, err
	}
	if !job.DryRun {
		e.pen = newPen(e.tools, unmeasured)
		if err := e.calibrate(ctx, nil); err != nil {
			return nil, err
		}
		if changes := e.describeChanges(ctx, false); len(changes) > 0 {
			e.notify("", "changed: "+strings.Join(changes, "; "))
		}
	}
	return e.profile(), nil
}

// easel is an app that has been made ready to paint on.
type easel struct {
	job      Job
	page     *page.Page
	executor *executor.Executor
	tools    *toolbox.Box
	pen      *pen
	started  time.Time
	// roundTrip is how long the browser takes to answer.
	roundTrip time.Duration
	// mayGoStraight says that the job can do with straight strokes.
	mayGoStraight bool
	// probeSeconds is the least that a probe has taken, or 0.
	probeSeconds float64
	// paused is the time that OnProgress has held the job up. Disturbed is set until the tools are chosen anew after that.
	paused    time.Duration
	disturbed bool

	// region is the part of the surface that is free. Pictures of it keep the surface's coordinates, times zoom.
	region image.Rectangle
	// zoom is toolbox.Box's. The easel measures and plans in pixels of the screen, and only actions and reports are in the surface's own.
	zoom float64
	// seen is the latest look at the region.
	seen *image.RGBA

	backlog  backlog
	usage    usage
	result   Result
	progress Progress
}

// setUp finds the surface and the tools, selects the pen, clears if asked, and takes a first look.
func setUp(ctx context.Context, p *page.Page, ex *executor.Executor, job Job) (*easel, error) {
	e := &easel{job: job, page: p, executor: ex, started: time.Now()}
	e.notify(Finding, "")
	options := job.toolboxOptions()
	var err error
	brush := unmeasured
	if job.Profile == nil {
		e.tools, err = toolbox.Discover(ctx, p, ex, options)
	} else if e.tools, err = toolbox.Load(ctx, p, ex, job.Profile.file.Tools, options); err != nil {
		err = job.Profile.blame(err)
	} else if job.Profile.file.Brush != nil {
		brush = *job.Profile.file.Brush
	}
	if err != nil {
		return nil, err
	}
	e.roundTrip = p.RoundTrip(ctx)
	e.backlog.standing, e.usage.before = e.notices(ctx), e.readHoldings(ctx)
	e.zoom = e.tools.Zoom
	e.region, e.result.Region = e.fromSurface(e.tools.Region), e.tools.Region
	e.pen = newPen(e.tools, brush)
	e.progress.Surface, e.progress.Region = e.tools.Surface, toRectangle(e.tools.Region)
	e.describeTools()
	if job.Clear {
		if err := e.clear(ctx); err != nil {
			return nil, err
		}
	}
	return e, e.look(ctx)
}

func (j Job) toolboxOptions() toolbox.Options {
	options := toolbox.Options{Canvas: j.Selector, Ref: j.Ref, LookOnly: j.DryRun, Clear: j.Clear}
	if !j.Region.Empty() {
		options.Region = new(toRect(j.Region))
	}
	return options
}

// describeTools reports what has been found.
func (e *easel) describeTools(notes ...string) {
	region := e.result.Region
	found := e.tools.Description.String() + fmt.Sprintf("\nregion:  %gx%g at %g,%g", region.Width, region.Height, region.X, region.Y)
	if e.zoom != 1 {
		found += fmt.Sprintf(", shown at %.3g%%", 100*e.zoom)
	}
	for _, note := range slices.Concat(e.tools.Description.Notes, notes) {
		found += "\nnote:    " + safetext.Line(note)
	}
	e.result.Found = found
	e.notify("", found)
}

func (e *easel) clear(ctx context.Context) error {
	switch {
	case e.job.DryRun:
		return nil
	case !e.tools.CanClear():
		return fault.Input("%s needs a control that clears the canvas, and none was found: name it in a profile", fault.Option("clear"))
	}
	return e.tools.Clear(ctx)
}

// pause is how long OnProgress has to block before someone may have used the page.
const pause = 300 * time.Millisecond

// elapsed returns how long the job has been at work.
func (e *easel) elapsed() time.Duration { return time.Since(e.started) - e.paused }

// notify reports progress, with a note if there is one.
func (e *easel) notify(phase, note string) {
	if e.job.OnProgress == nil {
		return
	}
	now, r := e.progress, &e.result
	now.Phase, now.Note, now.Pass = cmp.Or(phase, now.Phase), note, r.Passes
	now.Done, now.Total = r.done(), r.Planned
	now.Verified, now.Redundant, now.Failed, now.ToolChanges = r.Verified, r.Redundant, r.Failed, r.ToolChanges
	e.progress.Phase, e.progress.Failures = now.Phase, nil
	began := time.Now()
	e.job.OnProgress(now)
	if waited := time.Since(began); waited > pause {
		e.paused, e.disturbed = e.paused+waited, true
	}
}

func (e *easel) warn(format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	if slices.Contains(e.result.Warnings, warning) {
		return
	}
	e.result.Warnings = append(e.result.Warnings, warning)
	e.notify("", "warning: "+warning)
}

func toRect(r image.Rectangle) page.Rect {
	return page.Rect{X: float64(r.Min.X), Y: float64(r.Min.Y), Width: float64(r.Dx()), Height: float64(r.Dy())}
}

// fromSurface returns the whole pixels of the easel in a part of the surface.
func (e *easel) fromSurface(r page.Rect) image.Rectangle {
	return image.Rect(int(math.Ceil(r.X*e.zoom)), int(math.Ceil(r.Y*e.zoom)), int((r.X+r.Width)*e.zoom), int((r.Y+r.Height)*e.zoom))
}

// onSurface returns a part of the easel's pictures in the surface's own pixels.
func (e *easel) onSurface(r image.Rectangle) image.Rectangle {
	scaled := func(v int) int { return int(math.Round(float64(v) / e.zoom)) }
	return image.Rect(scaled(r.Min.X), scaled(r.Min.Y), scaled(r.Max.X), scaled(r.Max.Y))
}

func toRectangle(r page.Rect) image.Rectangle {
	return image.Rect(int(r.X), int(r.Y), int(r.X+r.Width), int(r.Y+r.Height))
}
