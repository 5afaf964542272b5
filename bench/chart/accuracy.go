package main

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/tap/chart"
)

// libraries are the real ones. handWritten draws with no library, and is counted apart.
var libraries = []string{"chartjs", "echarts", "uplot", "lightweight"}

const handWritten = "plain"

func (b bench) accuracy(ctx context.Context, title string, first, count int, byForm bool) error {
	table := report.NewColumns(os.Stdout, title, "Library", "Kind", "Charts", "Values", "Right", "Of those, x not fixed by the chart", "Outside tolerance", "Median tolerance")
	row := func(library, form string, s charttruth.Score) {
		table.Row(library, form, strconv.Itoa(s.Charts), strconv.Itoa(s.Values), percent(s.Right, s.Values), strconv.Itoa(s.Unlabelled),
			strconv.Itoa(s.Outside), fmt.Sprintf("%.2f%% of span", 100*report.Median(s.Tolerances)))
	}
	var total charttruth.Score
	for _, library := range append(libraries, handWritten) {
		forms, err := b.score(ctx, library, first, count)
		if err != nil {
			return fmt.Errorf("%s: %w", library, err)
		}
		var all charttruth.Score
		for _, form := range slices.Sorted(maps.Keys(forms)) {
			if all.Add(forms[form]); byForm && library != handWritten {
				row(library, form, forms[form])
			}
		}
		if row(library, "**all**", all); library != handWritten {
			total.Add(all)
		}
	}
	targets := report.New(os.Stdout, title+": the four libraries together")
	targets.Check(fmt.Sprintf("Values within 0.5%% of the span, in the right series and place (%d charts)", total.Charts),
		percent(total.Right, total.Values), "the page's own data", "98%", 100*total.Right >= 98*total.Values)
	targets.Info("The same, counting an x that the chart does not fix as wrong", percent(total.Right-total.Unlabelled, total.Values), "")
	targets.Check("Values outside their stated tolerance", strconv.Itoa(total.Outside), "the page's own data", "0", total.Outside == 0)
	return nil
}

// score draws count charts, the first half at pixel ratio 1 and the rest at 2, and scores them by form.
func (b bench) score(ctx context.Context, library string, first, count int) (map[string]charttruth.Score, error) {
	forms := map[string]charttruth.Score{}
	for i := range count {
		ratio := 1 + 2*i/count
		if i == 0 || ratio != 1+2*(i-1)/count {
			if err := b.open(ctx, library, ratio); err != nil {
				return nil, err
			}
		}
		truth, err := charttruth.Show(ctx, b.Page(), first+i, nil)
		if err != nil {
			return nil, err
		}
		lists, err := b.DisplayLists(ctx)
		if err != nil {
			return nil, err
		}
		score, sum := truth.Judge(chart.Read(lists), lists), forms[truth.Form]
		if *verbose && len(score.Problems) > 0 {
			fmt.Fprintf(os.Stderr, "%s seed %d at ratio %d (%s): %.300s\n", library, first+i, ratio, truth.Form, fmt.Sprint(score.Problems))
		}
		sum.Add(score)
		forms[truth.Form] = sum
	}
	return forms, nil
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.2f%%", 100*float64(part)/float64(max(whole, 1)))
}
