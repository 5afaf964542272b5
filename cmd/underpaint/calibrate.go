package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/session/request"
)

type calibrateArgs struct {
	page   *pageFlags
	app    appFlags
	output string
}

func calibrateCommand(a *app) *cobra.Command {
	var given calibrateArgs
	cmd := &cobra.Command{
		Use:   "calibrate",
		Short: "Find a drawing app's tools, measure its brush, and save them as a profile",
		Long: `Find a drawing app's canvas and tools, and measure its brush with a few test strokes, which
are undone or painted out. The profile is JSON that you can correct; paint --profile loads it.

With --profile, that file's tools are used and the brush is measured anew.
With --dry-run no input is sent, and the profile has the tools alone.`,
		Example: `  underpaint calibrate --url http://localhost:3000 -o app.json
  underpaint paint photo.jpg --url http://localhost:3000 --profile app.json`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return given.run(cmd.Context(), a) },
	}
	given.app.register(cmd)
	given.page = addPageFlags(cmd)
	cmd.Flags().StringVarP(&given.output, "output", "o", "", "save the profile to this `file` (default: print it)")
	return cmd
}

func (r *calibrateArgs) run(ctx context.Context, a *app) error {
	output := a.path(r.output)
	if err := request.CheckOutputs(nil, output); err != nil {
		return err
	}
	job := easel.Job{OnProgress: func(now easel.Progress) { a.logLines(now.Note) }}
	if err := r.app.apply(a, &job); err != nil {
		return err
	}
	return a.withPage(ctx, r.page, func(session *underpaint.Session) error {
		profile, err := session.Calibrate(ctx, job)
		if err != nil {
			return err
		}
		text, err := profile.MarshalJSON()
		if err == nil && output != "" {
			text, err = []byte("saved "+output), profile.Save(output)
		}
		if err != nil {
			return err
		}
		return a.result(profile, string(text))
	})
}
