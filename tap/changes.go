package tap

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/pixels"
)

// mostWatched bounds how many canvases' pixels are kept between pixels.
const mostWatched = 16

// Changes says how the pixels of a canvas differ from those at the last Look.
type Changes struct {
	// Unknown is why there is no comparison, such as "first look". It is empty when there is one.
	Unknown string `json:"unknown,omitempty"`
	// Regions surround the changed pixels, in CSS pixels of the canvas.
	Regions []Box `json:"regions,omitempty"`
}

// changes compares what the screen shows of a canvas with what it showed at the last look.
func (r *Reader) changes(ctx context.Context, canvas *page.Element, list List) (*Changes, error) {
	now, err := canvas.Screenshot(ctx)
	if err != nil {
		if fatal := errors.Join(context.Cause(ctx), r.page.Err()); fatal != nil {
			return nil, fatal
		}
		return &Changes{Unknown: "its pixels are unreadable"}, nil
	}
	if !anyInView(now) {
		return &Changes{Unknown: "out of view"}, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.pixels[list.Ref]
	if before == nil && len(r.pixels) >= mostWatched {
		return &Changes{Unknown: "too many canvases to watch"}, nil
	}
	r.pixels[list.Ref] = now
	if before == nil {
		return &Changes{Unknown: "first look"}, nil
	}
	if before.Rect != now.Rect {
		return &Changes{Unknown: "resized since the last look"}, nil
	}
	fillUnseen(before, now)
	difference, err := pixels.Diff(before, now, pixels.Options{Threshold: 1})
	if err != nil {
		return nil, err
	}
	changes, scale := &Changes{}, list.Width/float64(now.Rect.Dx())
	for _, region := range difference.Regions {
		x, y := math.Floor(float64(region.X)*scale), math.Floor(float64(region.Y)*scale)
		right, bottom := math.Ceil(float64(region.X+region.Width)*scale), math.Ceil(float64(region.Y+region.Height)*scale)
		changes.Regions = append(changes.Regions, Box{X: x, Y: y, Width: right - x, Height: bottom - y})
	}
	return changes, nil
}

func anyInView(shot *image.RGBA) bool {
	for i := 3; i < len(shot.Pix); i += 4 {
		if shot.Pix[i] != 0 {
			return true
		}
	}
	return false
}

// fillUnseen gives each shot the other's pixels where it has none, so that scrolling is not a change.
func fillUnseen(a, b *image.RGBA) {
	for i := 0; i < len(a.Pix); i += 4 {
		if a.Pix[i+3] == 0 {
			copy(a.Pix[i:i+4], b.Pix[i:])
		} else if b.Pix[i+3] == 0 {
			copy(b.Pix[i:i+4], a.Pix[i:])
		}
	}
}

// forget drops the pixels of canvases that are no longer on the page.
func (r *Reader) forget(present []List) {
	r.mu.Lock()
	defer r.mu.Unlock()
	maps.DeleteFunc(r.pixels, func(ref string, _ *image.RGBA) bool {
		return !slices.ContainsFunc(present, func(list List) bool { return list.Ref == ref })
	})
}
