package main

import (
	"context"
	"fmt"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/server/resident"
)

// A residentCall is a client's command line as the resident process runs it, with the browser that it may use.
type residentCall struct {
	resident.Command
	browser *lifecycle.Browser
}

func residentCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:    resident.ServeCommand,
		Short:  "Keep a browser for later commands; underpaint open starts this",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return resident.Serve(cmd.Context(), resident.Streams{Stdin: a.stdin, Stdout: a.stdout}, runForClient)
		},
	}
}

func runForClient(ctx context.Context, browser *lifecycle.Browser, command resident.Command, streams resident.Streams) int {
	a := &app{stdin: streams.Stdin, stdout: streams.Stdout, stderr: streams.Stderr, dir: command.Dir, resident: &residentCall{command, browser}}
	return a.run(ctx, command.Args)
}

// descriptorPath turns the name of one of the client's open files, such as /dev/stdin
// or what a shell's <(...) gives, into a name that this process can open.
func (g *residentCall) descriptorPath(name string) string {
	standard := map[string]string{"/dev/stdin": "0", "/dev/stdout": "1", "/dev/stderr": "2"}
	number, found := standard[name]
	for _, prefix := range []string{"/dev/fd/", "/proc/self/fd/"} {
		if !found {
			number, found = strings.CutPrefix(name, prefix)
		}
	}
	if !found || runtime.GOOS != "linux" {
		return name
	}
	return fmt.Sprintf("/proc/%d/fd/%s", g.PID, number)
}

// withResidentPage runs work on the resident browser's page, when the commands before it have finished.
func (a *app) withResidentPage(ctx context.Context, f *pageFlags, work func(*underpaint.Session) error) error {
	browser := a.resident.browser
	if err := sameBrowser(a.withAbsolutePaths(f.options), browser.Options()); err != nil {
		return err
	}
	if a.command.Annotations[concurrent] != "" {
		return browser.Share(ctx, work)
	}
	err := a.takeTurn(ctx, f, func(session *underpaint.Session) error {
		if size := f.options.Viewport; size.X > 0 {
			if err := session.Page().SetViewport(ctx, size.X, size.Y, 0); err != nil {
				return err
			}
		}
		return work(session)
	})
	if lifecycle.NeedsOpening(err) {
		return fmt.Errorf("%w; go on with underpaint open URL", err)
	}
	return err
}

func (a *app) takeTurn(ctx context.Context, f *pageFlags, work func(*underpaint.Session) error) error {
	turn := lifecycle.Turn{Name: a.command.Name()}
	if a.command.Flags().Changed("timeout") {
		turn.Timeout = f.options.Timeout
	}
	if busy := a.resident.browser.CachedStatus().Busy; busy != "" {
		a.logf("waiting for %s to finish", busy)
	}
	return a.resident.browser.Do(ctx, turn, work)
}

// sameBrowser refuses flags that ask for another browser than the one that is running.
func sameBrowser(asked, running underpaint.Options) error {
	var flag string
	switch {
	case asked.Headed && !running.Headed:
		flag = "--headed"
	case asked.CDP != "" && asked.CDP != running.CDP:
		flag = "--cdp"
	case asked.Grid != "" && asked.Grid != running.Grid:
		flag = "--grid"
	case asked.PixelRatio != 0 && asked.PixelRatio != running.PixelRatio:
		flag = "--pixel-ratio"
	case asked.StorageState != "" && asked.StorageState != running.StorageState:
		flag = "--storage-state"
	case asked.UserDataDir != "" && asked.UserDataDir != running.UserDataDir:
		flag = "--user-data-dir"
	case asked.Downloads != "" && asked.Downloads != running.Downloads:
		flag = "--downloads"
	case asked.Browser != "" && !strings.HasSuffix(running.Browser, strings.TrimLeft(asked.Browser, "./")):
		flag = "--browser"
	default:
		return nil
	}
	return fault.Input("%s does not fit the browser that this session has open: close that first, or name another with --session", flag)
}
