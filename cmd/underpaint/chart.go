package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/tap/chart"
)

func chartCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "chart",
		Short: "Read the data of the charts that a page draws on canvases",
		Long: `Read the data of the charts that a page draws on canvases.

Values are measured against the axes, and each comes with its tolerance. A value that the chart
prints is given as printed. Exits with 1 when the page has no chart.`,
		Example: `  underpaint chart --url dashboard.html
  underpaint chart --url http://localhost:3000 --format csv > data.csv`,
		Args: cobra.NoArgs,
	}
	flags := addPageFlags(cmd)
	list := addListFlags(cmd, flags)
	format := cmd.Flags().String("format", "table", "how to print: table, csv or json")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch *format = strings.ToLower(*format); {
		case *format != "table" && *format != "csv" && *format != "json":
			return fault.Input("--format must be table, csv or json, not %s", safetext.Quote(*format, 40))
		case a.json && *format != "json" && cmd.Flags().Changed("format"):
			return fault.Input("--json and --format %s ask for different things: give one of them", *format)
		}
		if flags.isList {
			if *format != "json" && cmd.Flags().Changed("format") {
				return fault.Input("a list of pages is printed as JSON lines, so --format %s does not apply", *format)
			}
			return list.run(cmd.Context(), a, func(session *underpaint.Session) (any, error) {
				charts, err := session.Charts(cmd.Context())
				return map[string]any{"charts": charts}, err
			})
		}
		a.json = a.json || *format == "json"
		return a.withPage(cmd.Context(), flags, func(session *underpaint.Session) error {
			return a.printCharts(cmd.Context(), session, *format == "csv")
		})
	}
	return cmd
}

func (a *app) printCharts(ctx context.Context, session *underpaint.Session, csv bool) error {
	charts, err := session.Charts(ctx)
	if err != nil {
		return err
	}
	write := chart.WriteTable
	if csv {
		write = chart.WriteCSV
		// The rows have no place for notes.
		for i, c := range charts {
			for _, note := range c.Notes {
				a.logf("chart %d: %s", i+1, note)
			}
		}
	}
	var text strings.Builder
	if !a.json {
		if err := write(&text, charts); err != nil {
			return err
		}
	}
	return a.result(map[string]any{"charts": charts}, text.String())
}
