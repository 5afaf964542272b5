package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/server/resident"
)

func statusCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Print the state of the resident browsers",
		Long: `Print the state of a resident browser, and of any others that are running.

It starts no browser, waits for no other command, and does not keep a browser from idling.`,
		Args: cobra.NoArgs,
	}
	addSessionFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		session, named, err := chosenSession(cmd)
		if err != nil {
			return err
		}
		all, err := resident.All(cmd.Context())
		if err != nil {
			return err
		}
		own := session.Among(all)
		var lines []string
		if named || len(all) == 0 || own.State != lifecycle.Ended || own.Reason != "" {
			lines = append(lines, statusLine(own))
		}
		for _, other := range all {
			if !named && other.Name != own.Name {
				lines = append(lines, statusLine(other))
			}
		}
		return a.result(struct {
			resident.Status
			Sessions []resident.Status `json:"sessions"`
		}{own, all}, strings.Join(lines, "\n"))
	}
	return cmd
}

func statusLine(status resident.Status) string {
	line := fmt.Sprintf("session %s: %s", status.Name, status.State)
	if status.URL != "" {
		line += " at " + safetext.Quote(status.URL, 200)
	}
	if status.Busy != "" && status.State == lifecycle.Open {
		line += ", busy with " + status.Busy
	}
	for _, note := range []string{status.Reason, status.TabError} {
		if note != "" {
			line += "; " + safetext.Line(note)
		}
	}
	return line
}
