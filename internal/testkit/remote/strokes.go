package remote

import (
	"math"
	"math/rand/v2"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/page"
)

// Strokes returns seeded eight-point strokes on the canvas of fixtures/executor/pad.html.
// Each is a walk of 8 to 20 px steps that turns by up to a right angle at every point.
func Strokes(count int, seed uint64) []executor.Action {
	const width, height, margin = 800, 600, 10
	random := rand.New(rand.NewPCG(seed, 0))
	strokes := make([]executor.Action, count)
	for i := range strokes {
		at := page.Point{X: margin + random.Float64()*(width-2*margin), Y: margin + random.Float64()*(height-2*margin)}
		heading := random.Float64() * 2 * math.Pi
		strokes[i] = executor.Action{Act: "stroke", Selector: "#c"}
		for len(strokes[i].Path) < 8 {
			heading += (random.Float64() - 0.5) * math.Pi
			step := 8 + 12*random.Float64()
			next := page.Point{X: math.Round(at.X + step*math.Cos(heading)), Y: math.Round(at.Y + step*math.Sin(heading))}
			if next.X >= margin && next.Y >= margin && next.X <= width-margin && next.Y <= height-margin {
				at, strokes[i].Path = next, append(strokes[i].Path, next)
			}
		}
	}
	return strokes
}
