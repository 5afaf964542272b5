package main

import (
	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/server/bridge"
)

func bridgeCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use: "bridge TAB", Short: "Serve a tab to the Playwright package", Hidden: true, Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return bridge.Serve(cmd.Context(), args[0], a.stdin, a.stdout)
		},
	}
}
