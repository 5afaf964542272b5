package main

import (
	"cmp"
	"fmt"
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
prints is given as printed. A reading that leaves a mark unexplained, or has to guess, says that
it is incomplete, and where. Exits with 1 when the page has no chart.`,
		Example: `  underpaint chart --url dashboard.html
  underpaint chart --url http://localhost:3000 --format csv > data.csv`,
		Args: cobra.NoArgs,
	}
	flags := addPageFlags(cmd)
	list := addListFlags(cmd, flags)
	format := cmd.Flags().String("format", "table", "how to print: table, csv or json")
	strict := cmd.Flags().Bool("strict", false, "exit with 1 if the reading is not complete")
	var options underpaint.ChartOptions
	cmd.Flags().StringVar(&options.WaitFor, "wait-for", "", "read once an element that matches this CSS `selector` is shown")
	cmd.Flags().BoolVar(&options.Verify, "verify", false, "hover over the marks, and confirm or correct the reading by their tooltips")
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
				reading, err := session.ReadCharts(cmd.Context(), options)
				return reading, cmp.Or(err, incomplete(reading, *strict))
			})
		}
		a.json = a.json || *format == "json"
		return a.withPage(cmd.Context(), flags, func(session *underpaint.Session) error {
			reading, err := session.ReadCharts(cmd.Context(), options)
			if err != nil {
				return err
			}
			return cmp.Or(a.printCharts(reading, *format == "csv"), incomplete(reading, *strict))
		})
	}
	return cmd
}

// incomplete returns the error of --strict.
func incomplete(reading chart.Reading, strict bool) error {
	if !strict || len(reading.Unread) == 0 {
		return nil
	}
	return fmt.Errorf("the reading is incomplete: %s", reading.Unread[0])
}

func (a *app) printCharts(reading chart.Reading, csv bool) error {
	var text strings.Builder
	var err error
	switch {
	case a.json:
	case csv:
		err = chart.WriteCSV(&text, reading.Charts)
		// The rows have no place for notes.
		for i, c := range reading.Charts {
			for _, note := range c.Notes {
				a.logf("chart %d: %s", i+1, note)
			}
		}
		for _, unread := range reading.Unread {
			a.logf("incomplete: %s", unread)
		}
	default:
		err = chart.WriteTable(&text, reading.Charts)
		for _, unread := range reading.Remainder() {
			fmt.Fprintf(&text, "\nincomplete: %s\n", unread)
		}
	}
	return cmp.Or(err, a.result(reading, text.String()))
}
