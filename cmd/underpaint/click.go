package main

import (
	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
)

func clickCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "click NAME",
		Short: "Click a 3D object, a text on a canvas, a control or a ref",
		Long: `Click one thing with real, guarded input, and print what changed.

NAME is a ref from an observation, a scene object's name or path, a text on a canvas, or else a
control's name. When several things match, nothing is clicked and they are listed.`,
		Example: "  underpaint click e7\n  underpaint click Q3 --url report.html\n  underpaint click robot/head",
		Args:    cobra.ExactArgs(1),
	}
	page := addPageFlags(cmd)
	batchOptions := addBatchFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := batchOptions()
		if err != nil {
			return err
		}
		return a.withPage(cmd.Context(), page, func(session *underpaint.Session) error {
			return a.outcome(session.Click(cmd.Context(), args[0], options))
		})
	}
	return cmd
}

// addBatchFlags adds the flags of the commands that act. The result gives their values.
func addBatchFlags(cmd *cobra.Command) func() (underpaint.BatchOptions, error) {
	when := cmd.Flags().String("observe", "end", "`when` to print what changed: at the end, after each step, or none")
	budget := addBudgetFlag(cmd)
	return func() (underpaint.BatchOptions, error) {
		tokens, err := budget()
		if err != nil {
			return underpaint.BatchOptions{}, err
		}
		options := underpaint.BatchOptions{Observe: *when, Tokens: tokens}
		return options, options.Validate()
	}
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
