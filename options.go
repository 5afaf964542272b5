package underpaint

import (
	"image"
	"io"
	"net/http"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/browser"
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

// maxDevicePixels is the longest side of a surface that Chromium draws.
const maxDevicePixels = 16384

// Options says which browser and page to open. The zero value is a blank tab in a new headless browser.
type Options struct {
	// URL is the page to open: a URL or a local file. With CDP it opens in a new tab.
	URL string
	// CDP attaches to a running browser at a port or an http, https, ws or wss address.
	// Without URL, that browser's current tab is used.
	CDP string
	// Grid takes the browser from the Selenium Grid 4 at this address, waiting in its queue. Close ends the Grid's session.
	Grid string
	// Header is sent with the requests to CDP or Grid.
	Header http.Header
	// Browser is the executable to launch; empty finds an installed Chrome, Chromium or Edge.
	Browser string
	// Headed shows the window of a launched browser.
	Headed bool
	// Viewport is the page's size in CSS pixels. The default is 1280x800 in
	// a launched browser; an attached one keeps its own size.
	Viewport image.Point
	// PixelRatio is device pixels to a CSS pixel, from 0.25 to 5. The default is the screen's, which is 1 when headless.
	PixelRatio float64
	// StorageState is a file of cookies and stored data, as Playwright saves one, that the browser starts with.
	// With CDP they go into a separate context, which ends with the session.
	StorageState string
	// UserDataDir is the profile folder of a launched browser. It is created if need be, and never removed.
	UserDataDir string
	// Downloads is the folder in which a launched browser saves downloads. Without it they are refused.
	// An attached browser keeps its user's setting.
	Downloads string
	// Timeout bounds each wait for the browser. The default is 30 seconds.
	Timeout time.Duration

	// Pipe and Tab take one tab, by its target id, of a browser that another driver runs. The pipe carries
	// the messages of --remote-debugging-pipe, and Close closes it. Only Timeout applies beside them.
	Pipe io.ReadWriteCloser
	Tab  string
}

var defaultViewport = image.Pt(1280, 800)

// Validate reports options that are out of range or do not go together. Open and Each call it.
func (o Options) Validate() error {
	size := o.Viewport
	switch {
	case size != image.Point{} && (min(size.X, size.Y) < 1 || max(size.X, size.Y) > MaxViewport):
		return fault.Input("the viewport is %dx%d; each side must be 1 to %d", size.X, size.Y, MaxViewport)
	case o.Timeout < 0:
		return fault.Input("the timeout must not be negative")
	case o.PixelRatio != 0 && !(o.PixelRatio >= 0.25 && o.PixelRatio <= 5):
		return fault.Input("the pixel ratio is %g; it must be 0.25 to 5", o.PixelRatio)
	case float64(max(size.X, size.Y))*o.PixelRatio > maxDevicePixels:
		return fault.Input("at a pixel ratio of %g, each side of the viewport must be at most %d", o.PixelRatio, int(maxDevicePixels/o.PixelRatio))
	case o.CDP != "" && (o.Browser != "" || o.Headed):
		return fault.Input("--cdp attaches to a running browser, so --browser and --headed do not apply")
	case o.CDP != "" && o.Grid != "":
		return fault.Input("--cdp and --grid each name a browser: give one of them")
	case o.Grid != "" && o.Browser != "":
		return fault.Input("a grid chooses its own browser, so --browser does not apply")
	case o.CDP+o.Grid != "" && o.UserDataDir+o.Downloads != "":
		return fault.Input("--user-data-dir and --downloads are for a browser launched here, not for --cdp or --grid")
	case o.Grid != "":
		_, err := browser.ParseGrid(o.Grid)
		return err
	case o.Downloads != "":
		return browser.CheckDownloadFolder(o.Downloads)
	}
	return nil
}
