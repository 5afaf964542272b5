package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/server/doctor"
)

func doctorCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the browser, WebGL and input",
		Args:  cobra.NoArgs,
	}
	flags := addStandalonePageFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		checks, err := doctor.Run(cmd.Context(), flags.options)
		if errors.Is(err, underpaint.ErrInput) || cmd.Context().Err() != nil {
			return err
		}
		var text strings.Builder
		for _, check := range checks {
			mark := "ok"
			if !check.OK {
				mark = "FAIL"
				if err == nil {
					err = fault.Environment("%s: %s", check.Name, check.Detail)
				}
			}
			fmt.Fprintf(&text, "%-5s%-9s%s\n", mark, check.Name, safetext.Line(check.Detail))
		}
		return errors.Join(a.result(map[string]any{"ok": err == nil, "checks": checks}, text.String()), err)
	}
	return cmd
}
