package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/plain"
)

// listedSteps is the longest batch whose text lists the steps that held too.
const listedSteps = 20

func actCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "act FILE|-",
		Short: "Perform a JSON array of actions as guarded, trusted input",
		Long: `Perform a JSON array of actions as guarded, trusted input.

The batch ends at the first step that fails. Each step reports whether the page saw it,
and each stroke whether its ink appeared.`,
		Example: `  echo '[{"act":"stroke","selector":"canvas","path":[[10,10],[40,25]]}]' | underpaint act - --url pad.html`,
		Args:    cobra.ExactArgs(1),
	}
	flags := addPageFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		actions, err := executor.ReadActions(a.path(args[0]), a.stdin)
		if err != nil {
			return err
		}
		return a.withPage(cmd.Context(), flags, func(session *underpaint.Session) error {
			report, failure := session.Act(cmd.Context(), actions...)
			if err := a.result(report, actText(actions, report)); err != nil {
				return err
			}
			return failure
		})
	}
	return cmd
}

func actText(actions []executor.Action, report executor.Report) string {
	var text strings.Builder
	for i, step := range report.Steps {
		if len(actions) <= listedSteps || step.Error != "" {
			line := fmt.Sprintf("%d %s: %s %s %s %s", i+1, actions[i].Act, step.Dispatch, step.Verdict, step.Error, step.Note)
			text.WriteString(plain.Line(line) + "\n")
		}
	}
	fmt.Fprintf(&text, "Completed %d of %s in %.2f s\n", report.Completed, plural(len(actions), "step"), report.Seconds)
	return text.String()
}
