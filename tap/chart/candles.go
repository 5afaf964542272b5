package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

type candle struct {
	body, whole box
	style       style
	parts       []*mark
	uncertainty float64
}

// readCandles finds bodies with a wick through them, which share no baseline.
func readCandles(p *panel) finding {
	var f finding
	if p.transposed {
		return f
	}
	candles := findCandles(p)
	// Bars with error bars share a baseline, and no line leads out of it.
	standing := filter(candles, func(k candle) bool { return k.whole.Bottom() < k.body.Bottom()+1 })
	hanging := filter(candles, func(k candle) bool { return k.whole.Y > k.body.Y-1 })
	_, footed := commonest(collect(standing, func(k candle) float64 { return k.body.Bottom() }), 0.6)
	_, hung := commonest(collect(hanging, func(k candle) float64 { return k.body.Y }), 0.6)
	wicked := filter(candles, func(k candle) bool { return k.whole.Height > k.body.Height+0.5 })
	if len(wicked) < 2 || 2*len(wicked) < len(candles) || 2*(footed+hung) > max(len(candles), 3) {
		return f
	}
	rising, sure := risingStyles(candles, len(p.axes) > 0 && p.axes[0].slope > 0)
	if !sure {
		f.issues = append(f.issues, issue{reason: "which end of a candle is its open is assumed from its colour: green or hollow rises"})
	}
	r := &trace{kind: Candlestick, look: look{style: candles[0].style}}
	backings := p.backings()
	for _, k := range candles {
		if hidden := k.hiddenBy(backings); hidden > 0 {
			k.uncertainty += hidden
			f.notes = []string{"a label may hide the wick of a candle; its tolerance covers that"}
		}
		open, end := k.body.Y, k.body.Bottom()
		if rising[k.style] {
			open, end = end, open
		}
		one := sampleAt(xy{X: k.body.Center().X, Y: end}, k.uncertainty)
		one.box, one.candle, one.color = k.whole, &[3]float64{open, k.whole.Y, k.whole.Bottom()}, k.style.main()
		r.samples = append(r.samples, one)
		f.data = append(f.data, k.parts...)
	}
	f.traces = []*trace{r}
	return f
}

// hiddenBy returns the length of the longest wick that a backing could hide whole, at an end that shows none.
func (k candle) hiddenBy(backings []*mark) (length float64) {
	for _, m := range backings {
		over, x := grown(m.box, 0, 1), k.body.Center().X
		if near(k.whole.Y, k.body.Y, 0.1) && over.Contains(xy{X: x, Y: k.body.Y}) {
			length = max(length, k.body.Y-m.box.Y)
		}
		if near(k.whole.Bottom(), k.body.Bottom(), 0.1) && over.Contains(xy{X: x, Y: k.body.Bottom()}) {
			length = max(length, m.box.Bottom()-k.body.Bottom())
		}
	}
	return length
}

func findCandles(p *panel) []candle {
	parts := filter(p.free(rect, rule), func(m *mark) bool { return m.box.Width < p.core.Width/2 })
	// Where the bodies are thin too, a wick is what was stroked as a line.
	thin := 4*countOf(parts, func(m *mark) bool { return m.box.Width > hairline }) < countOf(parts, func(m *mark) bool { return m.form == rect })
	isWick := func(m *mark) bool { return m.box.Width <= hairline && (m.form == rule || !thin) }
	wicks := filter(parts, isWick)
	if len(wicks) < 2 {
		return nil
	}
	bodies := filter(parts, func(m *mark) bool { return !isWick(m) && gapX(m.box, m.clip) < 0 })
	sortBy(wicks, middleX)
	var candles []candle
	for _, column := range clusters(bodies, middleX, 1.1) {
		x := middleX(column[0])
		if k, ok := candleOf(column, window(wicks, middleX, x-1.1, x+1.1)); ok {
			// A border drawn as thin rectangles belongs to the candle too.
			k.parts = append(k.parts, filter(window(wicks, middleX, k.body.X-1, k.body.Right()+1), func(m *mark) bool { return !thin && encloses(k.whole, m.box, 1) })...)
			candles = append(candles, k)
		}
	}
	candles = append(candles, coveredCandles(p, candles, wicks)...)
	sortBy(candles, func(k candle) float64 { return k.body.Center().X })
	return candles
}

