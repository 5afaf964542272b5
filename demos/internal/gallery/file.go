package gallery

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"maps"
	"slices"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/atomicfile"
	"github.com/underpaint/underpaint/pixels"
)

// Save writes a picture as a PNG of at most so many colours, which keeps it small.
func (p *Piece) Save(picture image.Image, colors int) error {
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	return atomicfile.Write(p.Output, func(w io.Writer) error { return encoder.Encode(w, indexed(picture, reduce(colors, picture))) })
}

// reduce picks colours one by one, each time the one that the pictures miss most.
func reduce(colors int, pictures ...image.Image) color.Palette {
	counts := map[color.RGBA]int{}
	for _, picture := range pictures {
		for pixel := range slices.Chunk(pixels.Flatten(picture, color.White).Pix, 4) {
			counts[color.RGBA{pixel[0], pixel[1], pixel[2], 255}]++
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
	return palette
}

func indexed(picture image.Image, palette color.Palette) *image.Paletted {
	reduced := image.NewPaletted(image.Rectangle{Max: picture.Bounds().Size()}, palette)
	draw.Draw(reduced, reduced.Rect, picture, picture.Bounds().Min, draw.Src)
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
