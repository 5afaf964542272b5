package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/executor"
)

func actCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "act FILE|-",
		Short: "Perform a JSON array of actions as guarded, trusted input",
		Long: `Perform a JSON array of actions as guarded, trusted input, and print what changed.

The actions are click, hover, drag, release, scroll, pinch, stroke, press, type, fill, select,
select_text, upload, goto, reload, wait, expect, dialog, follow and screenshot. Each names its target with
"ref" or "selector"; a pointer action may use "object", "text" or the point "at" instead, and a
"pointer" of pen or touch.

The batch ends at the first step that fails. Each step reports whether the page saw it,
and each stroke whether its ink appeared.`,
		Example: `  echo '[{"act":"stroke","selector":"canvas","path":[[10,10],[40,25]]}]' | underpaint act - --url pad.html
  echo '[{"act":"fill","ref":"e2","text":"Ada"},{"act":"click","text":"Send"}]' | underpaint act -`,
		Args: cobra.ExactArgs(1),
	}
	flags := addPageFlags(cmd)
	options := addBatchFlags(cmd)
	cmd.Flags().Var(count(&options.Images, 3, 1), "images", "the most pictures that screenshot steps may save")
	output := cmd.Flags().StringP("output", "o", "screenshot.jpg", "the `JPEG` file of the first screenshot step; later ones are numbered")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := options.Validate(); err != nil {
			return err
		}
		actions, err := executor.ReadActions(a.path(args[0]), a.stdin)
		if err != nil {
			return err
		}
		for i, action := range actions {
			actions[i].Files = a.paths(action.Files)
		}
		if slices.ContainsFunc(actions, func(action executor.Action) bool { return action.Act == "screenshot" }) {
			if err := a.checkJPEGFile(*output); err != nil {
				return err
			}
		}
		// Verdicts say all there is to say of strokes alone, on a page that no later command will look at.
		onlyStrokes := !slices.ContainsFunc(actions, func(action executor.Action) bool { return !action.Traits().Draws })
		if onlyStrokes && !cmd.Flags().Changed("observe") && (flags.options.URL != "" || flags.options.CDP != "") {
			options.Observe = "none"
		}
		return a.withPage(cmd.Context(), flags, func(session *underpaint.Session) error {
			outcome, failure := session.Batch(cmd.Context(), actions, *options)
			if err := a.saveImages(&outcome, *output); failure == nil {
				failure = err
			}
			return a.outcome(outcome, failure)
		})
	}
	return cmd
}
