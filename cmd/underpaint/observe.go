package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/observe"
)

func observeCommand(a *app) *cobra.Command {
	var options underpaint.ObserveOptions
	cmd := &cobra.Command{
		Use:   "observe [REF]",
		Short: "Print a page's controls, text and canvases",
		Long: `Print a page's controls and text, and each canvas as text, a chart, a scene or changed regions.

In a browser from "underpaint open", the first observation of a page is whole and later ones list
only what changed. REF limits it to one element, such as a form or a canvas.
Text from the page is in double quotes, and what a canvas shows is on lines that start with "|".`,
		Example: "  underpaint observe --url report.html\n  underpaint observe --whole --tokens 3000",
		Args:    cobra.MaximumNArgs(1),
	}
	page := addPageFlags(cmd)
	cmd.Flags().BoolVar(&options.Whole, "whole", false, "print everything, not only what changed")
	list := addListFlags(cmd, page)
	budget := addBudgetFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Tokens, err = budget(); err != nil {
			return err
		}
		if len(args) > 0 {
			options.Ref = args[0]
		}
		if list.wanted() {
			return list.run(cmd.Context(), a, func(session *underpaint.Session) (any, error) {
				return session.Observe(cmd.Context(), options)
			})
		}
		return a.withPage(cmd.Context(), page, func(session *underpaint.Session) error {
			seen, err := session.Observe(cmd.Context(), options)
			if err != nil {
				return err
			}
			return a.result(seen, seen.Text)
		})
	}
	return cmd
}

// addBudgetFlag adds --tokens. The result gives its value as the API takes it.
func addBudgetFlag(cmd *cobra.Command) func() (int, error) {
	tokens := cmd.Flags().Int("tokens", observe.DefaultTokens, "the observation's budget, at four characters a token; 0 for no limit")
	return func() (int, error) {
		if *tokens < 0 {
			return 0, fault.Input("--tokens is %d; it must be positive, or 0 for no limit", *tokens)
		}
		return cmp.Or(*tokens, -1), nil
	}
}
