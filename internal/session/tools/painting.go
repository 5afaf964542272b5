package tools

import (
	"context"
	"errors"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/request"
)

const longestPainting = 24 * time.Hour

type paintArguments struct {
	Image    string  `json:"image"`
	SVG      string  `json:"svg"`
	Text     string  `json:"text"`
	Style    string  `json:"style"`
	Strokes  int     `json:"strokes"`
	Colors   int     `json:"colors"`
	Seconds  float64 `json:"seconds"`
	Ref      string  `json:"ref"`
	Selector string  `json:"selector"`
	Region   []int   `json:"region"`
	Clear    bool    `json:"clear"`
	DryRun   bool    `json:"dry_run"`
	Resume   bool    `json:"resume"`
	Output   string  `json:"output"`
}

func paint(ctx context.Context, c *call, arguments paintArguments) (reply, error) {
	output, err := c.outputPath(ctx, arguments.Output, ".png")
	if err != nil {
		return reply{}, err
	}
	job, err := c.job(ctx, arguments, output)
	if err != nil {
		return reply{}, err
	}
	job.OnProgress = c.Progress(ctx)
	answer, err := c.onPage(ctx, func(ctx context.Context, session Session) (reply, error) {
		result, err := session.Paint(ctx, job)
		return paintReply(result, output, refAdvice(job.Ref, err))
	})
	if !errors.Is(err, ErrNoPage) {
		return answer, err
	}
	answer, err = c.visit(ctx, Rule{}, "", image.Point{}, func(ctx context.Context, session Session) (reply, error) {
		result, err := session.PaintOnBoard(ctx, job)
		return paintReply(result, output, err)
	})
	answer.text = "no page was open, so this is on the built-in board\n" + answer.text
	return answer, err
}

// job turns the arguments into a job, and refuses a bad one before any input is sent.
func (c *call) job(ctx context.Context, given paintArguments, output string) (job easel.Job, err error) {
	if given.Seconds < 0 || given.Seconds > longestPainting.Seconds() {
		return job, fault.Input(`"seconds" must be from 0 to %.0f`, longestPainting.Seconds())
	}
	job = easel.Job{Ref: given.Ref, Selector: given.Selector, Clear: given.Clear, DryRun: given.DryRun, Resume: given.Resume}
	job.Planning = artist.Options{
		Style: given.Style, Strokes: given.Strokes, Box: artist.Box{PaletteSize: given.Colors},
		Time: time.Duration(given.Seconds * float64(time.Second)),
	}
	if r := given.Region; len(r) > 0 {
		if len(r) != 4 || min(r[2], r[3]) < 1 || slices.Max(r) > artist.MaxSide {
			return job, fault.Input(`"region" must be [x, y, width, height] in whole pixels`)
		}
		job.Region = image.Rect(r[0], r[1], r[0]+r[2], r[1]+r[3])
	}
	switch {
	case len(slices.DeleteFunc([]string{given.Image, given.SVG, given.Text}, func(s string) bool { return s == "" })) != 1:
		err = fault.Input(`give exactly one of "image", "svg" and "text"`)
	case given.SVG != "":
		job.Subject, err = artist.SVG([]byte(given.SVG))
	case given.Text != "":
		job.Subject, err = artist.Text(given.Text)
	default:
		err = c.load(ctx, &job, given.Image, output)
	}
	if err == nil && (!job.DryRun || job.Resume) {
		job.Checkpoint, err = c.Checkpoint()
	}
	if err != nil {
		return job, err
	}
	return job, job.Validate()
}

// load reads a picture, an SVG or a plan into a job.
func (c *call) load(ctx context.Context, job *easel.Job, name, output string) error {
	allowed, err := c.Folders(ctx)
	if err != nil {
		return err
	}
	path, err := allowed.input(name)
	if err == nil {
		err = request.CheckOutputs([]string{path}, output)
	}
	if err == nil {
		job.Subject, job.Plan, err = request.Subject(path, job.Planning)
	}
	return err
}

func paintReply(result *easel.Result, output string, err error) (reply, error) {
	if result == nil {
		return reply{}, err
	}
	lines := []string{result.String()}
	if result.DryRun || err != nil {
		for line := range strings.Lines(result.Found) {
			lines = append(lines, "found: "+safetext.Line(line))
		}
	}
	for _, warning := range result.Warnings {
		lines = append(lines, "warning: "+safetext.Line(warning))
	}
	lines = append(lines, request.Failures(result)...)
	switch {
	case err != nil && result.Resumable && !errors.Is(err, fault.ErrEnvironment):
		err = advised{err, "clear the obstacle, then call paint with the same arguments and resume"}
	case err == nil && result.Failed > 0:
		err = advised{errors.New("some strokes did not hold"), "take a screenshot to see whether that matters"}
	}
	saved, saving := request.SavePainting(result, output)
	if saved {
		lines = append(lines, "saved "+safetext.Quote(output, 400))
	}
	return reply{text: strings.Join(lines, "\n"), stopped: !result.DryRun}, errors.Join(err, saving)
}
