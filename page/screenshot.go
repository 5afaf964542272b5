package page

import (
	"bytes"
	"context"
	"image"
	"image/draw"
	"image/png"
	"math"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// maxShotPixels bounds the picture of one element.
const maxShotPixels = 1 << 26

// Shot is a picture of the viewport.
type Shot struct {
	// PNG is the picture, in device pixels.
	PNG []byte
	// Ratio is its pixels to a CSS pixel.
	Ratio float64
}

// Screenshot takes what the viewport shows. It neither scrolls nor resizes the page.
func (p *Page) Screenshot(ctx context.Context) (Shot, error) {
	top, err := p.Top(ctx)
	if err != nil {
		return Shot{}, err
	}
	measuring := top.Start(Isolated, "queries.viewport")
	var capture struct {
		Data []byte `json:"data"`
	}
	if err := p.Command(ctx, "Page.captureScreenshot", params{"format": "png", "optimizeForSpeed": true}, &capture); err != nil {
		return Shot{}, err
	}
	var viewport Viewport
	if err := measuring.Wait(ctx, &viewport); err != nil {
		return Shot{}, err
	}
	header, err := png.DecodeConfig(bytes.NewReader(capture.Data))
	if err != nil {
		return Shot{}, fault.Environment("the browser's screenshot is unreadable: %w", err)
	}
	// The viewport's width is rounded, so its own ratio is the more exact one unless they disagree.
	if math.Abs(float64(header.Width)/viewport.Ratio-viewport.Width) > 1.5 {
		viewport.Ratio = float64(header.Width) / viewport.Width
	}
	return Shot{capture.Data, viewport.Ratio}, nil
}

// Image decodes the picture.
func (s Shot) Image() (*image.RGBA, error) {
	decoded, err := png.Decode(bytes.NewReader(s.PNG))
	if err != nil {
		return nil, fault.Environment("the browser's screenshot is unreadable: %w", err)
	}
	if direct, ok := decoded.(*image.RGBA); ok {
		return direct, nil
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
}

// Screenshot returns what the screen shows of the element's content box, upright and in device
// pixels. It does not scroll: a part outside the viewport is transparent.
func (e *Element) Screenshot(ctx context.Context) (*image.RGBA, error) {
	picture, _, err := e.captureInto(ctx, nil)
	return picture, err
}

// FullScreenshot is Screenshot, but scrolls as needed to see the parts outside the viewport.
func (e *Element) FullScreenshot(ctx context.Context) (*image.RGBA, error) {
	picture, ratio, err := e.captureInto(ctx, nil)
	const tile = 256 // CSS pixels: small enough for any viewport
	for from := 0; err == nil; {
		blank := firstBlank(picture, from)
		if blank < 0 {
			break
		}
		x, y := blank%picture.Rect.Dx(), blank/picture.Rect.Dx()
		if err = e.Reveal(ctx, &Rect{float64(x) / ratio, float64(y) / ratio, tile, tile}); err == nil {
			_, _, err = e.captureInto(ctx, picture)
		}
		from = blank
		if picture.Pix[blank*4+3] == 0 {
			// No scrolling shows this place, so pass over its band.
			from = (y + int(tile*ratio)) * picture.Rect.Dx()
		}
	}
	return picture, err
}

func firstBlank(picture *image.RGBA, from int) int {
	for i := from; i*4 < len(picture.Pix); i++ {
		if picture.Pix[i*4+3] == 0 {
			return i
		}
	}
	return -1
}

// captureInto fills the blank pixels of picture, or of a new one, with what is on screen.
func (e *Element) captureInto(ctx context.Context, picture *image.RGBA) (*image.RGBA, float64, error) {
	geometry, err := e.Geometry(ctx)
	if err != nil {
		return nil, 0, err
	}
	shot, err := e.Frame.page.Screenshot(ctx)
	if err != nil {
		return nil, 0, err
	}
	screen, err := shot.Image()
	if err != nil {
		return nil, 0, err
	}
	shown, err := e.shownPart(ctx)
	if err != nil {
		return nil, 0, err
	}
	ratio, fresh := shot.Ratio, picture == nil
	if fresh {
		width, height := math.Round(geometry.Width*ratio), math.Round(geometry.Height*ratio)
		if width*height > maxShotPixels {
			return nil, 0, fault.Input("the element is %.0fx%.0f pixels, past the limit of %d for a screenshot", width, height, maxShotPixels)
		}
		picture = image.NewRGBA(image.Rect(0, 0, max(int(width), 1), max(int(height), 1)))
	}
	device := func(v float64) int { return int(math.Round(v * ratio)) }
	clip := image.Rect(device(shown.X), device(shown.Y), device(shown.X+shown.Width), device(shown.Y+shown.Height)).Intersect(screen.Rect)
	toScreen := scaling(1/ratio, 1/ratio).Then(geometry.ToViewport).Then(scaling(ratio, ratio))
	if shift, ok := toScreen.wholeShift(); ok && fresh {
		draw.Draw(picture, clip.Sub(shift), screen, clip.Min, draw.Src)
		return picture, ratio, nil
	}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			at := toScreen.Apply(Point{float64(x) + 0.5, float64(y) + 0.5})
			source, offset := image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y))), picture.PixOffset(x, y)
			if picture.Pix[offset+3] == 0 && source.In(clip) {
				copy(picture.Pix[offset:offset+4], screen.Pix[screen.PixOffset(source.X, source.Y):])
			}
		}
	}
	return picture, ratio, nil
}

// shownPart returns the part of the tab's viewport that scroll containers and frames leave to the element.
func (e *Element) shownPart(ctx context.Context) (Rect, error) {
	var corners [2]Point
	if err := e.Frame.Call(ctx, Isolated, "queries.clip", &corners, e.ID); err != nil {
		return Rect{}, err
	}
	toViewport, err := e.Frame.ToViewport(ctx)
	if err != nil {
		return Rect{}, err
	}
	part := toViewport.bounds(Bounds(corners[:]...))
	owner, err := e.Frame.Owner(ctx)
	if owner == nil {
		return part, err
	}
	outer, err := owner.shownPart(ctx)
	left, top := max(part.X, outer.X), max(part.Y, outer.Y)
	right, bottom := min(part.X+part.Width, outer.X+outer.Width), min(part.Y+part.Height, outer.Y+outer.Height)
	return Rect{left, top, max(right-left, 0), max(bottom-top, 0)}, err
}
