package browser

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/base/fault"
)

func TestTheSandboxIsOffOnlyForRoot(t *testing.T) {
	for _, root := range []bool{false, true} {
		if args := flags(Options{}, root); slices.Contains(args, "--no-sandbox") != root {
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
	live, liveErr := newProfile(os.TempDir())
	dead, deadErr := newProfile(os.TempDir())
	foreign := filepath.Join(os.TempDir(), profilePrefix+"1")
	if err := errors.Join(liveErr, deadErr, dead.lock.Close(), os.Mkdir(foreign, 0o700)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = live.remove() }()
	removeStaleProfiles(os.TempDir())
	for path, stays := range map[string]bool{live.path: true, foreign: true, dead.path: false} {
		if _, err := os.Stat(path); (err == nil) != stays {
			t.Errorf("%s: should stay: %v, but %v", path, stays, err)
		}
	}
}

func TestTheSocketOfABrowserThatWasKilledAsItQuitIsRemoved(t *testing.T) {
	parent := t.TempDir()
	p, err := newProfile(parent)
	if err != nil {
		t.Fatal(err)
	}
	socket, link := filepath.Join(parent, "sockets", socketName), filepath.Join(p.path, socketName)
	if err := errors.Join(os.Mkdir(filepath.Dir(socket), 0o700), os.WriteFile(socket, nil, 0o600), os.Symlink(socket, link)); err != nil {
		t.Fatal(err)
	}
	p.noteSocket()
	err = errors.Join(os.Remove(link), p.remove())
	if left, _ := os.ReadDir(parent); err != nil || len(left) > 0 {
		t.Errorf("left %v, with the error %v", left, err)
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

func TestListsOfFlagsAreMerged(t *testing.T) {
	t.Setenv(FlagsVariable, "--disable-features=Theirs --enable-features=BackForwardCache --blink-settings=imagesEnabled=false")
	line := strings.Join(localFlags(Options{}, "profile", "windows", false), " ")
	for text, want := range map[string]int{
		"--disable-features=": 1, "Translate,": 1, ",Theirs": 1, "BackForwardCache": 1, "--blink-settings=primaryHoverType": 1, ",imagesEnabled=false": 1, "--do-not-de-elevate": 1,
	} {
		if strings.Count(line, text) != want {
			t.Errorf("%s is not in the flags once: %s", text, line)
		}
	}
	if own := localFlags(Options{UserDataDir: "own"}, "own", "darwin", false); slices.Contains(own, "--use-mock-keychain") {
		t.Errorf("a user's profile would lose its key: %v", own)
	}
}

func script(t *testing.T, path, body string) string {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the script stands for a Linux browser")
	}
	if err := os.WriteFile(path, []byte("#!/bin/sh\n"+body), 0o700); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASnapIsTheLastResort(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PATH", folder)
	t.Setenv(PathVariable, "")
	script(t, filepath.Join(folder, "chromium-browser"), `exec /snap/bin/chromium "$@"`)
	chrome := script(t, filepath.Join(folder, "google-chrome"), "")
	if found, err := Find(""); found != chrome {
		t.Errorf("found %s, %v", found, err)
	}
}

func TestAFailedStartSaysWhy(t *testing.T) {
	const trace = "\n#0 0x55 base::debug::CollectStackTrace()\n  r8: 0000000000000000  r9: 0000000000000000\n[end of stack trace]"
	for log, want := range map[string]string{
		"chrome: error while loading shared libraries: libnss3.so: cannot open shared object file":  "needs the library libnss3.so",
		"[1:1:0101/0:FATAL:zygote_host_impl_linux.cc:128] No usable sandbox! If you are" + trace:    "--no-sandbox",
		"Command /usr/bin/chromium-browser requires the chromium snap to be installed.":             "it is a snap",
		"[1:1:0101/0:FATAL:gpu.cc:1] The real cause.\n[2:2:0101/0:ERROR:x.cc:2] An effect." + trace: ": The real cause.;",
		"The cause.\n[1:1:0101/0:ERROR:dbus/bus.cc:408] Failed to connect to the bus":               ": The cause.;",
		"": "exit status 7",
	} {
		path := script(t, filepath.Join(t.TempDir(), "browser"), "echo '"+log+"' >&2; exit 7")
		if _, err := Launch(t.Context(), Options{Path: path}); !errors.Is(err, fault.ErrEnvironment) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
