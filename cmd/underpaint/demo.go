package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/builtin/picture"
	"github.com/underpaint/underpaint/internal/session/request"
)

// A demo shows one thing that Underpaint does, with nothing to set up.
type demo struct {
	name, summary string
	run           func(ctx context.Context, a *app, f *demoFlags) error
}

// demos lists every demo, one to a line. The first is the default.
var demos = []demo{
	{"paint", "paint the built-in picture on the built-in board", paintDemo},
	{"chart", "read the data of the built-in charts; -o saves a picture of them", chartDemo},
}

type demoFlags struct {
	page *pageFlags
	// output is the file to save, resolved and checked, or "".
	output string
}

func demoCommand(a *app) *cobra.Command {
	var flags demoFlags
	var names []string
	long := "Run a demo. With no name, paint the built-in picture on the built-in board.\n\nDemos:"
	for _, d := range demos {
		names, long = append(names, d.name), long+fmt.Sprintf("\n  %-10s %s", d.name, d.summary)
	}
	cmd := &cobra.Command{
		Use:       "demo [NAME]",
		Short:     "Paint the built-in picture, or run another demo",
		Long:      long,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: names,
		RunE: func(cmd *cobra.Command, args []string) error {
			flags.output = a.path(flags.output)
			if err := cmp.Or(request.CheckPicture(flags.output), request.CheckOutputs(nil, flags.output)); err != nil {
				return err
			}
			for _, d := range demos {
				if len(args) == 0 || args[0] == d.name {
					return d.run(cmd.Context(), a, &flags)
				}
			}
			return fault.Input("there is no demo %s: choose from %s", safetext.Quote(args[0], 40), strings.Join(names, ", "))
		},
	}
	flags.page = addStandalonePageFlags(cmd)
	a.watching.register(cmd)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "", "save the demo's result to this `file` (default for paint: demo.png)")
	return cmd
}

func paintDemo(ctx context.Context, a *app, f *demoFlags) error {
	job := easel.Job{Subject: artist.Picture(picture.Lighthouse())}
	output := cmp.Or(f.output, a.path(a.freeName("demo")))
	if err := cmp.Or(request.CheckPicture(output), request.CheckOutputs(nil, output)); err != nil {
		return err
	}
	if f.page.options.URL == "" {
		return a.paintOnBoard(ctx, f.page, job, output)
	}
	return a.withPage(ctx, f.page, func(session *underpaint.Session) error {
		return a.paintAndSave(ctx, session, session.Paint, job, output)
	})
}
