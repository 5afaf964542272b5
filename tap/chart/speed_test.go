package chart

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/underpaint/underpaint/internal/base/display"
)

func disc(at xy) display.Shape {
	arc := &display.Arc{Center: at, Radius: 3, Sweep: turn}
	return display.Shape{Box: grown(dot(at), 3, 3), Fill: blue, Paths: []display.Subpath{{Start: arc.At(0), Segments: []display.Segment{{To: arc.At(0), Arc: arc}}}}}
}

// Every observation reads every canvas, so large drawings that are no charts matter as much as large charts.
func BenchmarkRead(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() xy { return xy{X: 40 + 900*random.Float64(), Y: 40 + 500*random.Float64()} }
	coloured := func(s display.Shape) display.Shape {
		s.Fill = &display.Paint{Color: display.Color{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: 99, A: 255}}
		return s
	}
	for _, drawing := range []struct {
		name          string
		shapes, texts int
		shape         func(i int) display.Shape
	}{
		{"points", 5000, 0, func(i int) display.Shape {
			return disc(xy{X: 40 + float64(i)*0.18, Y: 290 + 200*math.Sin(float64(i)/97)})
		}},
		{"particles", 20000, 0, func(int) display.Shape { return coloured(disc(anywhere())) }},
		{"pixels", 20000, 0, func(i int) display.Shape {
			return coloured(rectangle(box{X: float64(40 + i%200*4), Y: float64(40 + i/200*4), Width: 4, Height: 4}))
		}},
		{"boxes and words", 10000, 3000, func(int) display.Shape {
			return coloured(rectangle(grown(dot(anywhere()), 30*random.Float64(), 12*random.Float64())))
		}},
	} {
		list := display.List{Width: 1000, Height: 600}
		for i := range 11 {
			list.Texts = append(list.Texts, written(fmt.Sprint(10*i), xy{X: 20, Y: float64(540 - 50*i)}), written(fmt.Sprint(500*i), xy{X: float64(40 + 90*i), Y: 560}))
		}
		for i := range drawing.shapes {
			list.Shapes = append(list.Shapes, drawing.shape(i))
			list.Shapes[i].Order = i
		}
		for i := range drawing.texts {
			list.Texts = append(list.Texts, written([]string{"Oak", "17"}[i%2], anywhere()))
		}
		b.Run(drawing.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Read([]display.List{list})
			}
		})
	}
}
