package browser

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// FlagsVariable names the environment variable that holds extra browser flags, separated by spaces.
const FlagsVariable = "UNDERPAINT_BROWSER_FLAGS"

// withMouse makes the media queries hover and pointer answer as on a desktop. A browser with no window finds no mouse.
const withMouse = "--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"

// flags returns the flags that make a browser fit to drive, wherever it runs. Site isolation stays on, as it is in the browsers that users attach to.
func flags(options Options, root bool) []string {
	args := []string{
		"--no-first-run", "--no-default-browser-check", "--disable-extensions", "--disable-default-apps",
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
		args = append(args, "--headless", "--disable-gpu", "--mute-audio", withMouse)
	} else {
		args = append(args, "--ignore-gpu-blocklist", "--disable-accelerated-2d-canvas")
	}
	if options.PixelRatio != 0 {
		// Emulation alone leaves the device-pixel sizes of ResizeObserver, by which apps size canvases, at the screen's ratio.
		args = append(args, fmt.Sprint("--force-device-scale-factor=", options.PixelRatio))
	}
	if root {
		args = append(args, "--no-sandbox")
	}
	return mergeLists(slices.Concat(args, options.Flags, splitFlags(os.Getenv(FlagsVariable))))
}

// localFlags returns the command line of a browser that we start ourselves.
func localFlags(options Options, profile, system string, root bool) []string {
	args := []string{"--user-data-dir=" + profile, "--no-startup-window"}
	if options.UserDataDir == "" {
		// A user's own cookies are encrypted with the system's key, and a browser without it discards them.
		args = append(args, "--password-store=basic", "--use-mock-keychain")
	}
	if system == "windows" {
		// Chrome relaunches itself when elevated, and Edge under a compatibility layer, which loses the pipes.
		args = append(args, "--do-not-de-elevate", "--edge-skip-compat-layer-relaunch")
	}
	return append(args, flags(options, root)...)
}

// mergeLists joins the repeats of each flag that holds a list, as Chromium reads only the last. A feature that is enabled is not disabled.
func mergeLists(args []string) []string {
	const enable, disable, settings = "--enable-features", "--disable-features", "--blink-settings"
	names, lists := []string{enable, disable, settings}, map[string][]string{}
	args = slices.DeleteFunc(args, func(arg string) bool {
		name, list, _ := strings.Cut(arg, "=")
		lists[name] = append(lists[name], strings.FieldsFunc(list, func(r rune) bool { return r == ',' })...)
		return slices.Contains(names, name)
	})
	lists[disable] = slices.DeleteFunc(lists[disable], func(feature string) bool { return slices.Contains(lists[enable], feature) })
	for _, name := range names {
		if len(lists[name]) > 0 {
			args = append(args, name+"="+strings.Join(lists[name], ","))
		}
	}
	return args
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
