package main

import (
	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
)

func clickCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "click NAME",
		Short: "Click an object or a text on a canvas, a control or a ref",
		Long: `Click one thing with real, guarded input, and print what changed.

NAME is a ref from an observation, a canvas object's name or path, a text on a canvas, or else a
control's name. When several things match, nothing is clicked and they are listed.`,
		Example: "  underpaint click e7\n  underpaint click Q3 --url report.html\n  underpaint click robot/head",
		Args:    cobra.ExactArgs(1),
	}
	page := addPageFlags(cmd)
	options := addBatchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := options.Validate(); err != nil {
			return err
		}
		return a.withPage(cmd.Context(), page, func(session *underpaint.Session) error {
			return a.outcome(session.Click(cmd.Context(), args[0], *options))
		})
	}
	return cmd
}

// addBatchFlags adds the flags of the commands that act.
func addBatchFlags(cmd *cobra.Command) *underpaint.BatchOptions {
	options := &underpaint.BatchOptions{}
	cmd.Flags().StringVar(&options.Observe, "observe", "end", "`when` to print what changed: at the end, after each step, or none")
	addBudgetFlag(cmd, &options.Tokens)
	return options
}

// outcome prints what a batch did, also when it stopped early, and passes on its error.
func (a *app) outcome(outcome underpaint.Outcome, failure error) error {
	if outcome.Text == "" {
		return failure
	}
	if err := a.result(outcome, outcome.Text); err != nil {
		return err
	}
	return failure
}
