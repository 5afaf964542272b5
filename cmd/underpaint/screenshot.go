package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/atomicfile"
	"github.com/underpaint/underpaint/internal/fault"
	"github.com/underpaint/underpaint/internal/plain"
)

func screenshotCommand(a *app) *cobra.Command {
	var options underpaint.ScreenshotOptions
	cmd := &cobra.Command{
		Use:   "screenshot [REF]",
		Short: "Save a JPEG of the page, of one element or of what changed",
		Long: `Save a JPEG of the viewport or of one element, and print how its pixels map to action coordinates.

In a browser from "underpaint open", a picture identical to the last is reported in a line and not
saved, unless --again is given.`,
		Example: "  underpaint screenshot --url report.html -o report.jpg\n  underpaint screenshot e3 --changed",
		Args:    cobra.MaximumNArgs(1),
	}
	page := addPageFlags(cmd)
	flags := cmd.Flags()
	output := flags.StringP("output", "o", "screenshot.jpg", "the `JPEG` file to write")
	flags.StringVar(&options.Selector, "selector", "", "show only the element that this `CSS` selector matches")
	flags.BoolVar(&options.Changed, "changed", false, "show only the region that differs from the last screenshot")
	flags.IntVar(&options.MaxWidth, "max-width", 1024, "scale a wider picture down to this many `pixels`")
	flags.BoolVar(&options.Again, "again", false, "save the picture even if it is identical to the last")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			options.Ref = args[0]
		}
		if !slices.Contains([]string{".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(*output))) {
			return fault.Input("a screenshot is a JPEG, so %s must end in .jpg or .jpeg", plain.Quote(*output, 200))
		}
		if err := options.Validate(); err != nil {
			return err
		}
		return a.withPage(cmd.Context(), page, func(session *underpaint.Session) error {
			shot, err := session.Screenshot(cmd.Context(), options)
			if err != nil {
				return err
			}
			return a.saveScreenshot(shot, *output)
		})
	}
	return cmd
}

func (a *app) saveScreenshot(shot underpaint.Screenshot, file string) error {
	result := struct {
		underpaint.Screenshot
		File string `json:"file,omitempty"`
	}{Screenshot: shot}
	if shot.JPEG == nil {
		return a.result(result, shot.Text+", so nothing was saved (--again saves it)")
	}
	if err := atomicfile.WriteBytes(a.path(file), shot.JPEG); err != nil {
		return err
	}
	result.JPEG, result.File = nil, file
	return a.result(result, shot.Text+"\nsaved "+plain.Line(file))
}
