package artist

import (
	"cmp"
	"fmt"
)

// SVG returns the plan as an SVG picture, with one path for each stroke.
func (p *Plan) SVG() []byte {
	text := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", p.Width, p.Height)
	text = fmt.Appendf(text, `<rect width="%d" height="%d" fill="%s"/>`+"\n", p.Width, p.Height, p.Background)
	eachTool(p.Strokes, func(run []Stroke) {
		text = fmt.Appendf(text, `<g fill="none" stroke="%s" stroke-width="%g" stroke-opacity="%g" stroke-linecap="round" stroke-linejoin="round">`+"\n",
			run[0].Color, run[0].Width, cmp.Or(p.Opacity, 1))
		for _, stroke := range run {
			text = append(text, `<path d="M`...)
			for _, point := range stroke.Points {
				text = appendPoint(append(text, ' '), point)
			}
			if len(stroke.Points) == 1 {
				text = append(text, "h0"...)
			}
			text = append(text, "\"/>\n"...)
		}
		text = append(text, "</g>\n"...)
	})
	return append(text, "</svg>\n"...)
}
