package main

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"

	"github.com/underpaint/underpaint/artist"
	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/geom"
	"github.com/underpaint/underpaint/page"
)

// spacedArcs returns arcs that each have a square to themselves.
func spacedArcs() *artist.Plan {
	const side, across, down = 80, 7, 6
	plan := arcs(across * down)
	for i, stroke := range plan.Strokes {
		first, last := stroke.Points[0], stroke.Points[len(stroke.Points)-1]
		shift := artist.Point{X: (float64(i%across)+0.5)*side - (first.X+last.X)/2, Y: (float64(i/across)+0.5)*side - (first.Y+last.Y)/2}
		for k, p := range stroke.Points {
			stroke.Points[k] = p.Add(shift)
		}
	}
	return plan
}

// apart has the loop and Underpaint draw the same strokes. It returns how far the loop's ink gets from ours,
// by screenshot, and how far the pointer positions in the app's model do. Steering moves those on purpose.
func (b bench) apart(ctx context.Context, app string, profile *easel.Profile, facts known) (ink, pointer float64, err error) {
	plan := spacedArcs()
	r, err := b.paint(ctx, app, "arcs", easel.Job{Plan: plan, Profile: profile})
	ours, unread := b.drawing(ctx)
	if err = errors.Join(err, unread); err != nil {
		return 0, 0, err
	}
	paths := onSurface(plan, r.Region)
	theirs, err := b.loop(ctx, app, facts, paths)
	if err != nil {
		return 0, 0, err
	}
	theirPicture, err := png.Decode(bytes.NewReader(theirs.Picture))
	if err != nil {
		return 0, 0, err
	}
	ourPicture := *r.Picture
	ourPicture.Rect = ourPicture.Rect.Add(image.Pt(int(r.Region.X), int(r.Region.Y)))
	return inkApart(theirPicture, &ourPicture, paths), furthest(theirs.Drawing, ours), nil
}

// inkApart returns the widest gap between the middles of two pictures' ink, across each pixel of some paths' length.
// It is infinite if only the first has ink somewhere, or if it has none at all.
func inkApart(from, to image.Image, paths [][]page.Point) float64 {
	worst := math.Inf(-1)
	for _, path := range paths {
		for i, end := range path[1:] {
			span := geom.Point(end).Sub(geom.Point(path[i]))
			toward := geom.Unit(span)
			for along := 0.5; along < geom.Norm(span); along++ {
				at, side := geom.Point(path[i]).Add(toward.Mul(along)), geom.Point{X: -toward.Y, Y: toward.X}
				theirs, inked := inkMiddle(from, at, side)
				ours, matched := inkMiddle(to, at, side)
				if inked && !matched {
					return math.Inf(1)
				}
				if inked {
					worst = max(worst, math.Abs(theirs-ours))
				}
			}
		}
	}
	return math.Abs(worst)
}

// inkMiddle returns how far to the side of a point the middle of dark ink on white lies, and whether there is a pixel's worth.
func inkMiddle(picture image.Image, at, side geom.Point) (middle float64, inked bool) {
	const reach, step = 7, 0.25
	var mass, moment float64
	for aside := -float64(reach); aside <= reach; aside += step {
		p := at.Add(side.Mul(aside))
		grey, _ := color.GrayModel.Convert(picture.At(int(p.X), int(p.Y))).(color.Gray)
		dark := step * (1 - float64(grey.Y)/255)
		mass, moment = mass+dark, moment+dark*aside
	}
	return moment / mass, mass >= 1
}

// furthest returns how far any stroke of the one drawing strays from its match in the other, whose order may differ.
func furthest(from, to []drawn) (worst float64) {
	for _, stroke := range from {
		nearest := math.Inf(1)
		for _, other := range to {
			strays := 0.0
			for _, p := range stroke.Points {
				strays = max(strays, geom.ToLine(p, other.Points))
			}
			nearest = min(nearest, strays)
		}
		worst = max(worst, nearest)
	}
	return worst
}
