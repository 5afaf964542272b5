package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/tap/chart"
)

const width, height = 800, 450

// cost reads a bar chart of twelve values in each library, by turns with a screenshot of it.
func (b bench) cost(ctx context.Context, rounds int) error {
	table := report.New(os.Stdout, "Reading a settled chart of 12 values")
	for _, library := range libraries {
		if err := b.showTwelve(ctx, library); err != nil {
			return err
		}
		var charts []chart.Chart
		var reads, shots []time.Duration
		for range rounds {
			start := time.Now()
			var err error
			if charts, err = b.Charts(ctx); err != nil {
				return err
			}
			reads, start = append(reads, time.Since(start)), time.Now()
			if err := b.screenshot(ctx); err != nil {
				return err
			}
			shots = append(shots, time.Since(start))
		}
		read, shot := report.Median(reads), report.Median(shots)
		table.Check(library+": time", fmt.Sprintf("%s (%.2f×)", report.Duration(read), read.Seconds()/shot.Seconds()), "screenshot, "+report.Duration(shot), "0.33×", 3*read <= shot)

		var text strings.Builder
		if err := chart.WriteTable(&text, charts); err != nil {
			return err
		}
		compact, full := safetext.Tokens(charts[0].Describe(0)), safetext.Tokens(text.String())
		table.Check(library+": tokens in an observation, as a table", strconv.Itoa(compact)+", "+strconv.Itoa(full), "", "120",
			max(compact, full) <= 120 && len(charts[0].Series[0].Points) == 12)
	}
	return nil
}

func (b bench) showTwelve(ctx context.Context, library string) error {
	if err := b.open(ctx, library, 1); err != nil {
		return err
	}
	categories := strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
	if library == "lightweight" {
		for i := range categories {
			categories[i] = fmt.Sprintf("2024-%02d-01", i+1)
		}
	}
	_, err := charttruth.Show(ctx, b.Page(), 0, map[string]any{"categories": categories, "count": 1, "scales": []int{4000}, "width": width, "height": height})
	return err
}

// screenshot takes a PNG of the chart alone, and does not decode it.
func (b bench) screenshot(ctx context.Context) error {
	var shot struct {
		Data []byte `json:"data"`
	}
	clip := map[string]int{"x": 16, "y": 16, "width": width, "height": height, "scale": 1}
	return b.Page().Command(ctx, "Page.captureScreenshot", map[string]any{"clip": clip}, &shot)
}
