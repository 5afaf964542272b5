package main

import (
	"context"
	"errors"
	"image"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/fault"
	"github.com/underpaint/underpaint/page"
)

// pageFlags are the flags of every command that uses a page.
type pageFlags struct {
	options underpaint.Options
}

func addPageFlags(cmd *cobra.Command) *pageFlags {
	f := &pageFlags{underpaint.Options{Timeout: page.DefaultTimeout}}
	flags := cmd.Flags()
	flags.StringVar(&f.options.URL, "url", "", "the page to open: a `URL` or a local file")
	flags.StringVar(&f.options.CDP, "cdp", "", "attach to a running browser at this port, http or ws `address`")
	flags.StringVar(&f.options.Browser, "browser", "", "launch the browser at this `PATH`")
	flags.BoolVar(&f.options.Headed, "headed", false, "show the browser's window")
	flags.Var((*sizeFlag)(&f.options.Viewport), "viewport", "the page's size in CSS pixels (default 1280x800)")
	flags.Var((*durationFlag)(&f.options.Timeout), "timeout", "the longest to wait for the browser at any one point")
	return f
}

// named reports whether the user said which page to use.
func (f *pageFlags) named(*app) bool { return f.options.URL != "" || f.options.CDP != "" }

// withPage runs work on the page that the user named.
func (a *app) withPage(ctx context.Context, f *pageFlags, work func(*underpaint.Session) error) error {
	if !f.named(a) {
		return fault.Input("no page: name one with --url, or attach to a browser with --cdp")
	}
	options := f.options
	if local := a.path(options.URL); local != options.URL {
		if _, err := os.Stat(local); err == nil {
			options.URL = local
		}
	}
	return withSession(ctx, options, work)
}

// withOwnPage runs work on a page that the command serves itself, in a viewport of at least the given size.
func (a *app) withOwnPage(ctx context.Context, f *pageFlags, url string, size image.Point, work func(*underpaint.Session) error) error {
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

// A durationFlag is a positive duration such as 90s or 2m. A bare number is seconds.
type durationFlag time.Duration

func (d *durationFlag) Type() string { return "duration" }

func (d *durationFlag) String() string { return time.Duration(*d).String() }

func (d *durationFlag) Set(text string) error {
	text = strings.TrimSpace(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value <= 0 {
		return errors.New("it must be a positive time, such as 30s or 2m")
	}
	*d = durationFlag(value)
	return nil
}
