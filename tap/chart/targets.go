package chart

import "github.com/underpaint/underpaint/internal/base/display"

// A Mark is where a point of a chart is drawn, in CSS pixels of the canvas.
type Mark struct {
	// Names are what the point may be called, the shortest first: "Q3", "Revenue/Q3", "North/Revenue/Q3".
	Names []string
	// Series and Point are indices into the chart's Series and that series' Points.
	Series, Point int
	// Box surrounds the bar, the marker or the slice. For a point of a line it has no size.
	Box display.Box
	// At lies inside the mark.
	At display.Point
}

// Marks returns the mark of every point, series by series.
func (c *Chart) Marks() []Mark {
	var marks []Mark
	for i, s := range c.Series {
		for j, p := range s.Points {
			m := Mark{Series: i, Point: j, Box: p.box, At: xy{X: p.Position[0], Y: p.Position[1]}}
			switch s.Kind {
			case Bar, Candlestick, BoxPlot:
				m.At = p.box.Center()
			}
			if p.Label != "" {
				m.Names = append(m.Names, p.Label)
			}
			if name := p.xText(); name != "" {
				m.Names = append(m.Names, name)
				for _, outer := range []string{s.Name, c.Panel} {
					if outer != "" {
						name = outer + "/" + name
						m.Names = append(m.Names, name)
					}
				}
			}
			marks = append(marks, m)
		}
	}
	return marks
}
