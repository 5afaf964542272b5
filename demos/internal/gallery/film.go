package gallery

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"os"
	"slices"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
)

// SaveFilm writes frames of one size as a looping GIF of at most so many colours, up to 255.
// Delays are in hundredths of a second.
func (p *Piece) SaveFilm(frames []image.Image, delays []int, colors int) error {
	palette := append(reduce(colors, frames...), color.Transparent)
	film := &gif.GIF{Delay: delays}
	var shown []uint8
	for _, frame := range frames {
		next := indexed(frame, palette)
		shown, next.Pix = next.Pix, changes(shown, next.Pix, uint8(len(palette)-1))
		film.Image = append(film.Image, next)
	}
	return atomicfile.Write(p.Output, func(w io.Writer) error { return gif.EncodeAll(w, film) })
}

// changes returns a frame with its unchanged pixels transparent, if they are enough to make it smaller.
func changes(before, after []uint8, transparent uint8) []uint8 {
	sparse, same := slices.Clone(after), 0
	for i := range before {
		if before[i] == after[i] {
			sparse[i], same = transparent, same+1
		}
	}
	if 4*same < 3*len(after) {
		return after
	}
	return sparse
}

// ReadFilm returns the frames and delays of the GIF that was recorded to the output file.
func (p *Piece) ReadFilm() (frames []image.Image, delays []int, err error) {
	data, err := os.ReadFile(p.Output)
	if err != nil {
		return nil, nil, err
	}
	film, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	shown := image.NewRGBA(film.Image[0].Rect)
	for _, frame := range film.Image {
		shown = &image.RGBA{Pix: slices.Clone(shown.Pix), Stride: shown.Stride, Rect: shown.Rect}
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		frames = append(frames, shown)
	}
	return frames, film.Delay, nil
}
