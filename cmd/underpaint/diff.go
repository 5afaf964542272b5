package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/pixels"
)

// listedRegions is how many regions the text of a diff names. The JSON has them all.
const listedRegions = 20

type diffArgs struct {
	options pixels.Options
	output  string
}

type diffResult struct {
	*pixels.Difference
	Width  int     `json:"width"`
	Height int     `json:"height"`
	PSNR   float64 `json:"psnr"`
	SSIM   float64 `json:"ssim"`
	DeltaE float64 `json:"delta_e"`
}

func diffCommand(a *app) *cobra.Command {
	var given diffArgs
	cmd := &cobra.Command{
		Use:   "diff A B",
		Short: "Report where two pictures differ",
		Long: `Report where two pictures of one size differ, and how alike they are.

Reads PNG, JPEG, GIF, WebP, BMP, TIFF, HEIC and AVIF; one of A and B may be - for standard input.
Exits with 0 when no pixel changed, and with 1 when some did.`,
		Example: `  underpaint diff before.png after.png -o changes.png
  underpaint diff a.png b.jpg --threshold 5 --ignore-antialiasing --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return fmt.Errorf("diff needs two pictures, and got %d", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return given.run(cmd.Context(), a, a.path(args[0]), a.path(args[1]))
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&given.output, "output", "o", "", "save a `PNG` of B with the changes marked")
	flags.Float64Var(&given.options.Threshold, "threshold", 0, "ignore colour differences up to this `ΔE`: 2.3 is just noticeable, 100 is black against white")
	flags.BoolVar(&given.options.IgnoreAntialiasing, "ignore-antialiasing", false, "ignore pixels that only smooth an edge differently")
	flags.Var(count(&given.options.Gap, pixels.DefaultGap, 0), "gap", "merge changes with at most this many `pixels` between them")
	return cmd
}

func (r diffArgs) run(ctx context.Context, a *app, pathA, pathB string) error {
	r.output = a.path(r.output)
	if pathA == textfile.Stdin && pathB == textfile.Stdin {
		return fault.Input("only one picture can come from standard input")
	}
	if err := cmp.Or(request.CheckPicture(r.output), request.CheckOutputs([]string{pathA, pathB}, r.output)); err != nil {
		return err
	}
	r.options.Gap = cmp.Or(r.options.Gap, -1) // to the library 0 means the default
	before, err := a.loadPicture(pathA)
	if err != nil {
		return err
	}
	after, err := a.loadPicture(pathB)
	if err != nil {
		return err
	}
	result, err := comparePictures(before, after, r.options)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	if r.output != "" {
		if err := request.SavePicture(r.output, result.Overlay(after)); err != nil {
			return err
		}
	}
	if err := a.result(result, result.text()); err != nil || result.Changed == 0 {
		return err
	}
	return errDidNotHold
}

// loadPicture reads a picture from a resolved path, or from standard input for "-".
func (a *app) loadPicture(path string) (*image.NRGBA, error) {
	if path == textfile.Stdin {
		return pixels.Decode(a.stdin)
	}
	return pixels.Load(path)
}

func comparePictures(before, after *image.NRGBA, options pixels.Options) (diffResult, error) {
	difference, err := pixels.Diff(before, after, options)
	if err != nil {
		return diffResult{}, err
	}
	psnr, psnrErr := pixels.PSNR(before, after)
	ssim, ssimErr := pixels.SSIM(before, after)
	deltaE, deltaErr := pixels.DeltaE(before, after)
	return diffResult{difference, after.Rect.Dx(), after.Rect.Dy(), psnr, ssim, deltaE}, errors.Join(psnrErr, ssimErr, deltaErr)
}

func (r diffResult) text() string {
	var text strings.Builder
	if r.Changed == 0 {
		fmt.Fprintf(&text, "No pixel of %dx%d changed\n", r.Width, r.Height)
	} else {
		fmt.Fprintf(&text, "%s of %dx%d changed (%.2f%%), in %s\n", plural(r.Changed, "pixel"), r.Width, r.Height,
			100*float64(r.Changed)/float64(r.Width*r.Height), plural(len(r.Regions), "region"))
	}
	largest := slices.SortedStableFunc(slices.Values(r.Regions), func(a, b pixels.Region) int { return b.Changed - a.Changed })
	for _, region := range largest[:min(len(largest), listedRegions)] {
		fmt.Fprintf(&text, "  %dx%d at %d,%d: %s\n", region.Width, region.Height, region.X, region.Y, plural(region.Changed, "pixel"))
	}
	if rest := len(largest) - listedRegions; rest > 0 {
		fmt.Fprintf(&text, "  and %d more; --json lists all\n", rest)
	}
	if r.Antialiased > 0 {
		fmt.Fprintf(&text, "Ignored %s of anti-aliasing\n", plural(r.Antialiased, "pixel"))
	}
	fmt.Fprintf(&text, "PSNR %.2f dB, SSIM %.4f, mean ΔE %.3f\n", r.PSNR, r.SSIM, r.DeltaE)
	return text.String()
}
