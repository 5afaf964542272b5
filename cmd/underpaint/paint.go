package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/pixels"
)

type paintRequest struct {
	page     *pageFlags
	planning planFlags
	app      appFlags
	job      easel.Job
	// output is for the canvas, and preview for a dry run's simulation.
	output, preview string
}

func paintCommand(a *app) *cobra.Command {
	var request paintRequest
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
		RunE: func(cmd *cobra.Command, args []string) error { return request.run(cmd.Context(), a, args) },
	}
	request.planning.register(cmd)
	request.app.register(cmd)
	a.watching.register(cmd)
	request.page = addPageFlags(cmd)
	flags, job := cmd.Flags(), &request.job
	flags.StringVarP(&request.output, "output", "o", "", "save what the browser shows as a `PNG`")
	flags.StringVar(&request.preview, "preview", "", "save the preview of a dry run as a `PNG`")
	flags.StringVar(&job.Record, "record", "", "save a time-lapse as a `GIF`")
	flags.BoolVar(&job.Resume, "resume", false, "go on with a painting that was stopped")
	flags.StringVar(&job.Checkpoint, "checkpoint", "", "keep what --resume needs in this `file` (default: in the user's cache folder)")
	return cmd
}

func (r *paintRequest) run(ctx context.Context, a *app, args []string) error {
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
	check.Checkpoint = "unnamed"
	if err := check.Validate(); err != nil {
		return err
	}
	return a.withPage(ctx, r.page, func(session *underpaint.Session) error {
		if job.Checkpoint == "" && !job.DryRun {
			job.Checkpoint = a.checkpointFor(ctx, session, args, r.planning.text)
		}
		return a.paintAndSave(ctx, session, job, r.output)
	})
}

// prepare reads the files that the job needs, and refuses bad ones before a browser is started.
func (r *paintRequest) prepare(a *app, args []string) (job easel.Job, err error) {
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
	inputs := []string{a.path(r.app.profile)}
	for _, name := range args {
		inputs = append(inputs, a.path(name))
	}
	if err = checkResults(inputs, r.output, job.Record, job.Checkpoint); err != nil {
		return job, err
	}
	job.Subject, job.Plan, err = r.planning.input(a, args)
	return job, err
}

// checkResults refuses files that cannot be written, or would replace an input or each other.
func checkResults(inputs []string, results ...string) error {
	seen := map[string]bool{}
	for _, path := range results {
		if path == "" {
			continue
		}
		for _, input := range inputs {
			if sameFile(path, input) {
				return fault.Input("the result would overwrite %s, which is an input", path)
			}
		}
		if seen[filepath.Clean(path)] {
			return fault.Input("%s is named for two results", path)
		}
		seen[filepath.Clean(path)] = true
		if err := atomicfile.Check(path); err != nil {
			return err
		}
	}
	return nil
}

// freeName returns a name for a PNG file that replaces no other.
func (a *app) freeName(stem string) string {
	name := stem + ".png"
	for n := 2; exists(a.path(name)); n++ {
		name = fmt.Sprintf("%s-%d.png", stem, n)
	}
	return name
}

// paint carries out a job, and shows its progress.
func (a *app) paint(ctx context.Context, session *underpaint.Session, job easel.Job) (*easel.Result, error) {
	endView, err := a.watching.open(a, session)
	if err != nil {
		return nil, err
	}
	defer endView()
	bar := a.progress("painting")
	defer bar.finish()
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
	return session.Paint(ctx, job)
}

// paintAndSave paints, then saves the canvas and prints the result, also after a stop.
func (a *app) paintAndSave(ctx context.Context, session *underpaint.Session, job easel.Job, output string) error {
	result, stop := a.paint(ctx, session, job)
	if result == nil || stop != nil && result.Passes == 0 && ctx.Err() == nil && fault.ExitCode(stop) != 1 {
		return stop
	}
	report := struct {
		*easel.Result
		Output string `json:"output,omitempty"`
	}{Result: result}
	text := result.String()
	var saving error
	if picture := cmp.Or(result.Picture, result.Preview); picture != nil && output != "" {
		if saving = pixels.SavePNG(output, picture); saving == nil {
			report.Output, text = output, text+"\nsaved "+output
		}
	}
	for _, failure := range result.Failures[:min(len(result.Failures), 3)] {
		a.logf("stroke %d failed: %s", failure.Stroke+1, failure.Error)
	}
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
