// Package lapse keeps pictures of a painting as it grows, and saves them as an animated GIF.
package lapse

import (
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
)

const (
	// Frames is how many frames a time-lapse aims at. It never holds twice as many.
	Frames = 48

	longestSide = 512
	frameDelay  = 10 // hundredths of a second
	firstDelay  = 60
	lastDelay   = 240
)

// Film is a time-lapse. The zero value is empty.
type Film struct{ frames []*image.RGBA }

// Empty reports whether the film has no frame.
func (f *Film) Empty() bool { return len(f.frames) == 0 }

// Add appends a picture, reduced to the size of the film, which the first one sets.
func (f *Film) Add(picture image.Image) {
	size := picture.Bounds().Size()
	if long := max(size.X, size.Y); len(f.frames) > 0 {
		size = f.frames[0].Rect.Size()
	} else if long > longestSide {
		size = image.Pt(max(size.X*longestSide/long, 1), max(size.Y*longestSide/long, 1))
	}
	frame := image.NewRGBA(image.Rectangle{Max: size})
	draw.ApproxBiLinear.Scale(frame, frame.Rect, picture, picture.Bounds(), draw.Src, nil)
	if len(f.frames) == 2*Frames-1 {
		for i := range Frames {
			f.frames[i] = f.frames[2*i]
		}
		f.frames = slices.Delete(f.frames, Frames, len(f.frames))
	}
	f.frames = append(f.frames, frame)
}

// showing returns the frames to show: the finished picture, which is all that a viewer without animation shows,
// and then those from the first that looks like it from a distance.
func (f *Film) showing() []*image.RGBA {
	const likeness = 0.85
	last := f.frames[len(f.frames)-1]
	goal := blurred(last)
	gap := func(frame *image.RGBA) (sum float64) {
		for i, value := range blurred(frame).Pix {
			sum += math.Pow(float64(value)-float64(goal.Pix[i]), 2)
		}
		return sum
	}
	allowed := (1 - likeness) * gap(f.frames[0])
	first := slices.IndexFunc(f.frames, func(frame *image.RGBA) bool { return gap(frame) <= allowed })
	// A drawing grows evenly, and is like itself only near its end.
	return append([]*image.RGBA{last}, f.frames[min(first, len(f.frames)/3):]...)
}

func blurred(frame *image.RGBA) *image.RGBA {
	small := image.NewRGBA(image.Rectangle{Max: frame.Rect.Size().Div(8).Add(image.Pt(1, 1))})
	draw.BiLinear.Scale(small, small.Rect, frame, frame.Rect, draw.Src, nil)
	return small
}

// Save writes the film, which must have a frame. It rests on the last one before it loops.
func (f *Film) Save(path string) error {
	palette := f.palette()
	nearest := map[int]uint8{}
	var film gif.GIF
	for _, frame := range f.showing() {
		indexed := image.NewPaletted(frame.Rect, palette)
		for i := range indexed.Pix {
			pixel := frame.Pix[4*i : 4*i+3]
			index, known := nearest[bin(pixel, 6)]
			if !known {
				index = uint8(palette.Index(color.RGBA{pixel[0], pixel[1], pixel[2], 255}))
				nearest[bin(pixel, 6)] = index
			}
			indexed.Pix[i] = index
		}
		film.Image, film.Delay = append(film.Image, indexed), append(film.Delay, frameDelay)
	}
	film.Delay[0], film.Delay[len(film.Delay)-1] = firstDelay, lastDelay
	return atomicfile.Write(path, func(w io.Writer) error { return gif.EncodeAll(w, &film) })
}

// bin numbers a colour by the top bits of each channel.
func bin(pixel []uint8, bits int) int {
	return int(pixel[0]>>(8-bits))<<(2*bits) | int(pixel[1]>>(8-bits))<<bits | int(pixel[2]>>(8-bits))
}

// palette returns the commonest colours of the first, middle and last frames.
func (f *Film) palette() color.Palette {
	type total struct{ count, red, green, blue int }
	totals := make([]total, 1<<12)
	for _, frame := range []*image.RGBA{f.frames[0], f.frames[len(f.frames)/2], f.frames[len(f.frames)-1]} {
		for pixel := range slices.Chunk(frame.Pix, 4) {
			t := &totals[bin(pixel, 4)]
			*t = total{t.count + 1, t.red + int(pixel[0]), t.green + int(pixel[1]), t.blue + int(pixel[2])}
		}
	}
	slices.SortStableFunc(totals, func(a, b total) int { return cmp.Compare(b.count, a.count) })
	var palette color.Palette
	for _, t := range totals[:256] {
		if t.count > 0 {
			palette = append(palette, color.RGBA{uint8(t.red / t.count), uint8(t.green / t.count), uint8(t.blue / t.count), 255})
		}
	}
	return palette
}
