package tap

import (
	"math"
	"slices"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/tap/chart"
)

// drawSVG shows markup and returns its lists.
func drawSVG(t *testing.T, markup string) []List {
	t.Helper()
	return read(t, open(t, `<body style="margin:0;font:16px sans-serif">`+markup), Options{SVG: true, Labels: true, Settle: -1})
}

func sameBox(a, b Box, within float64) bool {
	return max(math.Abs(a.X-b.X), math.Abs(a.Y-b.Y), math.Abs(a.Right()-b.Right()), math.Abs(a.Bottom()-b.Bottom())) <= within
}

func TestSVGShapesAreWhereTheBrowserPutsThem(t *testing.T) {
	tab := open(t, `<body style="margin:0"><style>.red { fill: red; height: 12px }</style>
		<svg width="400" height="300" viewBox="0 0 200 150" style="overflow:visible;padding:7px;margin:30px">
		<defs><path id="dot" d="M3 0A3 3 0 1 1-3 0A3 3 0 1 1 3 0z"/><linearGradient id="g"><stop stop-color="red"/></linearGradient>
			<symbol id="s" viewBox="0 0 1 1"><rect style="fill:inherit" width="1" height="1"/></symbol></defs>
		<g fill="red" transform="translate(10 5) scale(2 1)"><rect class="seen" width="10%" height="9" rx="2"/></g>
		<rect class="seen red" y="20" width="9" height="1" style="translate:60px"/>
		<ellipse class="seen red" cx="90" cy="20" rx="9" ry="4"/>
		<polygon class="seen" fill="url(#g)" points="0,50 20,50 9,70"/>
		<use class="seen red" href="#dot" x="120" y="40"/>
		<use class="seen" fill="red" href="#s" x="140" width="8" height="8"/>
		<svg x="100" y="100" width="40" height="40" viewBox="0 0 4 4"><circle class="seen red" cx="2" cy="2" r="1"/><rect x="9" width="1" height="1"/></svg>
		<rect class="seen red" x="-12" y="90" width="9"/>
		<g display="none"><rect width="9" height="9"/></g><rect width="9" height="9" opacity="0"/><rect width="9" height="9" visibility="hidden"/>
		<clipPath id="c"><rect x="150" width="9" height="9"/></clipPath><rect width="9" height="9" clip-path="url(#c)"/></svg>`)
	var want []Box
	testbed.Eval(t, tab, `[...document.querySelectorAll(".seen")].map((e) => e.getBoundingClientRect())
		.map(({x, y, width, height}) => ({x: x - 37, y: y - 37, width, height}))`, &want)
	list := only(t, tab, Options{SVG: true, Settle: -1})
	if list.Context != "svg" || list.NoStream || len(list.Shapes) != len(want) {
		t.Fatalf("want %d shapes in %+v", len(want), list)
	}
	for i, shape := range list.Shapes {
		if !sameBox(shape.Box, want[i], 0.1) || shape.Fill.Color != (Color{R: 255, A: 255}) {
			t.Errorf("shape %d is %v at %v, want red at %v", i, shape.Fill.Color, shape.Box, want[i])
		}
	}
	if dot := list.Shapes[4].Paths[0].Segments; len(dot) != 1 || math.Abs(dot[0].Arc.Sweep) < 6.283 {
		t.Errorf("two half circles gave %+v, want one whole arc", dot)
	}
}

