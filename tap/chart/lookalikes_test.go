package chart_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/tap/chart"
)

// bare adds to strokes: bar(place, value, colour, from), and text(words, x, y, size, alignment).
const bare = strokes + `const bar = (i, v, colour = "teal", from = 0) => { c.fillStyle = colour; c.fillRect(100 + 100 * i, at(from + v), 40, 2.8 * v) };
	const text = (words, x, y, size = 12, align = "center") => { c.font = size + "px sans-serif"; c.textAlign = align; c.fillStyle = "#000"; c.fillText(words, x, y) };`

// In each drawing a label or a mark could be taken for another, and the right reading is complete.
func TestLookalikesAreToldApart(t *testing.T) {
	w := openWorkbench(t)
	for name, one := range map[string]struct{ script, series string }{
		"bars drawn out of order":      {bare + `names([..."ABCD"]); [[0, 30], [3, 20], [1, 85], [2, 60]].forEach(([i, v]) => bar(i, v))`, "bar||A B C D|30 85 60 20"},
		"bars out of order on a scale": {bare + `names([0, 10, 20, 30, 40]); [[0, 30], [3, 20], [1, 85], [2, 60]].forEach(([i, v]) => bar(i, v))`, "bar||0 10 20 30|30 85 60 20"},
		"a year in the legend":         {`chartjs("bar", [..."ABC"], [{label: "2024", data: [30, 85, 60]}])`, "bar|2024|A B C|30 85 60"},
		"ages in a pie's legend":       {`chartjs("pie", ["0-9", "10-19", "20+"], [{data: [20, 30, 50]}])`, "pie||0-9 10-19 20+|20 30 50"},
		"an amount and a share":        {`chartjs("pie", ["Oak 40 · 20%", "Elm 160 · 80%"], [{data: [40, 160]}])`, "pie||Oak Elm|40 160"},
		"an area of two points":        {`chartjs("line", ["Yes", "No"], [{label: "p", data: [30, 85], fill: true}], {scales: {y: {min: 0}}})`, "area|p|Yes No|30 85"},
		"more times than points": {bare + `range(10, (i) => text("1:" + String(6 * i).padStart(2, 0), 84 + 54 * i, 340));
			c.strokeStyle = "teal"; c.beginPath(); [30, 85, 60, 20].forEach((v, i) => c.lineTo(84 + 153 * i, at(v))); c.stroke()`, "line||01:00 01:17 01:34 01:51|30 85 60 20"},
		"digits between decades": {`const c = pen(); c.textBaseline = "middle"; c.textAlign = "right"; const at = (v) => 340 - 150 * Math.log10(v / 10);
			for (const v of [10, 20, 50, 100, 200, 500, 1000]) { const major = /^1/.test(v); c.font = (major ? 12 : 9) + "px sans-serif"; c.fillText(major ? v : String(v)[0], 50, at(v)) }
			c.strokeStyle = "teal"; c.beginPath(); [30, 700, 120].forEach((v, i) => { c.lineTo(120 + 100 * i, at(v)); c.font = "12px sans-serif"; c.textAlign = "center"; c.fillText("ABC"[i], 120 + 100 * i, 365) }); c.stroke()`,
			"line||A B C|30 700 120"},
		"a fall in a waterfall": {bare + `names([..."ABC"]); bar(0, 80); bar(1, 30, "teal", 50); bar(2, 50); text(80, 120, at(82)); text(-30, 220, at(82)); text(50, 320, at(52))`, "bar||A B C|80 -30 50"},
		"a neighbour's label": {bare + `names([..."ABC"]); [30, 85, 60].forEach((v, i) => { bar(i, v); bar(i, 5, "orange", v); text(5, 120 + 100 * i, at(v + 5) - 2) });
			text(85, 220, at(40)); text(60, 320, at(30))`, "bar||A B C|30 85 60;bar||A B C|5 5 5"},
		"tick marks in a series' colour": {bare + `names([..."ABC"]); line("teal", [30, 85, 60]); for (let v = 0; v <= 100; v += 20) { c.beginPath(); c.moveTo(60, at(v)); c.lineTo(66, at(v)); c.stroke() }`,
			"line||A B C|30 85 60"},
		"bins in many colours": {axes + `[0, 10, 20, 30].forEach((v, i) => c.fillText(v, 60 + 150 * i, 340));
			[[0, 4, 30, "red"], [4, 16, 85, "blue"], [20, 6, 60, "green"]].forEach(([x, w, v, colour]) => { c.fillStyle = colour; c.fillRect(60 + 15 * x, at(v), 15 * w, 2.8 * v) })`, "bar||2 12 23|30 85 60"},
		"labels set by their left ends": {bare + `[0, 2.5, 5, 7.5, 10].forEach((v, i) => { const x = 60 + 100 * i, {left, top} = c.canvas.getBoundingClientRect(); c.strokeStyle = "#ddd"; c.beginPath(); c.moveTo(x, 40); c.lineTo(x, 320); c.stroke();
			document.body.insertAdjacentHTML("beforeend", "<div style='position:absolute;font-size:12px;left:" + (left + x) + "px;top:" + (top + 326) + "px'>" + v + "</div>") });
			[[1, 30], [4.2, 85], [9, 60]].forEach(([x, v]) => disc(60 + 40 * x, at(v), "teal"))`, "scatter||1 4.2 9|30 85 60"},
	} {
		t.Run(name, func(t *testing.T) {
			reading := chart.ReadPage(w.recorded(t, one.script).Lists)
			if expect(t, reading.Charts, strings.Split(one.series, ";")...); !reading.Complete {
				t.Error(reading.Unread)
			}
		})
	}
}

