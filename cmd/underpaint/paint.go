package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/request"
)

type paintArgs struct {
	page     *pageFlags
	planning planFlags
	app      appFlags
	job      easel.Job
	// output is for the canvas, and preview for a dry run's simulation.
	output, preview string
}

func paintCommand(a *app) *cobra.Command {
	var given paintArgs
	cmd := &cobra.Command{
		Use:   "paint IMAGE|SVG|PLAN",
		Short: "Paint a picture on a drawing app, or on the built-in board",
		Long: `Paint a picture with real pointer gestures, each one verified from the pixels.

With --url or --cdp it finds that page's canvas and tools, tests the brush with a few strokes,
and paints in the part that the toolbars leave free. With neither it uses the built-in board.
Ctrl-C releases the pointer and saves what is painted; --resume goes on from there.`,
		Example: `  underpaint paint photo.jpg -o out.png
  underpaint paint photo.jpg --url http://localhost:3000 --dry-run
  underpaint paint photo.jpg --cdp 9222 --time 60s --record lapse.gif`,
		RunE: func(cmd *cobra.Command, args []string) error { return given.run(cmd.Context(), a, args) },
	}
	given.planning.register(cmd)
	given.app.register(cmd)
	a.watching.register(cmd)
	given.page = addPageFlags(cmd)
	flags, job := cmd.Flags(), &given.job
	flags.StringVarP(&given.output, "output", "o", "", "save what the browser shows as a `PNG`")
	flags.StringVar(&given.preview, "preview", "", "save the preview of a dry run as a `PNG`")
	flags.StringVar(&job.Record, "record", "", "save a time-lapse as a `GIF`")
	flags.StringVar(&job.Frame, "frame", "", "what -o and --record show: the painted region (default), or the whole `window`")
	flags.BoolVar(&job.Resume, "resume", false, "go on with a painting that was stopped")
	flags.StringVar(&job.Checkpoint, "checkpoint", "", "keep what --resume needs in this `file` (default: in the user's cache folder)")
	return cmd
}

func (r *paintArgs) run(ctx context.Context, a *app, args []string) error {
	job, err := r.prepare(a, args)
	if err != nil {
		return err
	}
	if !r.page.named(a) {
		if job.Resume {
			return fault.Input("the built-in board does not outlive the command, so there is nothing to resume: name the page with --cdp or --url")
		}
		return a.paintOnBoard(ctx, r.page, job, r.output)
	}
	// The checkpoint's own name comes from the page's address, which is not known yet.
	check := job
	if job.Resume {
		check.Checkpoint = "unnamed"
	}
	if err := check.Validate(); err != nil {
		return err
	}
	return a.withPage(ctx, r.page, func(session *underpaint.Session) error {
		if job.Checkpoint == "" && !job.DryRun {
			job.Checkpoint = a.checkpointFor(ctx, session, args, r.planning.text)
		}
		return a.paintAndSave(ctx, session, session.Paint, job, r.output)
	})
}

// prepare reads the files that the job needs, and refuses bad ones before a browser is started.
func (r *paintArgs) prepare(a *app, args []string) (job easel.Job, err error) {
	job = r.job
	job.Record, job.Checkpoint = a.path(job.Record), a.path(job.Checkpoint)
	if job.Planning, err = r.planning.options(a); err != nil {
		return job, err
	}
	if err = r.app.apply(a, &job); err != nil {
		return job, err
	}
	switch {
	case r.preview != "" && !job.DryRun:
		return job, fault.Input("--preview goes with --dry-run; -o saves the painting")
	case job.DryRun:
		r.output = cmp.Or(r.preview, r.output, a.freeName("preview"))
	case !r.page.named(a):
		r.output = cmp.Or(r.output, a.freeName("painting"))
	}
	r.output = a.path(r.output)
	inputs := append(a.paths(args), a.path(r.app.profile))
	if err = cmp.Or(request.CheckPicture(r.output), request.CheckFormat(job.Record, ".gif"), request.CheckOutputs(inputs, r.output, job.Record, job.Checkpoint)); err != nil {
		return job, err
	}
	job.Subject, job.Plan, err = r.planning.input(a, args, job.Planning)
	return job, err
}

type paintFunc func(context.Context, easel.Job) (*easel.Result, error)

// paintOnBoard paints on the built-in board, in a browser or a tab of its own.
func (a *app) paintOnBoard(ctx context.Context, flags *pageFlags, job easel.Job, output string) error {
	if err := job.Validate(); err != nil {
		return err
	}
	return withOwnPage(ctx, flags, "about:blank", image.Point{}, func(session *underpaint.Session) error {
		return a.paintAndSave(ctx, session, session.PaintOnBoard, job, output)
	})
}

// freeName returns a name for a PNG file that replaces no other.
func (a *app) freeName(stem string) string {
	name := stem + ".png"
	for n := 2; request.Exists(a.path(name)); n++ {
		name = fmt.Sprintf("%s-%d.png", stem, n)
	}
	return name
}

// paintAndSave paints with Session.Paint or PaintOnBoard, then saves the canvas and prints the result, also after a stop.
func (a *app) paintAndSave(ctx context.Context, session *underpaint.Session, paint paintFunc, job easel.Job, output string) error {
	endView, err := a.watching.open(a, session)
	if err != nil {
		return err
	}
	defer endView()
	bar := a.progress("painting")
	phase := ""
	job.OnProgress = func(now easel.Progress) {
		if now.Phase != phase && now.Pass == 0 && (now.Phase == easel.Calibrating || now.Phase == easel.Planning) {
			a.logf("%s", map[string]string{easel.Calibrating: "testing the brush", easel.Planning: "planning"}[now.Phase])
		}
		if now.Note != "" {
			bar.finish()
			a.logLines(now.Note)
		}
		if phase = now.Phase; phase == easel.Painting {
			bar.update(now.Done, now.Total)
		}
	}
	result, stop := paint(ctx, job)
	bar.finish()
	if result == nil || stop != nil && result.Passes == 0 && ctx.Err() == nil && fault.ExitCode(stop) != 1 {
		return stop
	}
	report := struct {
		*easel.Result
		Output string `json:"output,omitempty"`
	}{Result: result}
	text := strings.Join(append([]string{result.String()}, request.Changes(result)...), "\n")
	saved, saving := request.SavePainting(result, output)
	if saved {
		report.Output, text = output, text+"\nsaved "+output
	}
	a.logLines(strings.Join(request.Failures(result), "\n"))
	if result.Resumable {
		a.logf("to go on in the same tab, add --resume")
	}
	if err := errors.Join(stop, saving, a.result(report, text)); err != nil || result.Failed == 0 {
		return err
	}
	return errDidNotHold
}

// logLines prints each line of a text on stderr.
func (a *app) logLines(text string) {
	for line := range strings.Lines(text) {
		a.logf("%s", line)
	}
}
