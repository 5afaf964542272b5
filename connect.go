package underpaint

import (
	"context"
	"errors"

	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

// connect gets the browser that the options describe, with its setting for downloads and its stored logins.
func connect(ctx context.Context, options Options) (b *browser.Browser, err error) {
	var state *browser.StorageState
	if options.StorageState != "" {
		if state, err = browser.ReadStorageState(options.StorageState); err != nil {
			return nil, err
		}
	}
	if b, err = reach(ctx, options); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, max(options.Timeout, page.DefaultTimeout), page.ErrUnresponsive)
	defer cancel()
	if b.Attached() {
		b.Downloads = browser.WatchDownloads(b.Conn)
	} else {
		b.Downloads, err = browser.ControlDownloads(ctx, b.Conn, options.Downloads, options.Timeout)
	}
	if err == nil && state != nil {
		err = b.Restore(ctx, state)
	}
	if err != nil {
		return nil, errors.Join(err, b.Close())
	}
	return b, nil
}

func reach(ctx context.Context, options Options) (*browser.Browser, error) {
	launch := browser.Options{Path: options.Browser, Headed: options.Headed, UserDataDir: options.UserDataDir, PixelRatio: options.PixelRatio}
	switch {
	case options.Grid != "":
		return browser.FromGrid(ctx, options.Grid, options.Header, launch, options.Timeout)
	case options.CDP != "":
		ctx, cancel := context.WithTimeout(ctx, options.Timeout)
		defer cancel()
		return browser.Attach(ctx, options.CDP, options.Header)
	}
	// A cold start can be slow, however short the waits for the page should be.
	ctx, cancel := context.WithTimeout(ctx, max(options.Timeout, 2*page.DefaultTimeout))
	defer cancel()
	return browser.Launch(ctx, launch)
}
