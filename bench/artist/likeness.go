package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"strconv"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/builtin/boardjob"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/pixels"
)

// score holds the browser's canvas against the picture, and against the planner's preview.
type score struct{ psnr, ssim, deltaE, preview float64 }

func measureLikeness(ctx context.Context, session *underpaint.Session, samples []sample, quick bool) error {
	budgets, styles := []int{300, 1000, 3000}, []string{"paint", "flow"}
	columns := []string{"Picture", "Strokes", "paint PSNR", "SSIM", "ΔE", "flow PSNR", "SSIM", "ΔE"}
	if quick {
		budgets, styles, columns = budgets[2:], styles[:1], columns[:5]
	}
	table := report.NewColumns(os.Stdout, "Likeness on the built-in board's canvas (512 px, 32 colours, widths 2 to 32)", columns...)
	full := make([]score, len(samples))
	for i, s := range samples {
		for _, s.options.Strokes = range budgets {
			row := []string{s.name, strconv.Itoa(s.options.Strokes)}
			for _, s.options.Style = range styles {
				got, err := paintAndScore(ctx, session, s)
				if err != nil {
					return fmt.Errorf("%s: %w", s.name, err)
				}
				if s.options.Style == "paint" {
					full[i] = got
				}
				row = append(row, decibels(got.psnr), fmt.Sprintf("%.3f", got.ssim), fmt.Sprintf("%.2f", got.deltaE))
			}
			table.Row(row...)
		}
	}
	checkTargets(samples, full)
	return nil
}

func checkTargets(samples []sample, scores []score) {
	table := report.New(os.Stdout, "Paint with 3,000 strokes, on the canvas")
	for i, s := range samples {
		if baseline, known := greedy[s.name]; known {
			table.Check(s.name, decibels(scores[i].psnr), decibels(baseline)+" (greedy search, simulated)", "0.5 dB more", scores[i].psnr >= baseline+0.5)
		}
		table.Check(s.name+", canvas against preview", decibels(scores[i].preview), "", "at least 35 dB", scores[i].preview >= 35)
	}
}

func decibels(value float64) string { return fmt.Sprintf("%.2f dB", value) }

// paintAndScore replays a finished plan, so that the easel's own corrections do not count for the planner.
func paintAndScore(ctx context.Context, session *underpaint.Session, s sample) (score, error) {
	plan, err := artist.Compose(ctx, s.subject, s.options)
	if err != nil {
		return score{}, err
	}
	board, job, err := boardjob.Serve(easel.Job{Plan: plan})
	if err != nil {
		return score{}, err
	}
	defer board.Close()
	if err := session.Navigate(ctx, board.URL); err != nil {
		return score{}, err
	}
	result, err := session.Paint(ctx, job)
	if err != nil {
		return score{}, err
	}
	if result.Failed > 0 {
		fmt.Fprintf(os.Stderr, "%s: %d of %d strokes failed\n", s.name, result.Failed, result.Planned)
	}
	target, err := s.subject.Target(s.options)
	if err != nil {
		return score{}, err
	}
	return compare(result.Picture, target, plan.Preview())
}

func compare(canvas, target, preview image.Image) (s score, err error) {
	var errs [4]error
	s.psnr, errs[0] = pixels.PSNR(canvas, target)
	s.ssim, errs[1] = pixels.SSIM(canvas, target)
	s.deltaE, errs[2] = pixels.DeltaE(canvas, target)
	s.preview, errs[3] = pixels.PSNR(canvas, preview)
	return s, errors.Join(errs[:]...)
}