func TestSVGTextIsSplitIntoTheLinesThatShow(t *testing.T) {
	tab := open(t, `<body style="margin:0;font:16px sans-serif"><svg width="400" height="300">
		<text class="seen" x="100" y="20" text-anchor="end" dy=".35em">  one
			<title>unseen</title><tspan>line</tspan> </text>
		<text x="100" y="60" text-anchor="middle"><tspan class="seen">first</tspan><tspan class="seen" x="100" dy="20">second</tspan></text>
		<text class="seen" transform="translate(200 100) rotate(-90)" dominant-baseline="central">turned</text>
		<text class="seen" x="250" y="30" dominant-baseline="hanging">hung</text>
		<text y="200">covered</text><rect y="180" width="100" height="30"/></svg>`)
	var want []Box
	testbed.Eval(t, tab, `[...document.querySelectorAll(".seen")].map((e) => e.getBoundingClientRect().toJSON())`, &want)
	list := only(t, tab, Options{SVG: true, Labels: true, Settle: -1})
	wantTexts(t, shown(list), "one line", "first", "second", "turned", "hung")
	for i, text := range list.Texts[:min(len(want), len(list.Texts))] {
		if !sameBox(text.Box, want[i], 3) {
			t.Errorf("%q is at %v, want %v", text.Text, text.Box, want[i])
		}
	}
	if first := list.Texts[0]; first.Align != "right" || first.Baseline != "middle" || math.Abs(first.Anchor.Y-20) > 0.1 || len(list.Labels) > 0 {
		t.Errorf("got %+v, and the labels %v", first, list.Labels)
	}
}

func TestIconsAndTheAxesOfACanvasAreNotDrawings(t *testing.T) {
	lists := drawSVG(t, `<svg width="48" height="48"><circle r="20"/></svg><div style="position:relative">
		<svg width="360" height="200"><path d="M40 0V160H350" stroke="black" fill="none"/><text y="20">10</text></svg>
		<canvas style="position:absolute;left:40px;top:0"></canvas></div>
		<div style="position:relative"><svg width="200" height="99"><circle r="20"/></svg>
		<svg width="200" height="99" style="position:absolute;left:0"><text x="50" y="20">Title</text></svg></div>`)
	if len(lists) != 2 || lists[0].Context == "svg" || len(lists[1].Layers) != 2 || len(lists[1].Shapes) != 1 || len(lists[1].Texts) != 1 {
		t.Errorf("want the canvas, and two SVG layers as one list: %+v", lists)
	}
}

func TestLibrariesAreReadInSVG(t *testing.T) {
	for _, library := range []string{"recharts", "plotly", "echarts", "vega"} {
		t.Run(library, func(t *testing.T) {
			tab := testbed.Open(t, testbed.Server(t).URL+"/svgcharts/?library="+library, Scripts()...)
			for _, kind := range []string{"bar", "line", "pie"} {
				var truth svgTruth
				testbed.Eval(t, tab, `show("`+kind+`")`, &truth)
				charts := chart.Read(read(t, tab, Options{SVG: true, Labels: true, Settle: patient}))
				if len(charts) != 1 || charts[0].Kind != kind || !truth.matches(charts[0]) {
					t.Errorf("%s: got %d charts, want %v", kind, len(charts), truth)
					for _, c := range charts {
						t.Log(c.Describe(0))
					}
				}
			}
		})
	}
}

type svgTruth struct {
	Categories []string
	Series     []struct {
		Name   string
		Values []float64
	}
}

func (truth svgTruth) matches(c chart.Chart) bool {
	for _, want := range truth.Series {
		at := slices.IndexFunc(c.Series, func(s chart.Series) bool { return s.Name == want.Name || c.Kind == chart.Pie })
		if at < 0 || len(c.Series[at].Points) != len(want.Values) {
			return false
		}
		scale := 1.0
		if c.Kind == chart.Pie {
			scale = 100 / (want.Values[0] + want.Values[1] + want.Values[2] + want.Values[3])
		}
		for i, value := range want.Values {
			if !slices.ContainsFunc(c.Series[at].Points, func(p chart.Point) bool {
				return p.X == truth.Categories[i] && p.Y != nil && math.Abs(*p.Y-value*scale) <= max(p.Tolerance, 0.05) && p.Tolerance < 25
			}) {
				return false
			}
		}
	}
	return len(c.Series) == len(truth.Series)
}
