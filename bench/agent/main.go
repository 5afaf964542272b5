// Command agent measures the loop that an agent runs over MCP: whether tasks get done, and for how many tokens.
// The client is the official TypeScript one, and the policy is a script that sees only the tools' replies.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

// settings is what run.mjs is told.
type settings struct {
	Program  string `json:"program"`
	Browser  string `json:"browser"`
	Loopback string `json:"loopback"`
	Scratch  string `json:"scratch"`
	URL      string `json:"url"`
	Parts    string `json:"parts"`
	Task     string `json:"task"`
	Seeds    int    `json:"seeds"`
	Swaps    int    `json:"swaps"`
	Verbose  bool   `json:"verbose"`
}

func main() {
	s := settings{Loopback: testbed.LoopbackOnly}
	flag.StringVar(&s.Parts, "parts", "tasks,playwright,changes,swaps", "the parts to run")
	flag.StringVar(&s.Task, "task", "", "run only the tasks whose names match this pattern")
	flag.IntVar(&s.Seeds, "seeds", 3, "variants of each task")
	flag.IntVar(&s.Swaps, "swaps", 100, "runs with a button that changes its meaning")
	flag.BoolVar(&s.Verbose, "v", false, "print every call and reply")
	flag.Parse()
	if err := run(s); err != nil {
		fmt.Fprintln(os.Stderr, "agent:", err)
		os.Exit(1)
	}
}

func run(s settings) error {
	root, err := fixture.Root()
	if err != nil {
		return err
	}
	if s.Browser, err = browser.Find(""); err != nil {
		return err
	}
	if s.Scratch, err = os.MkdirTemp("", "underpaint-bench-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.Scratch) }()
	s.Program = filepath.Join(s.Scratch, "underpaint.exe") // Windows needs the extension, and no other system minds
	if _, err := output(root, "go", "build", "-o", s.Program, "./cmd/underpaint"); err != nil {
		return err
	}
	server, err := fixture.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	serveFacts(server)
	s.URL = server.URL
	found, err := measure(root, s)
	if err != nil {
		return err
	}
	return found.print(os.Stdout)
}

func measure(root string, s settings) (found results, err error) {
	argument, err := json.Marshal(s)
	if err != nil {
		return found, err
	}
	out, err := output(filepath.Join(root, "fixtures"), "node", filepath.Join(root, "bench", "agent", "run.mjs"), string(argument))
	if err != nil {
		return found, err
	}
	return found, json.Unmarshal(out, &found)
}

func output(dir, program string, args ...string) ([]byte, error) {
	command := exec.Command(program, args...)
	command.Dir, command.Stderr = dir, os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program, err)
	}
	return out, nil
}
