package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/server/resident"
)

func closeCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "close",
		Short: "Close a resident browser",
		Long: `Close a resident browser, and stop any command that is using it.

A browser that was attached with --cdp stays open, with its tabs. With nothing to close, it exits with 0.`,
		Args: cobra.NoArgs,
	}
	addSessionFlag(cmd)
	all := cmd.Flags().Bool("all", false, "close every session")
	cmd.MarkFlagsMutuallyExclusive("all", "session")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		chosen, _, err := chosenSession(cmd)
		if err != nil {
			return err
		}
		sessions, lines := []resident.Session{chosen}, []string{"session " + chosen.Name + " is not open"}
		if *all {
			sessions, lines = resident.Sessions(), []string{"no session is open"}
		}
		closed := []string{}
		for _, session := range sessions {
			wasOpen, failure := session.Close(cmd.Context())
			if err = errors.Join(err, failure); wasOpen && failure == nil {
				lines = append(lines[:len(closed)], "closed session "+session.Name)
				closed = append(closed, session.Name)
			}
		}
		if err != nil {
			return err
		}
		return a.result(map[string]any{"closed": closed}, strings.Join(lines, "\n"))
	}
	return cmd
}
