package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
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
		if err := cmp.Or(a.checkJPEGFile(*output), options.Validate()); err != nil {
			return err
		}
		return a.withPage(cmd.Context(), page, func(session *underpaint.Session) error {
			shot, err := session.Screenshot(cmd.Context(), options)
			if err != nil {
				return err
			}
			if shot.JPEG == nil {
				return a.result(shot, shot.Text+", so nothing was saved (--again saves it)")
			}
			if err := a.saveJPEG(&shot, *output); err != nil {
				return err
			}
			return a.result(shot, shot.Text+"\nsaved "+safetext.Line(*output))
		})
	}
	return cmd
}

func (a *app) checkJPEGFile(file string) error {
	if !slices.Contains([]string{".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(file))) {
		return fault.Input("a screenshot is a JPEG, so %s must end in .jpg or .jpeg", safetext.Quote(file, 200))
	}
	return atomicfile.Check(a.path(file))
}

// saveJPEG moves a screenshot's picture into a file.
func (a *app) saveJPEG(shot *underpaint.Screenshot, file string) error {
	if err := atomicfile.WriteBytes(a.path(file), shot.JPEG); err != nil {
		return err
	}
	shot.JPEG, shot.File = nil, file
	return nil
}

// saveImages saves a batch's pictures as NAME.jpg, NAME-2.jpg and so on.
func (a *app) saveImages(outcome *underpaint.Outcome, first string) error {
	for i := range outcome.Images {
		file, extension := first, filepath.Ext(first)
		if i > 0 {
			file = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, extension), i+1, extension)
		}
		if err := a.saveJPEG(&outcome.Images[i], file); err != nil {
			return err
		}
		outcome.Text += "\nsaved " + safetext.Line(file)
	}
	return nil
}
