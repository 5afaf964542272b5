// Command agent measures the loop that an agent runs over MCP: whether tasks get done, and for how many tokens.
// The client is the official TypeScript one, and the policy is a script that sees only the tools' replies.
package main

import (
	"context"
	"flag"
	"os"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

var (
	parts   = flag.String("parts", "tasks,playwright,changes,swaps", "the parts to run")
	task    = flag.String("task", "", "run only the tasks whose names match this pattern")
	seeds   = flag.Int("seeds", 3, "variants of each task")
	swaps   = flag.Int("swaps", 100, "runs with a button that changes its meaning")
	verbose = flag.Bool("v", false, "print every call and reply")
)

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
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	harness.ServeFacts(server)
	var found results
	if err := harness.Node(ctx, "agent/run.mjs", map[string]any{
		"program": program, "loopback": testbed.LoopbackOnly, "scratch": scratch, "url": server.URL,
		"parts": *parts, "task": *task, "seeds": *seeds, "swaps": *swaps, "verbose": *verbose,
	}, &found); err != nil {
		return err
	}
	return found.print(os.Stdout)
}
