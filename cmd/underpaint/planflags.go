package main

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/internal/session/request"
)

// maxPaletteBytes is the limit on a palette file.
const maxPaletteBytes = 1 << 20

// planFlags are the flags that say what to plan and how. Plan and paint share them.
type planFlags struct {
	cmd                 *cobra.Command
	given               artist.Options
	size                sizeFlag
	crop                cropFlag
	palette, background string
	text                string
}

func (f *planFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	flags := cmd.Flags()
	flags.StringVar(&f.given.Style, "style", "", "`name` of the style: "+strings.Join(artist.Styles(), ", ")+" (default paint; plot for SVG and text)")
	_ = cmd.RegisterFlagCompletionFunc("style", cobra.FixedCompletions(artist.Styles(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	flags.IntVar(&f.given.Strokes, "strokes", 0, fmt.Sprintf("use at most `N` strokes (default %d; no limit for a plot or with --time)", artist.DefaultStrokes))
	flags.DurationVar(&f.given.Time, "time", 0, "plan for at most this much painting, such as 60s")
	flags.IntVar(&f.given.Box.PaletteSize, "colors", 0, "draw a palette of `N` colours from the picture (default 32)")
	flags.StringVar(&f.palette, "palette", "", "use only these `colours`: a list such as '#1d3557,crimson,white', or a file of them")
	flags.Float64SliceVar(&f.given.Box.Widths, "widths", nil, "use only these brush `widths` in pixels, such as 2,8,32")
	flags.StringVar(&f.background, "background", "", "`colour` of the empty canvas (default white)")
	flags.Float64Var(&f.given.Box.Opacity, "opacity", 0, "`opacity` of the app's brush, above 0 and up to 1 (default 1)")
	flags.Float64Var(&f.given.Hatch, "hatch", 0, "`pixels` between the lines that fill a plot (default 1.6 pen widths)")
	flags.Var(&f.size, "size", "size of the canvas")
	flags.Var(&f.crop, "crop", "use only this part of the picture, in its own pixels")
	flags.Uint64Var(&f.given.Seed, "seed", 0, "`number` that picks one of the possible plans")
	flags.StringVar(&f.text, "text", "", "write this `text` in a single-stroke hand, in place of a picture")
}

// options returns what the flags ask for, checked.
func (f *planFlags) options(a *app) (artist.Options, error) {
	options := f.given
	options.Width, options.Height, options.Crop = f.size.X, f.size.Y, image.Rectangle(f.crop)
	// To the library, zero means the default.
	for _, name := range []string{"strokes", "time", "colors", "opacity", "hatch"} {
		if flag := f.cmd.Flags().Lookup(name); flag.Changed && strings.TrimSuffix(flag.Value.String(), "s") == "0" {
			return options, fault.Input("--%s must be more than 0", name)
		}
	}
	if f.background != "" {
		background, err := artist.ParseColor(f.background)
		if err != nil {
			return options, fault.Input("--background: %w", err)
		}
		options.Box.Background = background
	}
	if f.cmd.Flags().Changed("palette") {
		if options.Box.PaletteSize != 0 {
			return options, fault.Input("give either --palette or --colors, not both")
		}
		var err error
		if options.Box.Colors, err = readPalette(a, f.palette); err != nil {
			return options, fault.Input("--palette: %w", err)
		}
	}
	return options, options.Validate()
}

// input returns either the subject to plan or, if the argument is a plan file, that plan.
func (f *planFlags) input(a *app, args []string, options artist.Options) (subject *artist.Subject, plan *artist.Plan, err error) {
	switch hasText := f.cmd.Flags().Changed("text"); {
	case hasText && len(args) == 0:
		subject, err = artist.Text(f.text)
	case hasText || len(args) != 1:
		err = fault.Input("%s needs one picture, SVG or plan, or else --text", f.cmd.Name())
	case args[0] == textfile.Stdin:
		var picture image.Image
		if picture, err = a.loadPicture(textfile.Stdin); err == nil {
			subject = artist.Picture(picture)
		}
	default:
		subject, plan, err = request.Subject(a.path(args[0]), options)
	}
	return subject, plan, err
}

// readPalette reads a list of colours, or else the file of that name.
func readPalette(a *app, value string) ([]artist.Color, error) {
	colors, err := parseColors(value)
	if err == nil || !strings.ContainsAny(value, `./\`) && !request.Exists(a.path(value)) {
		return colors, err
	}
	text, err := textfile.Read(a.path(value), nil, maxPaletteBytes)
	if err != nil {
		return nil, err
	}
	if colors, err = parseColors(string(text)); err != nil {
		return nil, fmt.Errorf("%s: %w", value, err)
	}
	return colors, nil
}

// parseColors also reads a JSON array of strings, since it takes brackets and quotes for separators.
func parseColors(text string) (colors []artist.Color, err error) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",; \t\n[]\"'\u00a0", r) }) {
		if len(word) <= 3 && strings.Trim(word, "0123456789") == "" {
			return nil, fmt.Errorf("%s looks like one channel of a colour: write each colour as #rrggbb, #rgb or a CSS name", word)
		}
		color, err := artist.ParseColor(word)
		if err != nil {
			return nil, err
		}
		colors = append(colors, color)
	}
	if colors == nil {
		return nil, errors.New("it holds no colour")
	}
	return colors, nil
}
