package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/server/resident"
	"github.com/underpaint/underpaint/internal/session/request"
)

func openCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "open URL",
		Short: "Open a page in a browser that outlives the command",
		Long: `Open a page in a resident browser, which is started if need be.

Commands that are given neither --url nor --cdp then use that page, until underpaint close.
With --cdp the page opens in a new tab of that browser; without a URL its current tab is used.`,
		Example: "  underpaint open http://localhost:3000\n  underpaint observe\n  underpaint click e7\n  underpaint close",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := addStandalonePageFlags(cmd)
	addSessionFlag(cmd)
	var config lifecycle.Config
	var limit int
	addIdleFlag(cmd, &config.Idle)
	cmd.Flags().Var(count(&limit, defaultMaxBrowsers, 1), "max-browsers", "keep at most `N` sessions open, by closing the one unused for longest")
	save := cmd.Flags().String("save", "", "from here on, save the session's steps to this `file` for replay")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) > 0 && flags.options.URL != "":
			return fault.Input("give the page once: as URL or with --url")
		case len(args) > 0:
			flags.options.URL = args[0]
		}
		if flags.options.URL == "" && flags.options.CDP == "" {
			return fault.Input("open needs a URL or a local file, or else --cdp")
		}
		if err := request.CheckOutputs(nil, a.path(*save)); err != nil {
			return err
		}
		if a.resident != nil {
			return a.visit(cmd.Context(), flags, a.path(*save))
		}
		config.Options = flags.options
		return a.openSession(cmd, config, limit)
	}
	return cmd
}

// openSession makes sure that the session's process is running, and has it run this same command line.
func (a *app) openSession(cmd *cobra.Command, config lifecycle.Config, limit int) error {
	ctx := cmd.Context()
	session, _, err := chosenSession(cmd)
	if err == nil {
		config.Options, err = a.blankStart(config.Options)
	}
	if err != nil {
		return err
	}
	start, err := session.Ensure(ctx, config, limit)
	for _, name := range start.Evicted {
		a.logf("closed session %s to stay within %s", name, plural(limit, "open browser"))
	}
	if err != nil {
		return err
	}
	err = a.forward(ctx, session)
	if errors.Is(err, resident.ErrNotOpen) {
		return fault.Environment("session %s was closed while it was opening", session.Name)
	}
	if err != nil && start.Fresh {
		// A browser that never showed its page is of use to no one.
		if _, err := session.Close(context.WithoutCancel(ctx)); err != nil {
			a.logf("warning: %v", err)
		}
	}
	return err
}

func (a *app) withAbsolutePaths(options underpaint.Options) underpaint.Options {
	for _, path := range []*string{&options.StorageState, &options.UserDataDir, &options.Downloads} {
		if absolute, err := filepath.Abs(a.path(*path)); *path != "" && err == nil {
			*path = absolute
		}
	}
	return options
}

// blankStart returns options that give a blank tab for the page, and that mean the same in any folder.
func (a *app) blankStart(options underpaint.Options) (_ underpaint.Options, err error) {
	if err := options.Validate(); err != nil {
		return options, err
	}
	options = a.withAbsolutePaths(options)
	if options.URL != "" {
		options.URL = "about:blank"
	}
	if options.CDP == "" && options.Grid == "" {
		if options.Browser, err = browser.Find(options.Browser); err == nil {
			options.Browser, err = filepath.Abs(options.Browser)
		}
	}
	return options, err
}

// visit is the part of open that runs in the resident process.
func (a *app) visit(ctx context.Context, f *pageFlags, save string) error {
	kept := a.resident.browser
	if err := sameBrowser(a.withAbsolutePaths(f.options), kept.Options()); err != nil {
		return err
	}
	return a.takeTurn(ctx, f, func(session *underpaint.Session) error {
		if save != "" {
			_ = session.Record(ctx, "") // an earlier recording ends before this page
		}
		if err := kept.Navigate(ctx, session, a.address(f.options.URL), f.options.Viewport); err != nil {
			return err
		}
		if save != "" {
			if err := session.Record(ctx, save); err != nil {
				return err
			}
		}
		status := resident.Describe(ctx, a.resident.Session, kept)
		status.Busy = ""
		return a.result(status, statusLine(status))
	})
}
