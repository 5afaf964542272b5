package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// cost is what one plan took, in a process of its own.
type cost struct {
	Wall, CPU time.Duration
	Memory    int64
	Strokes   int
}

func planAlone(ctx context.Context, s sample, size string) error {
	var side, strokes int
	if _, err := fmt.Sscanf(size, "%d,%d", &side, &strokes); err != nil {
		return err
	}
	options := sized(s.subject, side)
	options.Strokes = strokes
	began, used := time.Now(), report.CPUTime()
	plan, err := artist.Compose(ctx, s.subject, options)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(cost{time.Since(began), report.CPUTime() - used, report.PeakRSS(), len(plan.Strokes)})
}

func costOf(ctx context.Context, s sample, side, strokes int) (c cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return c, err
	}
	args := []string{"-alone", fmt.Sprintf("%d,%d", side, strokes)}
	if s.path != "" {
		args = append(args, s.path)
	}
	child := exec.CommandContext(ctx, self, args...)
	child.Env, child.Stderr = append(os.Environ(), "GOMAXPROCS=2"), os.Stderr
	out, err := child.Output()
	if err != nil {
		return c, err
	}
	return c, json.Unmarshal(out, &c)
}

func measureCost(ctx context.Context, s sample, quick bool) error {
	table := report.New(os.Stdout, fmt.Sprintf("Planning %s on %d cores", s.name, min(runtime.NumCPU(), 2)))
	base, err := costOf(ctx, s, 512, 3000)
	if err != nil {
		return err
	}
	cores := base.CPU.Seconds() / base.Wall.Seconds()
	table.Check("3,000 strokes at 512 px", report.Duration(base.Wall), "", "at most 4 s", base.Wall <= 4*time.Second)
	table.Check("Cores in use", fmt.Sprintf("%.2f", cores), report.Duration(base.CPU)+" of processor time", "at least 1.5", cores >= 1.5)
	table.Check("Peak memory", report.Megabytes(base.Memory), "", "at most 200 MB", base.Memory <= 200e6)
	if quick {
		return nil
	}
	for _, large := range []struct {
		name          string
		side, strokes int
	}{{"Ten times the strokes", 512, 30_000}, {"Ten times the pixels, planned at reduced size", 1619, 3000}} {
		c, err := costOf(ctx, s, large.side, large.strokes)
		if err != nil {
			return err
		}
		ratio := c.Wall.Seconds() / base.Wall.Seconds()
		measured := fmt.Sprintf("%.1fx (%s, %s, %d strokes)", ratio, report.Duration(c.Wall), report.Megabytes(c.Memory), c.Strokes)
		table.Check(large.name, measured, report.Duration(base.Wall), "at most 12x", ratio <= 12 && c.Memory <= 12*base.Memory)
	}
	return nil
}
