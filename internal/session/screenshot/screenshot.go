// Package screenshot takes the screenshots that an agent asks for: small JPEGs, each with the way back to action coordinates.
package screenshot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/pixels"
)

const (
	defaultWidth = 1024
	// tallest is the height past which a picture is scaled down, whatever its width.
	tallest = 4096
	quality = 80
	// margin is how many pixels of their surroundings changes are shown with.
	margin = 12
	// mostSubjects is how many subjects have their last picture kept for comparison.
	mostSubjects = 4
)

// Options says what to take a picture of. The zero value is the viewport.
type Options struct {
	// Ref or Selector limits the picture to one element's content box, which is scrolled into view.
	Ref, Selector string
	// Changed limits it to the region that differs from the last screenshot of the same subject.
	Changed bool
	// MaxWidth is the widest that the picture may be; 0 means 1,024. A picture is never enlarged.
	MaxWidth int
	// Again returns a picture even when it is identical to the last.
	Again bool
}

// Picture is a JPEG of the page. Its pixel (x, y) is the point (X + x*Scale, Y + y*Scale) of an action
// on Ref or, without a Ref, of an action with no target.
type Picture struct {
	// JPEG is nil when the picture would be identical to the last.
	JPEG []byte `json:"jpeg,omitempty"`
	// File is where the command line saved the JPEG.
	File string `json:"file,omitempty"`
	// Text says what the picture shows and how to aim by it.
	Text   string  `json:"text"`
	Ref    string  `json:"ref,omitempty"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Scale  float64 `json:"scale"`
}

// Taker remembers the last pictures of one page. It is not safe for concurrent use.
type Taker struct {
	page *page.Page
	last map[string]capture // by ref, and "" for the viewport
}

type capture struct {
	image *image.RGBA
	// scale is CSS pixels to a pixel of image.
	scale float64
	// finest is the smallest Scale at which the whole of it has been handed out.
	finest float64
	// corner is where the picture of an element starts in the viewport, if it lies there whole, upright and unscaled.
	corner *page.Point
}

// New returns a Taker for a page.
func New(p *page.Page) *Taker { return &Taker{page: p, last: map[string]capture{}} }

// Validate checks the options that need no page.
func (o Options) Validate() error {
	switch {
	case o.MaxWidth < 0:
		return fault.Input("the maximum width is %d; it must be positive", o.MaxWidth)
	case o.Ref != "" && o.Selector != "":
		return fault.Input("give a ref or a selector, not both")
	}
	return nil
}

// Take takes a screenshot.
func (t *Taker) Take(ctx context.Context, options Options) (Picture, error) {
	if err := options.Validate(); err != nil {
		return Picture{}, err
	}
	ref, now, err := t.capture(ctx, options)
	if err != nil {
		return Picture{}, err
	}
	widest := cmp.Or(options.MaxWidth, defaultWidth)
	subject, part := cmp.Or(ref, "the viewport"), now.image.Rect
	now.finest = now.scale * reduction(part, widest)
	before, known := t.last[ref]
	known = known && before.image.Rect == part
	identical := known && bytes.Equal(before.image.Pix, now.image.Pix)
	switch {
	case identical && !options.Again && (options.Changed || before.finest <= now.finest):
		return Picture{Ref: ref, Text: "screenshot: " + subject + " is identical to its last picture"}, nil
	case options.Changed && known && !identical:
		if part, err = changedPart(before.image, now.image); err != nil {
			return Picture{}, err
		}
		subject, now.finest = "the changed region of "+subject, max(now.finest, before.finest)
	case options.Changed && !known:
		subject = "all of " + subject + " (no earlier picture to compare)"
	}
	if len(t.last) >= mostSubjects && !known {
		clear(t.last)
	}
	t.last[ref] = now
	return encode(now, part, widest, ref, subject)
}

func (t *Taker) capture(ctx context.Context, options Options) (ref string, shot capture, err error) {
	if err := t.page.Err(); err != nil {
		return "", shot, err
	}
	if options.Ref == "" && options.Selector == "" {
		screen, err := t.page.Screenshot(ctx)
		if err != nil {
			return "", shot, err
		}
		whole, err := screen.Image()
		return "", capture{image: whole, scale: 1 / screen.Ratio}, err
	}
	element, err := t.page.Find(ctx, options.Ref, options.Selector)
	if err != nil {
		return "", shot, err
	}
	content, err := element.FullScreenshot(ctx)
	if err != nil {
		return "", shot, err
	}
	geometry, err := element.Geometry(ctx)
	if err != nil {
		return "", shot, err
	}
	shot = capture{image: pixels.Flatten(content, color.White), scale: geometry.Width / float64(content.Rect.Dx())}
	shot.corner = t.cornerOf(ctx, geometry)
	return element.Ref, shot, nil
}

func (t *Taker) cornerOf(ctx context.Context, g page.Geometry) *page.Point {
	const slack = 0.5
	top, err := t.page.Top(ctx)
	if err != nil {
		return nil
	}
	view, err := top.Viewport(ctx)
	near, far := g.ToViewport.Apply(page.Point{}), g.ToViewport.Apply(page.Point{X: g.Width, Y: g.Height})
	upright := math.Hypot(far.X-near.X-g.Width, far.Y-near.Y-g.Height) < slack
	if err != nil || !upright || min(near.X, near.Y, view.Width-far.X, view.Height-far.Y) < -slack {
		return nil
	}
	return &near
}

func changedPart(before, after *image.RGBA) (image.Rectangle, error) {
	difference, err := pixels.Diff(before, after, pixels.Options{})
	if err != nil {
		return image.Rectangle{}, err
	}
	var part image.Rectangle
	for _, region := range difference.Regions {
		part = part.Union(region.Bounds())
	}
	return part.Inset(-margin).Intersect(after.Rect), nil
}

// reduction returns how many of a part's pixels go into one of the picture.
func reduction(part image.Rectangle, widest int) float64 {
	return max(1, float64(part.Dx())/float64(widest), float64(part.Dy())/tallest)
}

func encode(shot capture, part image.Rectangle, widest int, ref, subject string) (Picture, error) {
	factor := reduction(part, widest)
	reduce := func(length int) int { return max(1, int(math.Round(float64(length)/factor))) }
	result := shot.image.SubImage(part)
	if factor > 1 {
		small := image.NewRGBA(image.Rect(0, 0, reduce(part.Dx()), reduce(part.Dy())))
		draw.BiLinear.Scale(small, small.Rect, shot.image, part, draw.Src, nil)
		result = small
	}
	var encoded bytes.Buffer
	if err := jpeg.Encode(&encoded, result, &jpeg.Options{Quality: quality}); err != nil {
		return Picture{}, fmt.Errorf("cannot encode the screenshot: %w", err)
	}
	p := Picture{
		JPEG: encoded.Bytes(), Ref: ref, Width: result.Bounds().Dx(), Height: result.Bounds().Dy(),
		X: float64(part.Min.X) * shot.scale, Y: float64(part.Min.Y) * shot.scale, Scale: shot.scale * factor,
	}
	mapping := func(from page.Point, target string) string {
		return fmt.Sprintf("[%s, %s] %s", formula("x", from.X+p.X, p.Scale), formula("y", from.Y+p.Y, p.Scale), target)
	}
	p.Text = fmt.Sprintf("screenshot: %s, %dx%d; its pixel x,y is at %s", subject, p.Width, p.Height, mapping(page.Point{}, "in "+cmp.Or(ref, "the viewport")))
	if shot.corner != nil {
		p.Text += ", or " + mapping(*shot.corner, "in the viewport")
	}
	return p, nil
}

func formula(variable string, offset, scale float64) string {
	if factor := fmt.Sprintf("%.5g", scale); factor != "1" {
		variable += "*" + factor
	}
	if offset == 0 {
		return variable
	}
	return fmt.Sprintf("%.6g+%s", offset, variable)
}
