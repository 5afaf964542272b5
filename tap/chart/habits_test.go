package chart_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/tap/chart"
)

// strokes adds to axes: line(colour, values), disc(x, y, colour), and outline(fill, x, y, x, y, ...).
const strokes = axes + `const line = (colour, values) => { c.strokeStyle = colour; c.beginPath(); values.forEach((v, i) => v === null || c.lineTo(120 + 100 * i, at(v))); c.stroke() };
	const disc = (x, y, colour) => { c.fillStyle = colour; c.beginPath(); c.arc(x, y, 4, 0, 7); c.fill() };
	const outline = (fill, ...xy) => { c.fillStyle = fill; c.strokeStyle = "#222"; c.beginPath(); while (xy.length) c.lineTo(xy.shift(), xy.shift()); c.fill(); c.stroke() };`

// Each drawing is a habit of some library, and has to be read completely.
func TestHabitsOfLibraries(t *testing.T) {
	w := openWorkbench(t)
	const bars = "bar||A B C|30 85 60"
	for name, one := range map[string]struct{ script, series string }{
		"a menu button": {threeBars + `c.strokeStyle = "#666"; c.lineWidth = 3; c.beginPath(); for (const y of [14, 19, 24]) { c.moveTo(585, y); c.lineTo(599, y) } c.stroke()`, bars},
		"a logo":        {threeBars + `c.strokeStyle = "#888"; c.beginPath(); c.moveTo(4, 375); c.quadraticCurveTo(25, 345, 56, 375); c.stroke()`, bars},
		"plates under values": {threeBars + `[30, 85, 60].forEach((v, i) => { c.fillStyle = "#fff9"; c.fillRect(108 + 100 * i, at(v / 2) - 9, 24, 18);
			c.fillStyle = "#000"; c.fillText(v, 120 + 100 * i, at(v / 2) + 4) })`, bars},
		"a callout":              {strokes + `names([..."ABC"]); line("teal", [30, 85, 60]); disc(320, at(90), "red"); c.fillText("Record", 320, at(90) - 9)`, "line||A B C|30 85 60"},
		"a marker on every bar":  {strokes + `names([..."ABC"]); [30, 85, 60].forEach((v, i) => { c.fillStyle = "teal"; c.fillRect(100 + 100 * i, at(v), 40, 2.8 * v); disc(120 + 100 * i, at(v), "teal") })`, bars},
		"a trend line":           {strokes + `names([..."ABCDE"]); line("teal", [30, 85, 60, 20, 70]); c.setLineDash([5, 5]); line("teal", [45, null, null, null, 60])`, "line||A B C D E|30 85 60 20 70"},
		"a marker and no corner": {strokes + `names([..."ABCD"]); line("teal", [10, null, 50, 20]); [10, 30, 50, 20].forEach((v, i) => disc(120 + 100 * i, at(v), "teal"))`, "line||A B C D|10 30 50 20"},
		"dash by dash": {strokes + `names([..."ABC"]); c.strokeStyle = "teal"; c.beginPath(); const y = (x) => at(x < 220 ? 30 + (x - 120) / 2 : 80 - (x - 220) / 5);
			for (let x = 120; x < 320; x += 5) { c.moveTo(x, y(x)); c.lineTo(x + 2, y(x + 2)) } c.stroke(); [120, 220, 320].forEach((x) => disc(x, y(x), "teal"))`, "line||A B C|30 80 60"},
		"a B-spline": {strokes + `names([..."ABCD"]); const v = [30, 85, 20, 60], p = [...v.keys(), 3].map((i) => [120 + 100 * i, at(v[i])]);
			const mix = (i, ...shares) => [0, 1].map((k) => shares.reduce((sum, share, j) => sum + (share && share * p[i + j][k]) / 6, 0));
			c.strokeStyle = "teal"; c.beginPath(); c.moveTo(...p[0]); c.lineTo(...mix(0, 5, 1));
			for (const i of [0, 1, 2]) c.bezierCurveTo(...mix(i, 4, 2), ...mix(i, 2, 4), ...mix(i, 1, 4, 1)); c.lineTo(...p[3]); c.stroke()`, "line||A B C D|30 85 20 60"},
		"candles in one outline": {strokes + `names([..."ABC"]); [[30, 50], [50, 70], [70, 40]].forEach(([open, close], i) => { const x = 120 + 100 * i, a = at(Math.max(open, close)), b = at(Math.min(open, close));
			outline(close > open ? "green" : "red", x - 9, a, x, a, x, a - 20, x, a, x + 9, a, x + 9, b, x, b, x, b + 20, x, b, x - 9, b, x - 9, a - 0.5) })`, "candlestick||A B C|50 70 40"},
		"boxes in two halves": {strokes + `names([..."ABC"]); [40, 60, 50].forEach((median, i) => { const x = 120 + 100 * i, m = at(median); for (const side of [1, -1]) { const q = m + 25 * side, end = q + 30 * side;
			outline(side > 0 ? "teal" : "orange", x - 20, m, x + 20, m, x + 20, q, x, q, x, end, x + 10, end, x - 10, end, x, end, x, q, x - 20, q, x - 20, m) } })`, "boxplot||A B C|40 60 50"},
		"groups of categories": {axes + `names(["Q1", "Q2", "Q1", "Q2"]); c.fillText("Oslo", 170, 358); c.fillText("Rome", 370, 358); c.fillStyle = "teal";
			[30, 85, 60, 20].forEach((v, i) => c.fillRect(100 + 100 * i, at(v), 40, 2.8 * v))`, "bar||Oslo_/_Q1 Oslo_/_Q2 Rome_/_Q1 Rome_/_Q2|30 85 60 20"},
		"a population pyramid": {`echart({legend: {}, xAxis: {axisLabel: {formatter: Math.abs}}, yAxis: {data: [..."ABC"], inverse: true},
			series: [{name: "Men", data: [-3, -5, -2]}, {name: "Women", data: [4, 5.5, 1]}].map((s) => ({...s, type: "bar", stack: 1}))})`, "bar|Men|A B C|-3 -5 -2;bar|Women|A B C|4 5.5 1"},
		"a tooltip with no name": {strokes + `names([..."ABC"]); line("teal", [30, 85, 60]); document.body.insertAdjacentHTML("beforeend", "<div style='position:absolute;left:300px;top:100px'>" +
			"<span style='display:inline-block;width:10px;height:10px;background:teal'></span> <b>85</b></div>")`, "line||A B C|30 85 60"},
		"arrows with their values": {`echart({legend: {}, xAxis: {data: [..."AB"]}, yAxis: {}, series: [{name: "p", data: [20, 30]}, {name: "q", data: [40, 31]}].map(
			(s) => ({...s, type: "bar", markLine: {data: [{type: "average"}]}}))})`, "bar|p|A B|20 30;bar|q|A B|40 31"},
		"bands of one colour, across and down": {strokes + `names([1, 2, 3]); c.fillStyle = "#0a03"; c.fillRect(60, at(30), 540, 84); c.fillRect(60, 40, 110, 280);
			[30, 85, 60].forEach((v, i) => disc(120 + 100 * i, at(v), "teal"))`, "scatter||1 2 3|30 85 60"},
		"a radar with a gap": {`chartjs("radar", [..."ABCDE"], [{label: "p", data: [4, 8, null, 6, 9], fill: true}], {scales: {r: {min: 0}}})`, "radar|p|A B D E|4 8 6 9"},
		"a radar drawn inwards, its numbers to the right": {`const c = pen(), on = (i, r) => [320 + r * Math.sin(i * Math.PI / 2.5), 190 - r * Math.cos(i * Math.PI / 2.5)]; c.textAlign = "center"; c.strokeStyle = "#ccc";
			range(5, (i) => { c.beginPath(); c.moveTo(...on(i, 150)); c.lineTo(320, 190); c.stroke(); c.fillText("ABCDE"[i], ...on(i, 165)) }); [0, 5, 10, 15].forEach((v) => c.fillText(v, 320 + 10 * v, 205));
			c.strokeStyle = "teal"; c.beginPath(); [4, 8, 12, 6, 9].forEach((v, i) => c.lineTo(...on(i, 10 * v))); c.closePath(); c.stroke()`, "radar||A B C D E|4 8 12 6 9"},
	} {
		t.Run(name, func(t *testing.T) {
			reading := chart.ReadPage(w.recorded(t, one.script).Lists)
			if expect(t, reading.Charts, strings.Split(one.series, ";")...); !reading.Complete {
				t.Error(reading.Unread)
			}
		})
	}
}

