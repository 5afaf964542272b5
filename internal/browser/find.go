package browser

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// PathVariable names the environment variable that chooses the browser when no path is given.
const PathVariable = "UNDERPAINT_BROWSER"

// Find returns the executable at path, or an installed Chrome, Chromium or Edge when path is empty.
// It never downloads one.
func Find(path string) (string, error) {
	if path == "" {
		path = os.Getenv(PathVariable)
	}
	if path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return "", fault.Environment("no browser at %s: it is missing or not executable; %s", path, installHint(runtime.GOOS))
		}
		return found, nil
	}
	// A snap comes last: it does not run in most containers, and Ubuntu leaves its stub where it is not installed.
	var snap string
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		switch found, err := exec.LookPath(candidate); {
		case err != nil:
		case isSnap(found):
			snap = cmp.Or(snap, found)
		default:
			return found, nil
		}
	}
	if snap != "" {
		return snap, nil
	}
	return "", fault.Environment("no Chrome, Chromium or Edge found; %s", installHint(runtime.GOOS))
}

var startsSnap = regexp.MustCompile(`^#!(?s:.*)(/snap/bin/|\bsnap (install|run)\b)`)

// isSnap reports whether an executable is a snap, or a script that starts one.
func isSnap(path string) bool {
	if target, _ := filepath.EvalSymlinks(path); filepath.Base(target) == "snap" || strings.HasPrefix(target, "/snap/") {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	start, _ := io.ReadAll(io.LimitReader(file, 16<<10))
	return startsSnap.Match(start)
}

func candidates(system string, env func(string) string) []string {
	names := []string{
		"chromium", "chromium-browser", "google-chrome-stable", "google-chrome", "chrome",
		"microsoft-edge-stable", "microsoft-edge", "msedge",
	}
	switch system {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			for _, home := range []string{"/", env("HOME")} {
				names = append(names, filepath.Join(home, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, app := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if folder := env(variable); folder != "" {
					names = append(names, folder+`\`+app)
				}
			}
		}
	default:
		names = append(names, "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge", "/snap/bin/chromium")
	}
	return names
}

func installHint(system string) string {
	command := "sudo apt-get install chromium"
	switch system {
	case "darwin":
		command = "brew install --cask google-chrome"
	case "windows":
		command = "winget install Google.Chrome"
	}
	return "install one (" + command + ") or name one with --browser PATH"
}
