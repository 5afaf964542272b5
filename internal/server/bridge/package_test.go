package bridge_test

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/harness"
	"github.com/underpaint/underpaint/internal/testkit/remote"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// TestPackage installs the tarball in an empty project, and runs the examples and testdata there with Playwright's runner.
func TestPackage(t *testing.T) {
	testbed.NeedBrowser(t)
	project, err := harness.InstallPackage(t.Context(), t.TempDir())
	testbed.Must(t, err)
	testbed.Must(t, os.CopyFS(filepath.Join(string(project), "tests"), os.DirFS("testdata")))
	t.Setenv("FIXTURES", testbed.Server(t).URL)
	tests, err := project.Test(t.Context(), "--config", "tests", "--workers", "2")
	testbed.Must(t, err)
	for _, test := range tests {
		switch {
		case test.Project == "firefox":
			if !strings.Contains(test.Errors, "needs Chromium, Chrome or Edge, and this project runs firefox") {
				t.Errorf("on Firefox: %s", test.Errors)
			}
		case !test.Passed:
			t.Errorf("%s: %s", test.Title, test.Errors)
		case strings.Contains(test.Title, "first hook") && !slices.Contains(test.Steps, `Click canvas.getByText("Load")`):
			t.Errorf("the steps are %q", test.Steps)
		}
	}
	if len(tests) != 13 {
		t.Errorf("%d tests ran", len(tests))
	}
	if left, _ := remote.Processes(string(project)); left > 0 && runtime.GOOS == "linux" {
		t.Errorf("%d processes are left", left)
	}
}
