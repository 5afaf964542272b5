// Command latency times a look, a click and a cold start, beside Playwright MCP and agent-browser on the same Chromium.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// agentBrowser is over 100 MB, so it is installed for each run, and not with the fixtures.
const agentBrowser = "agent-browser@0.41.2"

var (
	pages   = flag.String("pages", "still,2d,3d,large", "the pages to run")
	tools   = flag.String("tools", "mcp,shell,playwright,agent-browser,agent-browser.js", "the tools to run; the first two are Underpaint")
	rounds  = flag.Int("rounds", 9, "looks and clicks of each kind")
	starts  = flag.Int("starts", 3, "cold starts")
	verbose = flag.Bool("v", false, "print every reply")
)

// samples holds milliseconds, by tool and by kind of step.
type samples map[string]map[string][]float64

func main() { harness.Main(run) }

func run(ctx context.Context) error {
	scratch, err := os.MkdirTemp("", "underpaint-bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	program, err := harness.Build(ctx, scratch)
	if err != nil {
		return err
	}
	if strings.Contains(*tools, "agent-browser") {
		if said, err := exec.CommandContext(ctx, "npm", "install", "--prefix", scratch, "--ignore-scripts", "--no-audit", agentBrowser).CombinedOutput(); err != nil {
			return fmt.Errorf("cannot install %s: %w\n%s", agentBrowser, err, said)
		}
	}
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	table := report.NewColumns(os.Stdout, "Median milliseconds",
		"Page", "Step", "Over MCP", "From the shell", "Playwright MCP", "agent-browser", "Through its Node script", "Ratios", "Target")
	for kind := range strings.SplitSeq(*pages, ",") {
		name := "Add"
		if kind == "2d" || kind == "3d" {
			name = "Launch"
		}
		var found samples
		if err := harness.Node(ctx, "latency/run.mjs", map[string]any{
			"program": program, "loopback": testbed.LoopbackOnly, "scratch": scratch, "url": server.URL + "/latency/?kind=" + kind,
			"name": name, "tools": *tools, "rounds": *rounds, "starts": *starts, "verbose": *verbose,
		}, &found); err != nil {
			return err
		}
		found.print(table, kind)
	}
	return nil
}

// print compares a look with Playwright MCP's, and the rest with the faster peer. The peers click by ref alone.
func (s samples) print(table *report.Table, kind string) {
	lookTarget, clickTarget := 2.0, 0.6
	if kind == "3d" || kind == "large" {
		lookTarget, clickTarget = 0, 1
	}
	for _, step := range []struct {
		title, ours, theirs string
		target              float64
	}{
		{"Look", "look", "look", lookTarget}, {"Click by ref, and look", "ref", "ref", clickTarget},
		{"Click by name, and look", "name", "ref", clickTarget}, {"Cold start", "start", "start", 1},
	} {
		mcp, shell := report.Median(s["mcp"][step.ours]), report.Median(s["shell"][step.ours])
		playwright, other := report.Median(s["playwright"][step.theirs]), report.Median(s["agent-browser"][step.theirs])
		baseline := min(playwright, other)
		if step.ours == "look" {
			baseline = playwright
		}
		ratio := func(ours float64) string {
			if step.target > 0 && ours > step.target*baseline {
				return fmt.Sprintf("**%.2f**", ours/baseline)
			}
			return fmt.Sprintf("%.2f", ours/baseline)
		}
		whole := func(milliseconds float64) string { return fmt.Sprintf("%.0f", milliseconds) }
		target := ""
		if step.target > 0 {
			target = fmt.Sprint(step.target)
		}
		table.Row(kind, step.title, whole(mcp), whole(shell), whole(playwright), whole(other),
			whole(report.Median(s["agent-browser.js"][step.theirs])), ratio(mcp)+", "+ratio(shell), target)
	}
}
