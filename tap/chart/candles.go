package chart

import (
	"cmp"
	"math"
	"slices"

	"github.com/underpaint/underpaint/internal/base/display"
)

type candle struct {
	body, whole box
	ink         ink
	parts       []*mark
	doubt       float64
}

// readCandles finds bodies with a wick through them, which share no foot.
func (s *scene) readCandles(p *panel, c *Chart) []*run {
	candles := findCandles(p)
	// Bars with error bars share a foot, and no line leads out of it.
	standing := filter(candles, func(k candle) bool { return k.whole.Bottom() < k.body.Bottom()+1 })
	hanging := filter(candles, func(k candle) bool { return k.whole.Y > k.body.Y-1 })
	_, footed := commonest(collect(standing, func(k candle) float64 { return k.body.Bottom() }), 0.6)
	_, hung := commonest(collect(hanging, func(k candle) float64 { return k.body.Y }), 0.6)
	wicked := filter(candles, func(k candle) bool { return k.whole.Height > k.body.Height+0.5 })
	if len(wicked) < 2 || 2*len(wicked) < len(candles) || 2*(footed+hung) > max(len(candles), 3) {
		return nil
	}
	rising, sure := risingInks(candles)
	if !sure {
		c.note("which end of a candle is its open is assumed from its colour: green or hollow rises")
	}
	r := &run{kind: Candlestick, ink: candles[0].ink}
	plates := filter(s.marks, func(m *mark) bool { return m.plate })
	for _, k := range candles {
		if hidden := k.hiddenBy(plates); hidden > 0 {
			k.doubt += hidden
			c.note("a label may hide the wick of a candle; its tolerance covers that")
		}
		open, end := k.body.Y, k.body.Bottom()
		if rising[k.ink] {
			open, end = end, open
		}
		one := sampleAt(xy{X: k.body.Center().X, Y: end}, k.doubt)
		one.box, one.candle, one.color = k.whole, &[3]float64{open, k.whole.Y, k.whole.Bottom()}, k.ink.main()
		r.samples = append(r.samples, one)
		useMarks(k.parts)
	}
	return []*run{r}
}

// hiddenBy returns the length of the longest wick that a plate could hide whole, at an end that shows none.
func (k candle) hiddenBy(plates []*mark) (length float64) {
	for _, m := range plates {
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
	parts := filter(p.marks, func(m *mark) bool {
		return !m.used && (m.form == block || m.form == rule) && m.box.Width < p.core.Width/4
	})
	isWick := func(m *mark) bool { return m.box.Width <= hairline && m.box.Height > 0 }
	// Grid lines and tick marks are plumb and thin too, but all alike.
	var wicks []*mark
	for _, alike := range groupBy(filter(parts, isWick), func(m *mark) [2]int { return [2]int{int(m.box.Y * 4), int(m.box.Bottom() * 4)} }) {
		if alike[0].box.Height < p.core.Height*0.98 && (len(alike) < 4 || !grey(alike[0].ink.main())) || (len(alike) == 1 && !grey(alike[0].ink.main())) {
			wicks = append(wicks, alike...)
		}
	}
	bodies := filter(parts, func(m *mark) bool { return m.box.Width > hairline && gapX(m.box, m.clip) < 0 })
	sortBy(wicks, middleX)
	var candles []candle
	for _, column := range clusters(bodies, middleX, 1.1) {
		x := middleX(column[0])
		if k, ok := candleOf(column, window(wicks, middleX, x-1.1, x+1.1)); ok {
			// A border drawn as thin blocks belongs to the candle too.
			k.parts = append(k.parts, filter(window(wicks, middleX, k.body.X-1, k.body.Right()+1), func(m *mark) bool { return encloses(k.whole, m.box, 1) })...)
			candles = append(candles, k)
		}
	}
	return candles
}

func candleOf(column, wicks []*mark) (candle, bool) {
	if len(wicks) == 0 {
		return candle{}, false
	}
	// An arrow that points at a wick is plumb and thin too, but in another ink.
	longest := slices.MaxFunc(wicks, func(a, b *mark) int { return cmp.Compare(a.box.Height, b.box.Height) })
	wicks = filter(wicks, func(m *mark) bool { return m.ink.main() == longest.ink.main() })
	reach := marksBox(wicks)
	// A bar of trading volume may reach up to its candle, but seldom in the very ink of the wick.
	if own := filter(column, func(m *mark) bool { return m.ink.main() == longest.ink.main() }); len(own) > 0 && !grey(longest.ink.main()) {
		body := marksBox(own)
		column = filter(column, func(m *mark) bool { return encloses(body, m.box, 1) })
	}
	pieces := filter(column, func(m *mark) bool { return gapY(m.box, reach) <= 1.1 })
	if len(pieces) == 0 {
		return candle{}, false
	}
	touched := marksBox(pieces)
	pieces = filter(column, func(m *mark) bool { return gapY(m.box, touched) <= 1.1 })
	k := candle{body: marksBox(pieces), parts: slices.Concat(pieces, wicks)}
	k.whole = k.body.Union(reach)
	sortBy(pieces, func(m *mark) float64 { return float64(m.order) })
	for _, m := range pieces {
		if m.ink.fill.A == 0 && k.ink.fill.A > 0 {
			k.ink.stroke = m.ink.stroke // The outline of the body before it.
		} else {
			k.ink = m.ink
		}
	}
	k.doubt = snappingOf([]float64{k.body.Y, k.body.Bottom()}) + 0.5
	return k, true
}

// risingInks decides which inks mean a rise. Markets differ in their colours, but nearly
// everywhere a candle opens near the close of the one before it.
func risingInks(candles []candle) (rising map[ink]bool, sure bool) {
	inks := collect(groupBy(candles, func(k candle) ink { return k.ink }), func(alike []candle) ink { return alike[0].ink })
	rising = map[ink]bool{}
	for _, i := range inks {
		rising[i] = looksRising(i, inks)
	}
	jumps := func(reversed bool) (total float64) {
		ends := func(k candle) (open, end float64) {
			if rising[k.ink] != reversed {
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
	if reversed < 0.6*usual {
		for _, i := range inks {
			rising[i] = !rising[i]
		}
	}
	return rising, min(usual, reversed) < 0.6*max(usual, reversed)
}

func looksRising(one ink, all []ink) bool {
	hollow := func(i ink) bool { return i.fill.A == 0 && i.stroke.A > 0 || white(i.fill) }
	warmth := func(c display.Color) float64 { return float64(c.R) - float64(c.G) }
	warmths := collect(all, func(i ink) float64 { return warmth(i.main()) })
	if spread(warmths) > 40 {
		return warmth(one.main()) < (slices.Min(warmths)+slices.Max(warmths))/2
	}
	if slices.ContainsFunc(all, hollow) {
		return hollow(one)
	}
	return one == all[0] && warmth(one.main()) <= 0 || one != all[0] && warmths[0] > 0
}
