// Command gallery reads the charts of the Vega-Lite gallery, in canvas and in SVG, and scores whole pages.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/tap/chart"
)

var (
	only      = flag.String("only", "*", "pattern of the specifications to draw")
	renderers = flag.String("renderers", "canvas,svg", "Vega's renderers to draw with")
	verbose   = flag.Bool("v", false, "say why each page is not right")
)

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	folder, present := fixture.Data("vega-lite-gallery")
	if !present {
		fmt.Println("The gallery is skipped: it needs the example specifications of Vega-Lite in", folder)
		return nil
	}
	paths, err := filepath.Glob(filepath.Join(folder, *only+".vl.json"))
	if err != nil || len(paths) == 0 {
		return fmt.Errorf("no specification in %s matches %q", folder, *only)
	}
	return harness.With(ctx, underpaint.Options{Timeout: 2 * time.Minute}, func(b harness.Bench) error {
		if err := b.Navigate(ctx, b.Server.URL+"/gallery/index.html"); err != nil {
			return err
		}
		for renderer := range strings.SplitSeq(*renderers, ",") {
			outcomes := map[charttruth.Outcome]int{}
			for _, path := range paths {
				name := strings.TrimSuffix(filepath.Base(path), ".vl.json")
				outcome, err := judge(ctx, b, name, renderer)
				if err != nil {
					return fmt.Errorf("%s in %s: %w", name, renderer, err)
				}
				outcomes[outcome]++
			}
			summarize(renderer, outcomes, len(paths))
		}
		return nil
	})
}

func judge(ctx context.Context, b harness.Bench, name, renderer string) (charttruth.Outcome, error) {
	var truth charttruth.Page
	if err := fixture.Eval(ctx, b.Page(), fmt.Sprintf("show(%q, %q)", name, renderer), &truth); err != nil {
		return 0, err
	}
	lists, err := b.DisplayLists(ctx)
	if err != nil {
		return 0, err
	}
	reading := chart.ReadPage(lists)
	outcome, problems := truth.Judge(reading)
	if outcome == charttruth.SilentlyWrong || (*verbose && outcome != charttruth.Right) {
		fmt.Fprintf(os.Stderr, "%s in %s is %s: %.200s %.200s\n", name, renderer, outcome, fmt.Sprint(problems), fmt.Sprint(reading.Unread))
	}
	return outcome, nil
}

func summarize(renderer string, outcomes map[charttruth.Outcome]int, pages int) {
	share := func(part, whole int) string {
		return fmt.Sprintf("%d of %d, %.1f%%", part, whole, 100*float64(part)/float64(max(whole, 1)))
	}
	doubted, silent := outcomes[charttruth.RightButFlagged], outcomes[charttruth.SilentlyWrong]
	right := outcomes[charttruth.Right] + doubted
	const truth = "Vega's scene graph"
	table := report.New(os.Stdout, "The Vega-Lite gallery in "+renderer+", by page")
	table.Check("Right", share(right, pages), truth, "at least 85%", 100*right >= 85*pages)
	table.Check("Wrong, and said to be complete", share(silent, pages), truth, "at most 2%", 100*silent <= 2*pages)
	table.Check("Right, and said to be incomplete", share(doubted, right), truth, "at most 10%", 10*doubted <= right)
	table.Info("Not right, and said to be incomplete or no chart", share(outcomes[charttruth.Flagged], pages), truth)
}
