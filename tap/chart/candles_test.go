package chart_test

import (
	"strings"
	"testing"
)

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

func TestCandlesOnAnInvertedAxis(t *testing.T) {
	charts := openWorkbench(t).draw(t, `const c = lightweight.createChart(host(), {rightPriceScale: {invertScale: true}});
		c.addSeries(lightweight.CandlestickSeries).setData([[70, 40], [130, 90], [60, 100]].map(
			([open, close], i) => ({time: "2024-01-1" + i, open, close, high: 140, low: 30}))); c.timeScale().fitContent()`)
	if expect(t, charts, "candlestick|||40 90 100"); t.Failed() {
		return
	}
	if p := charts[0].Series[0].Points[0]; !matches(*p.High, p.Tolerance, "140") || !matches(*p.Low, p.Tolerance, "30") {
		t.Errorf("the high is %g and the low is %g, want 140 and 30", *p.High, *p.Low)
	}
}
