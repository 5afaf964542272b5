package raster

import "github.com/underpaint/underpaint/internal/base/geom"

// Spot is a covered pixel: its index in row order, and the share that is covered.
type Spot struct {
	Index int32
	Share float32
}

// Stencil turns whole strokes into spots. Where a stroke meets itself, the pixel counts once.
type Stencil struct {
	width, height int
	cover         []float32
	spots         []Spot
}

// NewStencil returns a stencil for a raster of the given size.
func NewStencil(width, height int) *Stencil {
	return &Stencil{width: width, height: height, cover: make([]float32, width*height)}
}

// Share returns a stencil that another goroutine may use for strokes that do not touch this one's.
func (s *Stencil) Share() *Stencil {
	return &Stencil{width: s.width, height: s.height, cover: s.cover}
}

// Cut returns the spots of a polyline, or of a dot. They are valid until the next call.
func (s *Stencil) Cut(line []geom.Point, brush float64) []Spot {
	s.spots = s.spots[:0]
	if len(line) == 1 {
		s.add(line[0], line[0], brush)
	}
	for i := 1; i < len(line); i++ {
		s.add(line[i-1], line[i], brush)
	}
	for i := range s.spots {
		spot := &s.spots[i]
		spot.Share, s.cover[spot.Index] = s.cover[spot.Index], 0
	}
	return s.spots
}

func (s *Stencil) add(a, b geom.Point, brush float64) {
	var capsule Capsule
	capsule.Set(a, b, brush, s.width, s.height)
	cover, spots := s.cover, s.spots
	for row := capsule.Top; row < capsule.Bottom; row++ {
		first, end := capsule.Span(row)
		along, across := capsule.Locate(first, row)
		for i := row*s.width + first; i < row*s.width+end; i++ {
			if share := capsule.Coverage(along, across); share > cover[i] {
				if cover[i] == 0 {
					spots = append(spots, Spot{Index: int32(i)})
				}
				cover[i] = share
			}
			along, across = along+capsule.DX, across+capsule.DY
		}
	}
	s.spots = spots
}