func TestYearsInTheMiddleOfTheirSpan(t *testing.T) {
	charts := openWorkbench(t).draw(t, axes+`[2021, 2022, 2023, ""].forEach((year, i) => { c.beginPath(); c.moveTo(60 + 180 * i, 40); c.lineTo(60 + 180 * i, 320); c.stroke(); c.fillText(year, 150 + 180 * i, 340) });
		c.strokeStyle = "teal"; c.beginPath(); range(36, (i) => c.lineTo(60 + (Date.UTC(2021, i) - Date.UTC(2021, 0)) / 864e5 * 180 / 365, at(20 + i * 7 % 50))); c.stroke()`)
	if len(charts) != 1 || charts[0].Series[0].Points[0].X != "2021-01" {
		t.Errorf("got %+v", charts)
	}
}

// In each drawing the obvious reading may be wrong, and nothing shows whether it is.
func TestWhatMayMisleadIsFlagged(t *testing.T) {
	w := openWorkbench(t)
	const pair = `chartjs("bar", [..."ABC"], [{type: "%s", label: "p", data: [5, 2, 4], stack: "s"}, {type: "line", label: "q", data: [1, 3, 2], stack: "s"}], {scales: {y: {stacked: true, min: 0}}})`
	for script, want := range map[string]string{
		fmt.Sprintf(pair, "line"): "running total",
		`chartjs("line", [..."ABCDE"], [{data: [2, 2, 5, 3, 4], stepped: "after", pointRadius: 0}])`: "which end of a step",
		strokes + `names([..."ABCD"]); const edge = (values) => values.map((v, i) => [120 + 100 * i, at(v)]);
			for (const [colour, top, floor] of [["teal", [10, 30, 50, 40], [0, 0, 0, 0]], ["orange", [30, 70, 20, 90], [10, 30, 50, 40]]]) {
				c.fillStyle = colour; c.globalAlpha = 0.5; c.beginPath(); [...edge(top), ...edge(floor).reverse()].forEach((p) => c.lineTo(...p)); c.fill() }`: "an area crosses",
		fmt.Sprintf(pair, "bar"): "running total",
		axes + `range(6, (i) => c.fillText(i, 80 + 100 * i, 340)); c.strokeStyle = "teal"; c.beginPath(); [0, 1, 2, 4, 5].forEach((i) => c.lineTo(80 + 100 * i, at(20 + i * 37 % 70))); c.stroke()`: "no corner",
		strokes + `names([..."ABCD"]); c.beginPath(); c.rect(60, 0, 400, 320); c.clip(); line("teal", [30, 85, 60, 20, 70, 10])`:                                                                    "past the side",
		strokes + `names([0, 1, 2, 3, 4]); c.strokeStyle = "teal"; c.beginPath(); range(80, (i) => c.lineTo(120 + 10 * (i >> 1), at(20 + (i >> 1) * 7 % 50))); c.stroke()`:                          "one pixel",
		strokes + `names([0, 1, 2, 3, 4]); range(40, (i) => disc(120 + 10 * i, at(20 + i * 7 % 50), "hsl(" + 9 * i + " 80% 40%)"))`:                                                                 "differ in colour",
		`echart({series: [{type: "pie", roseType: "radius", data: [9, 6, 4].map((value) => ({value, name: "n" + "abcdefghij"[value]}))}]})`:                                                         "differ in radius",
		`echart({series: [{type: "pie", data: [{value: 9, name: "a"}, {value: 6, name: "b"}, {value: 4, label: {show: false}}]}]})`:                                                                 "a slice has no name",
	} {
		if reading := chart.ReadPage(w.recorded(t, script).Lists); len(reading.Charts) != 1 || reading.Charts[0].Complete || !strings.Contains(fmt.Sprint(reading.Unread), want) {
			t.Errorf("%s: got %d charts and %v", want, len(reading.Charts), reading.Unread)
		}
	}
}
