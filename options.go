package underpaint

import (
	"image"
	"net/http"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/request"
)

// Errors match one of these with errors.Is. One that matches neither means that the work ran and did not hold.
var (
	// ErrInput marks bad usage or bad input.
	ErrInput = fault.ErrInput
	// ErrEnvironment marks a failure of the browser or the machine.
	ErrEnvironment = fault.ErrEnvironment
)

// MaxViewport is the longest side that a viewport may have, in CSS pixels.
const MaxViewport = request.MaxViewport

// Options says which browser and page to open. The zero value is a blank tab in a new headless browser.
type Options struct {
	// URL is the page to open: a URL or a local file. With CDP it opens in a new tab.
	URL string
	// CDP attaches to a running browser at a port or an http, https, ws or wss address.
	// Without URL, that browser's current tab is used.
	CDP string
	// Header is sent with the requests to CDP.
	Header http.Header
	// Browser is the executable to launch; empty finds an installed Chrome, Chromium or Edge.
	Browser string
	// Headed shows the window of a launched browser.
	Headed bool
	// Viewport is the page's size in CSS pixels. The default is 1280x800 in
	// a launched browser; an attached one keeps its own size.
	Viewport image.Point
	// Timeout bounds each wait for the browser. The default is 30 seconds.
	Timeout time.Duration
}

var defaultViewport = image.Pt(1280, 800)

func (o Options) validate() error {
	size := o.Viewport
	switch {
	case size != image.Point{} && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxViewport):
		return fault.Input("the viewport is %dx%d; each side must be 1 to %d", size.X, size.Y, MaxViewport)
	case o.Timeout < 0:
		return fault.Input("the timeout must not be negative")
	case o.CDP != "" && (o.Browser != "" || o.Headed):
		return fault.Input("--cdp attaches to a running browser, so --browser and --headed do not apply")
	}
	return nil
}
