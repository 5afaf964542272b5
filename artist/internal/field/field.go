// Package field analyses pictures as grids of numbers: blur, slope and the direction of form.
package field

import (
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/geom"
)

// Field is one number for each pixel, in row order. Past its edge it repeats the edge.
type Field struct {
	Width, Height int
	Values        []float32
}

// Make returns the field whose pixel i holds value(i).
func Make(width, height int, value func(i int) float32) Field {
	f := Field{width, height, make([]float32, width*height)}
	for i := range f.Values {
		f.Values[i] = value(i)
	}
	return f
}

// Map returns a field of f's size whose pixel i holds value(i).
func (f Field) Map(value func(i int) float32) Field { return Make(f.Width, f.Height, value) }

// Index returns the index of the pixel nearest to p.
func (f Field) Index(p geom.Point) int {
	return min(max(int(p.Y), 0), f.Height-1)*f.Width + min(max(int(p.X), 0), f.Width-1)
}

// Centre returns the middle of pixel i.
func (f Field) Centre(i int) geom.Point {
	return geom.Point{X: float64(i%f.Width) + 0.5, Y: float64(i/f.Width) + 0.5}
}

// At returns the value of a pixel.
func (f Field) At(x, y int) float32 {
	return f.Values[min(max(y, 0), f.Height-1)*f.Width+min(max(x, 0), f.Width-1)]
}

// Sample interpolates between the pixels around p.
func (f Field) Sample(p geom.Point) float64 {
	left, top := math.Floor(p.X-0.5), math.Floor(p.Y-0.5)
	x, y, u, v := int(left), int(top), float32(p.X-0.5-left), float32(p.Y-0.5-top)
	return float64((f.At(x, y)*(1-u)+f.At(x+1, y)*u)*(1-v) + (f.At(x, y+1)*(1-u)+f.At(x+1, y+1)*u)*v)
}

// Slope returns the gradient at pixel i, by the Sobel operator.
func (f Field) Slope(i int) (dx, dy float32) {
	x, y := i%f.Width, i/f.Width
	falling, rising := f.At(x+1, y+1)-f.At(x-1, y-1), f.At(x+1, y-1)-f.At(x-1, y+1)
	return (falling + rising + 2*(f.At(x+1, y)-f.At(x-1, y))) / 8, (falling - rising + 2*(f.At(x, y+1)-f.At(x, y-1))) / 8
}

// Blur returns f under a near-Gaussian blur, in time that does not depend on sigma.
func (f Field) Blur(sigma float64) Field {
	const passes = 3
	// A box with fractional ends has exactly the variance wanted.
	variance := sigma * sigma / passes
	whole := math.Floor((math.Sqrt(12*variance+1) - 1) / 2)
	fringe := (2*whole + 1) * (variance - whole*(whole+1)/3) / (2 * ((whole+1)*(whole+1) - variance))
	blurred := Field{f.Width, f.Height, slices.Clone(f.Values)}
	for range 2 {
		turned := Field{blurred.Height, blurred.Width, make([]float32, len(f.Values))}
		spare := make([]float32, blurred.Width)
		for y := range blurred.Height {
			row := blurred.Values[y*blurred.Width:][:blurred.Width]
			box(spare, row, int(whole), fringe)
			box(row, spare, int(whole), fringe)
			box(spare, row, int(whole), fringe)
			for x, value := range spare {
				turned.Values[x*turned.Width+y] = value
			}
		}
		blurred = turned
	}
	return blurred
}

func box(out, in []float32, radius int, fringe float64) {
	at := func(i int) float64 { return float64(in[min(max(i, 0), len(in)-1)]) }
	sum, scale := 0.0, 1/(float64(2*radius+1)+2*fringe)
	for i := -radius; i <= radius; i++ {
		sum += at(i)
	}
	for i := range out {
		ahead := at(i + radius + 1)
		out[i] = float32((sum + fringe*(at(i-radius-1)+ahead)) * scale)
		sum += ahead - at(i-radius)
	}
}

// Quantile returns the value that a share of a sample of the counted pixels lie below, or 0 if none counts.
func (f Field) Quantile(share float64, counted func(i int) bool) float32 {
	var sample []float32
	for i := 0; i < len(f.Values); i += 1 + len(f.Values)/20_011 {
		if counted(i) {
			sample = append(sample, f.Values[i])
		}
	}
	if len(sample) == 0 {
		return 0
	}
	slices.Sort(sample)
	return sample[int(share*float64(len(sample)-1))]
}