// coveredCandles finds the candles whose bodies a label hides whole. Each lies between the two halves of its wick.
func coveredCandles(p *panel, seen []candle, wicks []*mark) (covered []candle) {
	backings := p.backings()
	if len(backings) == 0 {
		return nil
	}
	for _, halves := range clusters(wicks, middleX, 0.5) {
		if len(halves) != 2 || slices.ContainsFunc(seen, func(k candle) bool { return gapX(k.body, halves[0].box) <= 0 }) {
			continue
		}
		sortBy(halves, middleY)
		upper, lower := halves[0], halves[1]
		// Only the colour of its wick says whether it rises.
		like := groupBy(filter(seen, func(k candle) bool { return k.style.main() == upper.style.main() }), func(k candle) style { return k.style })
		body := between(upper.box.X, upper.box.Bottom(), upper.box.Right(), lower.box.Y)
		if len(like) != 1 || upper.style != lower.style || body.Height < 0 ||
			!slices.ContainsFunc(backings, func(m *mark) bool { return m.order > lower.order && encloses(m.box, body, 0) }) {
			continue
		}
		k := like[0][0]
		k.body = grown(body, (k.body.Width-body.Width)/2, 0)
		k.whole, k.parts, k.uncertainty = k.body.Union(marksBox(halves)), halves, k.uncertainty+1
		covered = append(covered, k)
	}
	return covered
}

func candleOf(column, wicks []*mark) (candle, bool) {
	if len(wicks) == 0 {
		return candle{}, false
	}
	// An arrow that points at a wick is vertical and thin too, but in another style.
	longest := slices.MaxFunc(wicks, func(a, b *mark) int { return cmp.Compare(a.box.Height, b.box.Height) })
	wicks = filter(wicks, func(m *mark) bool { return m.style.main() == longest.style.main() })
	reach := marksBox(wicks)
	// A bar of trading volume may reach up to its candle, but seldom in the very style of the wick.
	if own := filter(column, func(m *mark) bool { return m.style.main() == longest.style.main() }); len(own) > 0 && !grey(longest.style.main()) {
		body := marksBox(own)
		column = filter(column, func(m *mark) bool { return encloses(body, m.box, 1) })
	}
	pieces := filter(column, func(m *mark) bool { return gapY(m.box, reach) <= 1.1 })
	if !slices.ContainsFunc(pieces, func(m *mark) bool { return m.form == rect || len(pieces) == 1 }) {
		return candle{}, false
	}
	touched := marksBox(pieces)
	pieces = filter(column, func(m *mark) bool { return gapY(m.box, touched) <= 1.1 })
	k := candle{body: marksBox(pieces), parts: slices.Concat(pieces, wicks)}
	k.whole = k.body.Union(reach)
	// A line across the body, or a cap on the wick, makes it a box plot.
	if slices.ContainsFunc(pieces, func(m *mark) bool { return m.form == rule && middleY(m) > k.body.Y+2 && middleY(m) < k.body.Bottom()-2 }) {
		return candle{}, false
	}
	sortBy(pieces, func(m *mark) float64 { return float64(m.order) })
	for _, m := range pieces {
		if m.style.fill.A == 0 && k.style.fill.A > 0 {
			k.style.stroke = m.style.stroke // The outline of the body before it.
		} else {
			k.style = m.style
		}
	}
	k.uncertainty = snappingOf([]float64{k.body.Y, k.body.Bottom()}) + 0.5
	return k, true
}

// risingStyles decides which styles close above their open on the screen, which is a fall if the axis is inverted.
// Markets differ in their colours, but nearly everywhere a candle opens near the close of the one before it.
func risingStyles(candles []candle, inverted bool) (rising map[style]bool, sure bool) {
	styles := collect(groupBy(candles, func(k candle) style { return k.style }), func(alike []candle) style { return alike[0].style })
	rising = map[style]bool{}
	for _, i := range styles {
		rising[i] = looksRising(i, styles) != inverted
	}
	jumps := func(reversed bool) (total float64) {
		ends := func(k candle) (open, end float64) {
			if rising[k.style] != reversed {
				return k.body.Bottom(), k.body.Y
			}
			return k.body.Y, k.body.Bottom()
		}
		for i := 1; i < len(candles); i++ {
			_, before := ends(candles[i-1])
			open, _ := ends(candles[i])
			total += math.Abs(open - before)
		}
		return total
	}
	usual, reversed := jumps(false), jumps(true)
	// A few candles may come closer the wrong way round by chance, so theirs have to meet.
	margin := 0.6
	if len(candles) < 5 {
		margin = 0.2
	}
	if reversed < margin*usual {
		for _, i := range styles {
			rising[i] = !rising[i]
		}
	}
	return rising, min(usual, reversed) < margin*max(usual, reversed)
}

func looksRising(one style, all []style) bool {
	hollow := func(i style) bool { return i.fill.A == 0 && i.stroke.A > 0 || white(i.fill) }
	warmth := func(c display.Color) float64 { return float64(c.R) - float64(c.G) }
	warmths := collect(all, func(i style) float64 { return warmth(i.main()) })
	if spread(warmths) > 40 {
		return warmth(one.main()) < (slices.Min(warmths)+slices.Max(warmths))/2
	}
	if slices.ContainsFunc(all, hollow) {
		return hollow(one)
	}
	return one == all[0] && warmth(one.main()) <= 0 || one != all[0] && warmths[0] > 0
}
