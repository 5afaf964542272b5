package browser

import (
	"os"
	"strings"
)

// FlagsVariable names the environment variable that holds extra browser flags, separated by spaces.
const FlagsVariable = "UNDERPAINT_BROWSER_FLAGS"

// flags returns the command line. Site isolation stays on, as it is in the browsers that users attach to.
func flags(options Options, profile string, root bool) []string {
	args := []string{
		"--user-data-dir=" + profile,
		"--no-first-run", "--no-default-browser-check", "--no-startup-window",
		"--password-store=basic", "--use-mock-keychain", "--disable-extensions", "--disable-default-apps",
		"--disable-component-extensions-with-background-pages", "--disable-search-engine-choice-screen",
		// No traffic of the browser's own.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-domain-reliability", "--disable-client-side-phishing-detection", "--disable-breakpad",
		"--disable-field-trial-config", "--metrics-recording-only", "--no-pings",
		"--disable-features=Translate,OptimizationHints,MediaRouter,AutofillServerCommunication,NetworkTimeServiceQuerying," +
			"BackForwardCache,PaintHolding,SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
		// A covered window must take input at full speed.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-hang-monitor", "--disable-ipc-flooding-protection", "--allow-pre-commit-input",
		// Screenshots show the page's own colours, and WebGL works with no GPU.
		"--force-color-profile=srgb", "--enable-unsafe-swiftshader", "--disable-smooth-scrolling",
		"--disable-dev-shm-usage",
	}
	if !options.Headed {
		// Software canvases are read back, and so verified, much faster than emulated GPU ones.
		args = append(args, "--headless", "--disable-gpu", "--mute-audio")
	} else {
		args = append(args, "--ignore-gpu-blocklist", "--disable-accelerated-2d-canvas")
	}
	if root {
		args = append(args, "--no-sandbox")
	}
	return append(append(args, options.Flags...), splitFlags(os.Getenv(FlagsVariable))...)
}

// splitFlags splits before each "--", so that a flag's value may hold spaces.
func splitFlags(text string) []string {
	var args []string
	for _, word := range strings.Fields(text) {
		if len(args) == 0 || strings.HasPrefix(word, "--") {
			args = append(args, word)
		} else {
			args[len(args)-1] += " " + word
		}
	}
	return args
}
