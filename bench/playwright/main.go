// Playwright measures the npm package, installed from its tarball: the time that it adds to a test, and how often its examples flake.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
)

var (
	parts = flag.String("parts", "overhead,flakes", "the parts to run")
	runs  = flag.Int("runs", 200, "how many runs of the examples to count flakes in")
)

//go:embed overhead.spec.mjs
var overheadSpec string

func main() {
	harness.Main(func(ctx context.Context) error {
		folder, err := os.MkdirTemp("", "underpaint-npm")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(folder) }()
		project, err := harness.InstallPackage(ctx, folder)
		if err != nil {
			return err
		}
		b := bench{project, report.New(os.Stdout, "The Playwright package")}
		return harness.Parts{"overhead": b.overhead, "flakes": b.flakes}.Run(ctx, *parts)
	})
}

type bench struct {
	harness.Project
	table *report.Table
}

// overhead times whole runs of the runner, so that setting up and tearing down count too.
func (b bench) overhead(ctx context.Context) error {
	const tests, rounds = 20, 3
	spec := filepath.Join(string(b.Project), "examples", "overhead.spec.mjs")
	defer func() { _ = os.Remove(spec) }()
	var each [2][]float64
	for range rounds {
		for i, from := range []string{"@playwright/test", "underpaint/playwright"} {
			if err := os.WriteFile(spec, []byte(strings.Replace(overheadSpec, "@playwright/test", from, 1)), 0o600); err != nil {
				return err
			}
			start := time.Now()
			done, err := b.Test(ctx, "--config", "examples", "--workers", "1", "overhead")
			if err = errors.Join(append(failures(done), err)...); err != nil {
				return err
			}
			each[i] = append(each[i], float64(time.Since(start).Milliseconds())/tests)
		}
	}
	stock := report.Median(each[0])
	added := report.Median(each[1]) - stock
	b.table.Check("Added to a test", fmt.Sprintf("%.0f ms, %.2fx", added, 1+added/stock), fmt.Sprintf("%.0f ms without it", stock), "300 ms", added <= 300)
	return nil
}

func (b bench) flakes(ctx context.Context) error {
	const examples = 4
	done, err := b.Test(ctx, "--config", "examples", "--workers", "2", "--repeat-each", strconv.Itoa((*runs+examples-1)/examples))
	if err != nil {
		return err
	}
	failed := failures(done)
	b.table.Check("Failed runs of the examples, on 2 workers", fmt.Sprintf("%d of %d", len(failed), len(done)), "", "0", len(failed) == 0)
	return errors.Join(failed...)
}

func failures(runs []harness.TestRun) (failed []error) {
	for _, run := range runs {
		if !run.Passed {
			failed = append(failed, fmt.Errorf("%s: %s", run.Title, run.Errors))
		}
	}
	return failed
}
