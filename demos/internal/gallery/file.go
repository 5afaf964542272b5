package gallery

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"maps"
	"slices"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/atomicfile"
)

// Save writes a picture as a PNG of at most so many colours, which keeps it small.
func (p *Piece) Save(picture image.Image, colors int) error {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	return atomicfile.Write(p.Output, func(w io.Writer) error { return encoder.Encode(w, reduce(picture, colors)) })
}

// SaveFilm writes frames as a looping GIF. Delays are in hundredths of a second.
func (p *Piece) SaveFilm(frames []image.Image, delays []int, colors int) error {
	film := &gif.GIF{Delay: delays}
	for _, frame := range frames {
		film.Image = append(film.Image, reduce(frame, colors))
	}
	return atomicfile.Write(p.Output, func(w io.Writer) error { return gif.EncodeAll(w, film) })
}

// reduce picks colours one by one, each time the one that is missed most.
func reduce(picture image.Image, colors int) *image.Paletted {
	bounds, counts := picture.Bounds(), map[color.RGBA]int{}
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			r, g, b, _ := picture.At(x, y).RGBA()
			counts[color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 255}]++
		}
	}
	seen := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})
	missed := make([]int, len(seen))
	for i, c := range seen {
		missed[i] = counts[c] << 18
	}
	var palette color.Palette
	for range min(colors, len(seen)) {
		next := seen[slices.Index(missed, slices.Max(missed))]
		palette = append(palette, next)
		for i, c := range seen {
			red, green, blue := int(c.R)-int(next.R), int(c.G)-int(next.G), int(c.B)-int(next.B)
			missed[i] = min(missed[i], counts[c]*(red*red+green*green+blue*blue))
		}
	}
	reduced := image.NewPaletted(image.Rectangle{Max: bounds.Size()}, palette)
	draw.Draw(reduced, reduced.Rect, picture, bounds.Min, draw.Src)
	return reduced
}

// SaveApp saves the whole page, so that the app's toolbar shows beside the picture.
func (p *Piece) SaveApp(ctx context.Context, session *underpaint.Session) error {
	view, err := session.Page().Screenshot(ctx)
	if err != nil {
		return err
	}
	picture, err := view.Image()
	if err != nil {
		return err
	}
	return p.Save(picture, 128)
}
