package chart

// readPriceBars finds vertical lines with a tick to the left for the open and one to the right for the close.
func readPriceBars(p *panel) finding {
	var f finding
	parts := p.free(rule, rect)
	ticks := filter(parts, func(m *mark) bool { return m.box.Height <= 48 && m.box.Width > 1 && m.box.Width < p.core.Width/8 })
	if len(ticks) < 6 {
		return f
	}
	sortBy(ticks, middleX)
	r := &trace{kind: Candlestick}
	for _, stem := range filter(parts, isVertical) {
		var open, end []*mark
		for _, m := range window(ticks, middleX, stem.box.X-p.core.Width/16, stem.box.Right()+p.core.Width/16) {
			switch {
			case m == stem || m.style != stem.style || !near(m.box.Height, stem.box.Width, 1.1) || gapY(m.box, stem.box) > 0.1 || !near(gapX(m.box, stem.box), 0, 1.1):
			case middleX(m) < stem.box.X:
				open = append(open, m)
			case middleX(m) > stem.box.Right():
				end = append(end, m)
			}
		}
		if len(open) != 1 || len(end) != 1 {
			continue
		}
		// A thick line reaches half its width past the high and the low.
		half := stem.box.Width / 2
		s := sampleAt(xy{X: middleX(stem), Y: middleY(end[0])}, 1+half)
		s.box, s.candle, s.color = stem.box, &[3]float64{middleY(open[0]), stem.box.Y + half/2, stem.box.Bottom() - half/2}, stem.style.main()
		r.style, r.samples, f.data = stem.style, append(r.samples, s), append(f.data, stem, open[0], end[0])
	}
	if len(r.samples) < 3 {
		return finding{}
	}
	r.sort()
	f.traces = []*trace{r}
	return f
}
