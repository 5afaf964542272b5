package tools

import (
	"context"
	"errors"
	"image"
	"strings"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/session/request"
)

type paintArguments struct {
	request.Painting
	Resume bool   `json:"resume"`
	Output string `json:"output"`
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
func (c *call) job(ctx context.Context, given paintArguments, output string) (easel.Job, error) {
	job, err := given.Job(func(name string) (string, error) {
		allowed, err := c.Folders(ctx)
		if err != nil {
			return "", err
		}
		path, err := allowed.input(name)
		if err != nil {
			return "", err
		}
		return path, request.CheckOutputs([]string{path}, output)
	})
	if job.Resume = given.Resume; err == nil && (!job.DryRun || job.Resume) {
		job.Checkpoint, err = c.Checkpoint()
	}
	if err != nil {
		return job, err
	}
	return job, job.Validate()
}

func paintReply(result *easel.Result, output string, err error) (reply, error) {
	if result == nil {
		return reply{}, err
	}
	lines := append([]string{result.String()}, request.Changes(result)...)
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
