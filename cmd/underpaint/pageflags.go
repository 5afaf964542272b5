package main

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/page"
)

// pageFlags are the flags of every command that uses a page.
type pageFlags struct {
	// options has the last of urls and of endpoints. Its Header is filled in when the command starts.
	options         underpaint.Options
	urls, endpoints []string
	headers         []string
	// isList says that the user asked for a list of pages, of a command that takes one.
	isList bool
}

// addPageFlags adds the flags of a command that uses the resident browser when it is given no page.
func addPageFlags(cmd *cobra.Command) *pageFlags {
	addSessionFlag(cmd)
	annotate(cmd, usesResident)
	return addStandalonePageFlags(cmd)
}

// addStandalonePageFlags adds the flags of a command that never uses the resident browser.
func addStandalonePageFlags(cmd *cobra.Command) *pageFlags {
	f := &pageFlags{options: underpaint.Options{Timeout: page.DefaultTimeout}}
	flags := cmd.Flags()
	flags.Var(repeatedFlag{&f.options.URL, &f.urls}, "url", "the page to open: a `URL` or a local file")
	flags.Var(repeatedFlag{&f.options.CDP, &f.endpoints}, "cdp", "attach to a running browser at this port, http or ws `address`")
	flags.StringArrayVar(&f.headers, "cdp-header", nil, "send this `'Name: value'` with --cdp or --grid, besides each line of $"+headersVariable)
	flags.StringVar(&f.options.Grid, "grid", "", "take the browser from the Selenium Grid at this `URL`")
	flags.StringVar(&f.options.Browser, "browser", "", "launch the browser at this `PATH`")
	flags.BoolVar(&f.options.Headed, "headed", false, "show the browser's window")
	flags.Var((*sizeFlag)(&f.options.Viewport), "viewport", "the page's size in CSS pixels (default 1280x800)")
	flags.Float64Var(&f.options.PixelRatio, "pixel-ratio", 0, "give the page `N` device pixels to a CSS pixel")
	flags.StringVar(&f.options.StorageState, "storage-state", "", "start logged in, from this `FILE` in Playwright's format")
	flags.StringVar(&f.options.UserDataDir, "user-data-dir", "", "launch the browser with the profile in this `DIR`, which is kept")
	flags.StringVar(&f.options.Downloads, "downloads", "", "save downloads in this `DIR`; without it they are refused")
	flags.Var(durationFlag{Duration: &f.options.Timeout}, "timeout", "the longest to wait for the browser at any one point")
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		f.isList = flagText(cmd, "urls") != "" || cmd.Flags().Lookup("urls") != nil && (len(f.urls) > 1 || cmd.Flags().Changed("jobs") && len(f.urls) == 1)
		if !f.isList && (len(f.urls) > 1 || len(f.endpoints) > 1) {
			return fault.Input("this command uses one page, so give --url and --cdp once at most")
		}
		if flags.Changed("pixel-ratio") && f.options.PixelRatio == 0 {
			return fault.Input("the pixel ratio is 0; it must be 0.25 to 5")
		}
		f.options.Header, err = cdpHeader(f.headers, f.options.CDP+f.options.Grid != "")
		return err
	}
	return f
}

// named reports whether there is a page to use: one that the user named, or the resident browser's.
func (f *pageFlags) named(a *app) bool {
	return f.options.URL != "" || f.options.CDP != "" || a.resident != nil
}

// withPage runs work on the page that the user named, or else on the resident browser's.
func (a *app) withPage(ctx context.Context, f *pageFlags, work func(*underpaint.Session) error) error {
	switch {
	case a.resident != nil:
		return a.withResidentPage(ctx, f, work)
	case !f.named(a):
		return fault.Input("no page: name one with --url, attach to a browser with --cdp, or start one with underpaint open URL")
	}
	return withOwnPage(ctx, f, a.address(f.options.URL), image.Point{}, work)
}

// address resolves a page's name in the command's folder. A name that means nothing is left for the session to refuse.
func (a *app) address(name string) string {
	url, _ := request.URL(name, func(file string) (string, error) { return a.path(file), nil })
	return cmp.Or(url, name)
}

// withOwnPage runs work on a page in a session that ends with it, in a viewport of the given size unless the user gave one.
func withOwnPage(ctx context.Context, f *pageFlags, url string, size image.Point, work func(*underpaint.Session) error) (err error) {
	options := f.options
	options.URL, options.Viewport = url, cmp.Or(options.Viewport, size)
	session, err := underpaint.Open(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	return work(session)
}
