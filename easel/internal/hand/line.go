package hand

import (
	"math"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/underpaint/underpaint/internal/base/geom"
)

func distance(a, b r2.Vec) float64 { return r2.Norm(r2.Sub(a, b)) }

// direction returns the unit vector from one point to another, or one to the right if they are the same.
func direction(from, to r2.Vec) r2.Vec {
	if distance(from, to) < 1e-9 {
		return r2.Vec{X: 1}
	}
	return r2.Unit(r2.Sub(to, from))
}

// simplify leaves out the points without which the line moves by no more than tolerance.
func simplify(line []r2.Vec, tolerance float64) []r2.Vec {
	furthest, worst := 0, tolerance
	for i := 1; i < len(line)-1; i++ {
		if away := geom.ToSegment(line[i], line[0], line[len(line)-1]); away > worst {
			furthest, worst = i, away
		}
	}
	switch {
	case furthest > 0:
		return append(simplify(line[:furthest+1], tolerance), simplify(line[furthest:], tolerance)[1:]...)
	case line[0] == line[len(line)-1]:
		return []r2.Vec{line[0]}
	}
	return []r2.Vec{line[0], line[len(line)-1]}
}

// divide cuts each segment into equal parts of at most some length.
func divide(line []r2.Vec, longest float64) []r2.Vec {
	divided := []r2.Vec{line[0]}
	for i, end := range line[1:] {
		parts := math.Ceil(distance(line[i], end) / longest)
		for part := 1.0; part < parts; part++ {
			divided = append(divided, r2.Add(line[i], r2.Scale(part/parts, r2.Sub(end, line[i]))))
		}
		divided = append(divided, end)
	}
	return divided
}
