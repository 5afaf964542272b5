package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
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
	addBudgetFlag(cmd, &options.Tokens)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			options.Ref = args[0]
		}
		if page.isList {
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

// addBudgetFlag adds --tokens, whose value it stores as the API takes it.
func addBudgetFlag(cmd *cobra.Command, tokens *int) {
	cmd.Flags().Var(budgetFlag{count(tokens, observe.DefaultTokens, 0)}, "tokens", "the observation's budget, at four characters a token; 0 for no limit")
}

type budgetFlag struct{ countFlag }

func (b budgetFlag) Set(text string) error {
	err := b.countFlag.Set(text)
	*b.value = cmp.Or(*b.value, -1)
	return err
}
