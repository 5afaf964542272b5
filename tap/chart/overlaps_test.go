package chart_test

import (
	"strings"
	"testing"
)

func TestPartsThatLieCloseTogether(t *testing.T) {
	stored := openRecordings(t)
	for name, one := range map[string]struct {
		library          string
		seed, pixelRatio int
	}{
		"a tag as wide as its bar":        {"lightweight", 1421, 1},
		"a tag as high as a candle":       {"lightweight", 1091, 2},
		"a tag on the end of a candle":    {"lightweight", 1315, 1},
		"a tag that hides a candle":       {"lightweight", 798767031, 2},
		"ticks near the grid of another":  {"lightweight", 798767009, 1},
		"narrow bars at whole numbers":    {"lightweight", 798767046, 2},
		"a title that touches a category": {"echarts", 1086, 2},
	} {
		t.Run(name, func(t *testing.T) {
			judge(t, one.seed, stored.get(t, name, func() recording { return showSeed(t, openLibrary(t, one.library, one.pixelRatio), one.seed) }))
		})
	}
}

func TestFewWideCandles(t *testing.T) {
	w := openWorkbench(t)
	candles := func(prices string) string {
		return `const c = lightweight.createChart(host()); c.addSeries(lightweight.CandlestickSeries).setData(` + prices + `.map(
			([open, close, high, low], i) => ({time: "2024-01-1" + i, open, close, high, low}))); c.timeScale().fitContent()`
	}
	for name, one := range map[string]struct{ prices, series, doubt string }{
		"that meet":        {"[[50, 60, 64, 45], [60, 55, 62, 52]]", "candlestick|||60 55", ""},
		"with a gap":       {"[[70, 40, 75, 35], [130, 90, 140, 80]]", "candlestick|||40 90", "assumed from its colour"},
		"with few shadows": {"[[70, 40, 70, 40], [40, 50, 50, 40], [50, 45, 55, 42]]", "", "the bars differ in thickness"},
	} {
		t.Run(name, func(t *testing.T) {
			charts := w.draw(t, candles(one.prices))
			if len(charts) != 1 {
				t.Fatalf("read %d charts", len(charts))
			}
			if one.series != "" {
				expect(t, charts, one.series)
			}
			if text := charts[0].Describe(0); charts[0].Complete != (one.doubt == "") || !strings.Contains(text, one.doubt) {
				t.Errorf("want the doubt %q, got %s", one.doubt, text)
			}
		})
	}
}
