package main

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/pixels"
)

type planArgs struct {
	flags                planFlags
	output, preview, svg string
}

type planResult struct {
	Style       string   `json:"style"`
	Width       int      `json:"width"`
	Height      int      `json:"height"`
	Planned     int      `json:"planned"`
	Points      int      `json:"points"`
	Colors      int      `json:"colors"`
	ToolChanges int      `json:"tool_changes"`
	PSNR        *float64 `json:"psnr,omitempty"` // of the preview; a plan file has no picture to compare with
	Seconds     struct {
		Plan float64 `json:"plan"`
	} `json:"seconds"`
	Warnings []string `json:"warnings"`
}

func planCommand(a *app) *cobra.Command {
	var given planArgs
	cmd := &cobra.Command{
		Use:   "plan IMAGE|SVG|PLAN -o PLAN.json",
		Short: "Turn a picture, an SVG or a text into strokes, with no browser",
		Long: `Turn a picture, an SVG or a text into a plan of strokes, which paint can replay.

The picture is fitted to --size and centred; transparent areas stay unpainted. The same seed
gives the same plan. Given a plan, it can preview, export, shorten or scribble it.`,
		Example: `  underpaint plan photo.jpg -o photo.json --preview photo.png
  underpaint plan photo.jpg --style engrave --palette navy --svg engraving.svg
  underpaint plan --text "Hello" -o hello.json`,
		RunE: func(cmd *cobra.Command, args []string) error { return given.run(cmd.Context(), a, args) },
	}
	given.flags.register(cmd)
	cmd.Flags().StringVarP(&given.output, "output", "o", "", "save the plan to this `file`; as a picture if its name ends in .svg, .png or .jpg")
	cmd.Flags().StringVar(&given.preview, "preview", "", "save a simulation of the plan as a `PNG`")
	cmd.Flags().StringVar(&given.svg, "svg", "", "export the plan to this SVG `file`")
	return cmd
}

func (r planArgs) run(ctx context.Context, a *app, args []string) error {
	r.output, r.preview, r.svg = a.path(r.output), a.path(r.preview), a.path(r.svg)
	if r.output == "" && r.preview == "" && r.svg == "" {
		return fault.Input("plan needs a file to save: give -o PLAN.json, --preview PNG or --svg SVG")
	}
	options, err := r.flags.options(a)
	if err := cmp.Or(err, r.checkNames(), request.CheckOutputs(a.paths(args), r.output, r.preview, r.svg)); err != nil {
		return err
	}
	subject, plan, err := r.flags.input(a, args, options)
	if err != nil {
		return err
	}
	started := time.Now()
	if subject != nil {
		if plan, err = artist.Compose(ctx, subject, options); err != nil {
			return err
		}
	} else if options.Width != 0 && (options.Width != plan.Width || options.Height != plan.Height) {
		return fault.Input("--size does not apply to %s, which is a plan for %dx%d", args[0], plan.Width, plan.Height)
	} else if paper, given := options.Box.Background.(artist.Color); given {
		plan.Background = paper
	}
	result := summarisePlan(plan, time.Since(started))
	preview := sync.OnceValue(plan.Preview)
	if err := r.save(plan, preview); err != nil {
		return err
	}
	if subject != nil {
		result.PSNR = previewPSNR(subject, options, preview())
	}
	for _, warning := range plan.Warnings {
		a.logf("warning: %s", warning)
	}
	return a.result(result, result.text())
}

// checkNames refuses a file whose name promises a format that would not be written to it.
func (r planArgs) checkNames() error {
	return cmp.Or(request.CheckFormat(r.output, ".json", ".svg", ".png", ".jpg"), request.CheckPicture(r.preview), request.CheckFormat(r.svg, ".svg"))
}

func (r planArgs) save(plan *artist.Plan, preview func() *image.RGBA) error {
	var err error
	switch extension := strings.ToLower(filepath.Ext(r.output)); {
	case extension == ".svg":
		err = atomicfile.WriteBytes(r.output, plan.SVG())
	case request.IsPicture(r.output):
		err = request.SavePicture(r.output, preview())
	case r.output != "":
		err = plan.Save(r.output)
	}
	if err == nil && r.svg != "" {
		err = atomicfile.WriteBytes(r.svg, plan.SVG())
	}
	if err == nil && r.preview != "" {
		err = request.SavePicture(r.preview, preview())
	}
	return err
}

// previewPSNR returns nil if the subject is too intricate to rasterise.
func previewPSNR(subject *artist.Subject, options artist.Options, preview image.Image) *float64 {
	target, err := subject.Target(options)
	if err != nil {
		return nil
	}
	psnr, err := pixels.PSNR(target, preview)
	if err != nil {
		return nil
	}
	return &psnr
}

func summarisePlan(plan *artist.Plan, took time.Duration) planResult {
	colors := map[artist.Color]bool{}
	for _, stroke := range plan.Strokes {
		colors[stroke.Color] = true
	}
	colorChanges, widthChanges := plan.ToolChanges()
	result := planResult{
		Style: plan.Style, Width: plan.Width, Height: plan.Height, Planned: len(plan.Strokes), Points: plan.Points(),
		Colors: len(colors), ToolChanges: colorChanges + widthChanges, Warnings: append([]string{}, plan.Warnings...),
	}
	result.Seconds.Plan = took.Seconds()
	return result
}

func (r planResult) text() string {
	text := fmt.Sprintf("Planned %s on %dx%d in %.1f s: %s, %s, %s", plural(r.Planned, "stroke"), r.Width, r.Height,
		r.Seconds.Plan, plural(r.Points, "point"), plural(r.Colors, "colour"), plural(r.ToolChanges, "tool change"))
	if r.PSNR != nil && (r.Style == "paint" || r.Style == "flow") {
		text += fmt.Sprintf("\nSimulated PSNR %.2f dB", *r.PSNR)
	}
	return text
}
