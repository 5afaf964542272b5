package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"os"
	"strings"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/testkit/report"
	"github.com/underpaint/underpaint/pixels"
)

// known is what the benchmark reads of a profile.
type known struct {
	Tools struct {
		Surface string
		Pen     *struct{ Selector string }
		Color   struct {
			Field   *struct{}
			Choices []struct{ Color artist.Color }
		}
	}
	Brush struct{ Pace struct{ Burst bool } }
}

func (b bench) calibrate(ctx context.Context, app string) (profile *easel.Profile, facts known, err error) {
	if err = b.open(ctx, app); err != nil {
		return nil, facts, err
	}
	if profile, err = b.Calibrate(ctx, easel.Job{}); err != nil {
		return nil, facts, err
	}
	data, err := json.Marshal(profile)
	return profile, facts, errors.Join(err, json.Unmarshal(data, &facts))
}

// palette returns the app's swatches, or four levels of each channel where it takes any colour.
func (k known) palette() (colors []artist.Color) {
	if k.Tools.Color.Field == nil {
		for _, swatch := range k.Tools.Color.Choices {
			colors = append(colors, swatch.Color)
		}
		return colors
	}
	for i := range uint8(64) {
		colors = append(colors, artist.Color{R: i & 3 * 85, G: i >> 2 & 3 * 85, B: i >> 4 * 85})
	}
	return colors
}

// likeness holds a painting in a fixed palette against the picture with each pixel reduced to that palette.
func (b bench) likeness(ctx context.Context) (failures error) {
	table := report.NewColumns(os.Stdout, fmt.Sprintf("%d strokes in a fixed palette (target: within 1.5 dB of the reduced picture)", *painted),
		"App", "Picture", "Colours", "Painted", "Reduced picture", "Difference", "Held", "Passes", "Paint", "Target")
	for app := range strings.SplitSeq(*apps, ",") {
		for name := range strings.SplitSeq(*pictures, ",") {
			if err := b.likenessRow(ctx, table, app, name); err != nil {
				failures = errors.Join(failures, fmt.Errorf("%s, %s: %w", app, name, err))
			}
		}
	}
	return failures
}

func (b bench) likenessRow(ctx context.Context, table *report.Table, app, name string) error {
	picture, name, err := subject(name)
	if err != nil {
		return err
	}
	profile, facts, err := b.calibrate(ctx, app)
	if err != nil {
		return err
	}
	options := artist.Options{Strokes: *painted, Box: artist.Box{Colors: facts.palette()}}
	options.Width, options.Height = sized(picture)
	r, err := b.paint(ctx, app, name, easel.Job{Subject: picture, Planning: options, Profile: profile})
	if err != nil {
		return err
	}
	target, err := picture.Target(options)
	if err != nil {
		return err
	}
	corner := r.Picture.Rect.Max.Sub(target.Rect.Max).Div(2)
	got, err := pixels.PSNR(target, r.Picture.SubImage(target.Rect.Add(corner)))
	if err != nil {
		return err
	}
	want, err := pixels.PSNR(target, reduce(target, options.Box.Colors))
	table.Row(app, name, fmt.Sprint(len(options.Box.Colors)), fmt.Sprintf("%.2f dB", got), fmt.Sprintf("%.2f dB", want), fmt.Sprintf("%+.2f dB", got-want),
		fmt.Sprintf("%d of %d", r.Verified+r.Redundant, r.Planned), fmt.Sprint(r.Passes), fmt.Sprintf("%.1f s", r.Seconds.Paint), verdict(got >= want-1.5))
	return err
}

// sized returns the picture's size with 512 pixels on the long side.
func sized(picture *artist.Subject) (width, height int) {
	width, height, _ = picture.Size(artist.Options{})
	long := max(width, height)
	return width * 512 / long, height * 512 / long
}

func reduce(picture *image.RGBA, colors []artist.Color) image.Image {
	var palette color.Palette
	for _, c := range colors {
		palette = append(palette, c)
	}
	reduced := image.NewPaletted(picture.Rect, palette)
	draw.Draw(reduced, reduced.Rect, picture, image.Point{}, draw.Src)
	return reduced
}
