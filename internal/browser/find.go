package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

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
	for _, candidate := range candidates(runtime.GOOS, os.Getenv) {
		if found, err := exec.LookPath(candidate); err == nil {
			return found, nil
		}
	}
	return "", fault.Environment("no Chrome, Chromium or Edge found; %s", installHint(runtime.GOOS))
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
