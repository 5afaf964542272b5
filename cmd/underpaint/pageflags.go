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
	flags.StringArrayVar(&f.headers, "cdp-header", nil, "send this `'Name: value'` with --cdp, besides each line of $"+headersVariable)
	flags.StringVar(&f.options.Browser, "browser", "", "launch the browser at this `PATH`")
	flags.BoolVar(&f.options.Headed, "headed", false, "show the browser's window")
	flags.Var((*sizeFlag)(&f.options.Viewport), "viewport", "the page's size in CSS pixels (default 1280x800)")
	flags.Var((*durationFlag)(&f.options.Timeout), "timeout", "the longest to wait for the browser at any one point")
	cmd.PreRunE = func(*cobra.Command, []string) (err error) {
		f.options.Header, err = cdpHeader(f.headers, f.options.CDP != "")
		return err
	}
	return f
}

// single refuses flags that name more than one page or browser.
func (f *pageFlags) single() error {
	if len(f.urls) > 1 || len(f.endpoints) > 1 {
		return fault.Input("this command uses one page, so give --url and --cdp once at most")
	}
	return nil
}

// named reports whether there is a page to use: one that the user named, or the resident browser's.
func (f *pageFlags) named(a *app) bool {
	return f.options.URL != "" || f.options.CDP != "" || a.resident != nil
}

// withPage runs work on the page that the user named, or else on the resident browser's.
func (a *app) withPage(ctx context.Context, f *pageFlags, work func(*underpaint.Session) error) error {
	switch err := f.single(); {
	case err != nil:
		return err
	case a.resident != nil:
		return a.withResidentPage(ctx, f, work)
	case !f.named(a):
		return fault.Input("no page: name one with --url, attach to a browser with --cdp, or start one with underpaint open URL")
	}
	options := f.options
	options.URL = a.address(options.URL)
	return withSession(ctx, options, work)
}

// address resolves a page's name in the command's folder. A name that means nothing is left for the session to refuse.
func (a *app) address(name string) string {
	url, _ := request.URL(name, func(file string) (string, error) { return a.path(file), nil })
	return cmp.Or(url, name)
}

// withOwnPage runs work on a page that the command serves itself, in a viewport of the given size unless the user gave one.
func (a *app) withOwnPage(ctx context.Context, f *pageFlags, url string, size image.Point, work func(*underpaint.Session) error) error {
	if err := f.single(); err != nil {
		return err
	}
	options := f.options
	options.URL = url
	if options.Viewport == (image.Point{}) {
		options.Viewport = size
	}
	return withSession(ctx, options, work)
}

func withSession(ctx context.Context, options underpaint.Options, work func(*underpaint.Session) error) (err error) {
	session, err := underpaint.Open(ctx, options)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	return work(session)
}
