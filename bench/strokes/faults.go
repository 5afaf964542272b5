package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

// brush is what the pad does with one stroke.
type brush struct {
	Color string     `json:"color"`
	Width float64    `json:"width"`
	Drop  bool       `json:"drop"`
	Shift [2]float64 `json:"shift"`
	fault string
}

// faults paints 3,300 overlapping strokes of many colours and widths, of which the pad spoils every eleventh.
func (p pad) faults(ctx context.Context) error {
	const count, every = 3300, 11
	kinds := []string{"dropped", "shifted by 5 to 30 px", "recoloured"}
	random := rand.New(rand.NewPCG(3, 3))
	strokes, brushes := remote.Strokes(count, 3), make([]brush, count)
	for i := range strokes {
		hue := random.Float64() * 360
		saturation, value := 0.4+0.6*random.Float64(), 0.3+0.7*random.Float64()
		b := brush{Color: colorful.Hsv(hue, saturation, value).Hex(), Width: float64(2 + random.IntN(19))}
		strokes[i].Color, strokes[i].Width = b.Color, b.Width
		if i%every == every-1 {
			b.fault = kinds[i/every%len(kinds)]
		}
		switch turn, distance := random.Float64()*2*math.Pi, 5+25*random.Float64(); b.fault {
		case kinds[0]:
			b.Drop = true
		case kinds[1]:
			b.Shift = [2]float64{distance * math.Cos(turn), distance * math.Sin(turn)}
		case kinds[2]:
			b.Color = colorful.Hsv(math.Mod(hue+40+280*random.Float64(), 360), saturation, value).Hex()
		}
		brushes[i] = b
	}
	script, err := json.Marshal(brushes)
	if err != nil {
		return err
	}
	if err := p.fresh(ctx, fmt.Sprintf("brushes = %s; pad(c, {fault: (i) => brushes[i]})", script)); err != nil {
		return err
	}
	result, err := executor.New(p.Page()).Run(ctx, strokes, executor.Options{KeepGoing: true})
	if err != nil {
		return err
	}
	total, flagged := map[string]int{}, map[string]int{}
	for i, step := range result.Steps {
		total[brushes[i].fault]++
		if !step.OK() {
			flagged[brushes[i].fault]++
		}
		if step.OK() != (brushes[i].fault == "") {
			fmt.Fprintf(os.Stderr, "misjudged: stroke %d %v, %+v: %s %s\n", i, strokes[i].Path, brushes[i], step.Verdict, step.Error)
		}
	}
	table := report.New(os.Stdout, "A board that spoils seeded strokes")
	for _, kind := range kinds {
		table.Check("Caught: "+kind, fmt.Sprintf("%d of %d", flagged[kind], total[kind]), "", "all", flagged[kind] == total[kind])
	}
	table.Check("False alarms", fmt.Sprintf("%d in %d", flagged[""], total[""]), "", "none", flagged[""] == 0)
	return nil
}
