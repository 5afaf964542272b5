#!/bin/sh
# Installs each of browser, fonts, compiler and node that is named and that this machine lacks.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }

has_browser() {
	# Underpaint itself explains a variable that names no browser.
	[ -n "${UNDERPAINT_BROWSER:-}" ] && return
	for name in chromium chromium-browser google-chrome-stable google-chrome chrome \
		microsoft-edge-stable microsoft-edge msedge \
		/opt/google/chrome/chrome /opt/microsoft/msedge/msedge /snap/bin/chromium; do
		# Ubuntu's stub is on the path even when the snap behind it is missing.
		has "$name" && "$name" --version >/dev/null 2>&1 && return
	done
	for app in "Google Chrome" Chromium "Microsoft Edge"; do
		[ -d "/Applications/$app.app" ] || [ -d "${HOME:-}/Applications/$app.app" ] && return
	done
	# Windows comes with Edge.
	[ "${OS:-}" = Windows_NT ]
}

has_fonts() {
	[ "$(uname -s)" != Linux ] || { has fc-list && fc-list | grep -q Liberation; }
}

# The race detector needs cgo.
has_compiler() { has "$(go env CC | cut -d ' ' -f 1)"; }

has_node() { has node && has npm; }

for need in "$@"; do
	"has_$need" && continue
	"$(dirname "$0")/install-package.sh" "$need"
	"has_$need" && continue
	echo "the $need package was installed but does not work" >&2
	if [ "$need" = browser ]; then
		echo "install Chrome, Chromium or Edge yourself, or set UNDERPAINT_BROWSER to its path" >&2
	fi
	exit 3
done
