package browser

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func TestTheSandboxIsOffOnlyForRoot(t *testing.T) {
	for _, root := range []bool{false, true} {
		if args := flags(Options{}, "profile", root); slices.Contains(args, "--no-sandbox") != root {
			t.Errorf("root: %v, flags: %v", root, args)
		}
	}
}

func TestEachSystemsUsualPlacesAreTried(t *testing.T) {
	env := func(name string) string { return "<" + name + ">" }
	for system, want := range map[string]string{
		"linux":   "microsoft-edge",
		"darwin":  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"windows": `<ProgramFiles(x86)>\Microsoft\Edge\Application\msedge.exe`,
	} {
		if !slices.Contains(candidates(system, env), want) {
			t.Errorf("%s does not try %s", system, want)
		}
	}
}

func TestAProgramThatIsNoBrowserLeavesNothing(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	_, err := Launch(t.Context(), Options{Path: "false"})
	if left, _ := os.ReadDir(temp); !errors.Is(err, fault.ErrEnvironment) || !strings.Contains(err.Error(), "did not start as a browser") || len(left) > 0 {
		t.Errorf("%v, and %d files are left", err, len(left))
	}
}

func TestCleanUpSparesLiveAndForeignProfiles(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	live, liveErr := newProfile()
	dead, deadErr := newProfile()
	foreign := filepath.Join(os.TempDir(), profilePrefix+"1")
	if err := errors.Join(liveErr, deadErr, dead.lock.Close(), os.Mkdir(foreign, 0o700)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = live.remove() }()
	removeStaleProfiles()
	for path, stays := range map[string]bool{live.path: true, foreign: true, dead.path: false} {
		if _, err := os.Stat(path); (err == nil) != stays {
			t.Errorf("%s: should stay: %v, but %v", path, stays, err)
		}
	}
}

func TestEndpoints(t *testing.T) {
	for address, want := range map[string]string{
		"9222": "http://127.0.0.1:9222", "grid:4444": "http://grid:4444", "wss://grid/a?b=c": "wss://grid/a?b=c", "grid": "", "ftp://grid": "", "99999": "",
	} {
		endpoint, err := parseEndpoint(address)
		if (want == "") != errors.Is(err, fault.ErrInput) || (err == nil && endpoint.String() != want) {
			t.Errorf("%s: %v, %v", address, endpoint, err)
		}
	}
}
