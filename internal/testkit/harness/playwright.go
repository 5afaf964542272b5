package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// Project is a folder in which the npm package is installed, with a copy of its examples.
type Project string

// InstallPackage packs the npm package and installs it in an empty folder, with no network.
// Playwright and the examples' libraries are links to the pinned ones.
func InstallPackage(ctx context.Context, folder string) (Project, error) {
	root, err := fixture.Root()
	if err != nil {
		return "", err
	}
	binary, err := Build(ctx, folder)
	if err != nil {
		return "", err
	}
	install := exec.CommandContext(ctx, "sh", "-ec",
		`echo {} >package.json; npm install --offline --legacy-peer-deps --no-audit --no-fund --cache cache "$("$0")"`, filepath.Join(root, "scripts", "npm.sh"))
	install.Dir, install.Env = folder, append(os.Environ(), "BINARY="+binary, "DIST="+folder)
	if said, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot install the package: %w\n%s", err, said)
	}
	installed := filepath.Join(folder, "node_modules")
	for _, name := range []string{"@playwright", "chart.js", "konva", "three", "signature_pad"} {
		err = errors.Join(err, os.Symlink(filepath.Join(root, "fixtures", "node_modules", name), filepath.Join(installed, name)))
	}
	return Project(folder), errors.Join(err, os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(installed, "underpaint", "examples"))))
}

// TestRun is one run of one Playwright test.
type TestRun struct {
	Title, Project, Errors string
	Passed                 bool
	Steps                  []string
}

type suite struct {
	Suites []suite
	Specs  []struct {
		Title string
		Tests []struct {
			ProjectName string
			Results     []struct {
				Status string
				Errors []struct{ Message string }
				Steps  []struct{ Title string }
			}
		}
	}
	Errors []struct{ Message string }
}

// Test runs "playwright test" with some arguments. A test that fails is no error.
func (p Project) Test(ctx context.Context, args ...string) ([]TestRun, error) {
	path, err := browser.Find("")
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, "node", append([]string{"node_modules/@playwright/test/cli.js", "test", "--reporter", "json"}, args...)...)
	command.Dir, command.Stderr, command.Env = string(p), os.Stderr, append(os.Environ(), browser.PathVariable+"="+path)
	text, failure := command.Output()
	var report suite
	if err := json.Unmarshal(text, &report); err != nil || len(report.Errors) > 0 {
		return nil, errors.Join(failure, err, fmt.Errorf("the runner said %v", report.Errors))
	}
	return report.runs(), nil
}

func (s suite) runs() (runs []TestRun) {
	for _, inner := range s.Suites {
		runs = append(runs, inner.runs()...)
	}
	for _, spec := range s.Specs {
		for _, test := range spec.Tests {
			for _, result := range test.Results {
				run := TestRun{Title: spec.Title, Project: test.ProjectName, Passed: result.Status == "passed"}
				for _, e := range result.Errors {
					run.Errors = strings.TrimSpace(run.Errors + "\n" + e.Message)
				}
				for _, step := range result.Steps {
					run.Steps = append(run.Steps, step.Title)
				}
				runs = append(runs, run)
			}
		}
	}
	return runs
}
