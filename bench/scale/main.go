// Scale measures painting on the built-in board: a whole picture from the command line, and a plan ten times as long as another.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

var short = flag.Int("strokes", 3000, "strokes in the picture and in the shorter plan")

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "underpaint-scale")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	table := report.New(os.Stdout, "Painting on the built-in board")
	if err := wholePicture(ctx, table, folder); err != nil {
		return err
	}
	few, err := replay(ctx, *short, folder)
	if err != nil {
		return err
	}
	many, err := replay(ctx, 10**short, folder)
	if err != nil {
		return err
	}
	ratio, memory := many.Seconds.Paint/few.Seconds.Paint, report.PeakRSS()
	table.Check(fmt.Sprintf("Time for %d strokes", many.Planned), fmt.Sprintf("%.1f s, %.1fx", many.Seconds.Paint, ratio),
		fmt.Sprintf("%.1f s for %d", few.Seconds.Paint, few.Planned), "at most 12x", ratio <= 12)
	table.Check("Strokes that failed", fmt.Sprint(many.Failed+few.Failed), "", "0", many.Failed+few.Failed == 0)
	table.Check("Peak memory of the Go process", report.Megabytes(memory), "", "under 300 MB", memory < 300e6)
	return nil
}

// wholePicture times the command as a user runs it: reading, launching, planning, painting and saving.
func wholePicture(ctx context.Context, table *report.Table, folder string) error {
	binary, err := harness.Build(ctx, folder)
	if err != nil {
		return err
	}
	name, args := "the built-in picture", []string{"demo"}
	if path, ok := fixture.Data("images/mona-lisa.png"); ok {
		name, args = "the Mona Lisa", []string{"paint", path, "--strokes", fmt.Sprint(*short)}
	}
	began := time.Now()
	output, err := exec.CommandContext(ctx, binary, append(args, "--json", "-o", filepath.Join(folder, "out.png"))...).Output()
	took := time.Since(began)
	var r easel.Result
	if err = errors.Join(err, json.Unmarshal(output, &r)); err != nil {
		return fmt.Errorf("cannot paint %s: %w: %s", name, err, output)
	}
	table.Check("The whole command, for "+name, report.Duration(took), "", "under 20 s", took < 20*time.Second)
	table.Info("Of that, planning and painting", fmt.Sprintf("%.1f s and %.1f s", r.Seconds.Plan, r.Seconds.Paint), "")
	table.Info("Strokes held, tool changes, PSNR", fmt.Sprintf("%d of %d, %d, %.1f dB", r.Verified+r.Redundant, r.Planned, r.ToolChanges, r.PSNR), "")
	return nil
}

// replay saves a plan, loads it and paints it on a new board, with a checkpoint.
func replay(ctx context.Context, count int, folder string) (*easel.Result, error) {
	path := filepath.Join(folder, "plan.json")
	if err := scatter(count).Save(path); err != nil {
		return nil, err
	}
	plan, err := artist.Load(path)
	if err != nil {
		return nil, err
	}
	return harness.PaintOnBoard(ctx, "", easel.Job{Plan: plan, Checkpoint: filepath.Join(folder, "checkpoint")})
}

// scatter returns seeded strokes of eight points, with a new tool for every fifty, so that the work is in step with the count.
func scatter(count int) *artist.Plan {
	random := rand.New(rand.NewPCG(2, 7))
	plan := &artist.Plan{Width: 800, Height: 600, Background: artist.Color{R: 255, G: 255, B: 255}}
	var tool artist.Stroke
	for i := range count {
		if i%50 == 0 {
			tool.Color = artist.Color{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: uint8(random.Uint32())}
			tool.Width = float64(2 + random.IntN(10))
		}
		stroke, at, heading := tool, artist.Point{X: 50 + 700*random.Float64(), Y: 50 + 500*random.Float64()}, 2*math.Pi*random.Float64()
		for range 8 {
			stroke.Points = append(stroke.Points, at)
			at, heading = at.Add(artist.Point{X: 6 * math.Cos(heading), Y: 6 * math.Sin(heading)}), heading+random.Float64()-0.5
		}
		plan.Strokes = append(plan.Strokes, stroke)
	}
	return plan
}