func TestALabelThatWasNudgedInwardsNamesItsTick(t *testing.T) {
	charts := openWorkbench(t).draw(t, bare+`c.fillStyle = "teal"; range(24, (i) => c.fillRect(112 + 20 * i, at(10 + i), 16, 28 + 2.8 * i)); c.strokeStyle = "#666";
		[[2, "Ayr"], [9, "Bath"], [16, "Cork"], [23, "Dunfermline"]].forEach(([i, name]) => {
			const x = 120 + 20 * i; c.beginPath(); c.moveTo(x, 320); c.lineTo(x, 326); c.stroke(); text(name, x - 18 * (i == 23), 340) })`)
	if len(charts) != 1 || charts[0].Series[0].Points[23].X != "Dunfermline" {
		t.Errorf("got %+v", charts)
	}
}

func TestWhatIsUnusedOrThinnedIsFlagged(t *testing.T) {
	w := openWorkbench(t)
	for script, want := range map[string]string{
		bare + `names([..."ABC"]); [30, 85, 20].forEach((v, i) => bar(i, v)); [10, 40, 60].forEach((v, i) => bar(i, v, "orange"))`:                                                            "may hide",
		`echart({xAxis: [{data: [..."ABCD"]}, {data: [..."PQRS"]}], yAxis: {}, series: [[1, 5, 2, 6], [4, 2, 5, 1]].map((data, i) => ({type: "line", data, xAxisIndex: i}))})`:                "a second row",
		bare + `names([..."ABC"]); line("teal", [30, 85, 60]); line("red", [50, 20, 70]); text("North", 280, 370); text("South", 340, 370)`:                                                   "may name the series",
		bare + `names([0, 100, 200, 300, 400]); c.strokeStyle = "teal"; c.beginPath(); let x = 120; range(150, (i) => c.lineTo(x += 0.7 * (1 + i * 7 % 5), at(20 + i % 9))); c.stroke()`:      "thinned",
		bare + `names(["Mar 1", "Mar 11", "Mar 21", "Mar 31"]); c.strokeStyle = "teal"; c.beginPath(); range(31, (i) => i == 17 || c.lineTo(120 + 10 * i, at(20 + i * 37 % 70))); c.stroke()`: "no corner",
	} {
		if reading := chart.ReadPage(w.recorded(t, script).Lists); len(reading.Charts) != 1 || !strings.Contains(fmt.Sprint(reading.Unread), want) {
			t.Errorf("%s: got %d charts and %v", want, len(reading.Charts), reading.Unread)
		}
	}
}
