package main

import (
	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/session/request"
)

// watchFlags are the live view's flags on commands that paint or do a task.
type watchFlags struct {
	watch, paused bool
}

func (f *watchFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.watch, "watch", false, "serve a live view on loopback, with pause, resume and stop, and print its address")
	cmd.Flags().BoolVar(&f.paused, "paused", false, "like --watch, but wait for Resume in the view before starting")
}

// open serves the live view if it was asked for, and returns what ends it.
func (f *watchFlags) open(a *app, session *underpaint.Session) (end func(), err error) {
	if !f.watch && !f.paused {
		return func() {}, nil
	}
	view, err := session.Watch(underpaint.WatchOptions{Paused: f.paused})
	if err != nil {
		return nil, err
	}
	a.logf("live view: %s", view.URL)
	return view.Close, nil
}

func watchCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "watch",
		Short: "Serve a live view of a page, to follow a painting or use the page by hand",
		Long: `Serve a live view of a page on loopback, and print its address. It runs until Ctrl-C.

With a browser from "underpaint open" it runs beside other commands, and can pause, resume
or stop a painting. Pointing at a drawing app's surface and tools in it makes a profile for
paint --profile. The address holds a token: whoever has it can use the page.`,
		Example:     "  underpaint open http://localhost:3000\n  underpaint watch",
		Args:        cobra.NoArgs,
		Annotations: map[string]string{concurrent: "true"},
	}
	flags := addPageFlags(cmd)
	output := cmd.Flags().StringP("output", "o", "", "save a profile that you make by pointing to this `file` (default: a download)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := request.CheckOutputs(nil, a.path(*output)); err != nil {
			return err
		}
		return a.withPage(cmd.Context(), flags, func(session *underpaint.Session) error {
			view, err := session.Watch(underpaint.WatchOptions{Profile: a.path(*output)})
			if err != nil {
				return err
			}
			defer view.Close()
			if err := a.result(map[string]string{"url": view.URL}, view.URL); err != nil {
				return err
			}
			select {
			case <-view.Done():
				a.logf("the view has ended")
			case <-cmd.Context().Done():
			}
			return nil
		})
	}
	return cmd
}
