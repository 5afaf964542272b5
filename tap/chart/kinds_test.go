package chart_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/tap/chart"
)

// tables holds the data of the specifications below.
const tables = `const Q = (field, more) => ({field, type: "quantitative", ...more}), N = (field, more) => ({field, ...more});
	const rows = (count, row) => ({values: range(count, row)});
	const fuels = rows(9, (i) => ({depot: ["East", "North", "West"][i % 3], fuel: ["coal", "gas", "oil"][i / 3 | 0], tonnes: 9 + i * 23 % 43}));
	const loads = rows(24, (i) => ({site: ["Alder", "Brook", "Cliff"][i >> 3], shift: ["Day", "Night"][i >> 2 & 1], hour: i % 4 * 2, load: 9 + i * 17 % 41}));
	const calls = rows(24, (i) => ({day: ["Mon", "Tue", "Wed"][i >> 3], hour: i % 8, calls: 10 + i * 11 % 31}));
	const cloud = rows(30, (i) => ({a: i * 7 % 31, b: i * 13 % 47, c: 10 + i * 19 % 53, kind: "PQR"[i % 3]}));`

// The truth of each is Vega's own scene graph: every mark has to be read, nothing else, and the reading has to be complete.
func TestKindsAndLayouts(t *testing.T) {
	w := openWorkbench(t)
	for name, spec := range map[string]string{
		"grouped bars over tick marks": `data: fuels, mark: "bar", encoding: {x: N("depot"), xOffset: N("fuel"), y: Q("tonnes"), color: N("fuel")}`,
		"bars one over another":        `data: fuels, mark: {type: "bar", opacity: 0.6}, encoding: {x: N("depot"), y: Q("tonnes", {stack: null}), color: N("fuel")}`,
		"numbers sorted as categories": `data: rows(12, (i) => ({age: 5 * i, n: 9 + i * 5 % 13})), mark: "bar", encoding: {y: N("age", {sort: "-x"}), x: Q("n")}`,
		"a histogram and its mean":     `data: cloud, layer: [{mark: "bar", encoding: {x: Q("b", {bin: true}), y: {aggregate: "count"}}}, {mark: {type: "rule", color: "red", size: 4}, encoding: {x: Q("b", {aggregate: "mean"})}}]`,
		"ranges on their side":         `data: rows(3, (i) => ({task: "ABC"[i], from: 1 + 3 * i, to: 3 + 4 * i})), mark: "bar", encoding: {y: N("task"), x: Q("from"), x2: N("to")}`,
		"a dot plot":                   `data: fuels, mark: "point", encoding: {y: N("depot"), x: Q("tonnes"), color: N("fuel")}`,
		"a strip plot":                 `data: cloud, mark: "tick", encoding: {y: N("kind"), x: Q("b")}`,
		"a box plot":                   `data: loads, mark: {type: "boxplot", extent: "min-max"}, encoding: {x: N("site"), y: Q("load")}`,
		"a box plot on its side":       `data: loads, mark: "boxplot", encoding: {y: N("site"), x: Q("load")}`,
		"error bars":                   `data: loads, encoding: {x: N("site")}, layer: [{mark: {type: "errorbar", extent: "stdev", ticks: false}, encoding: {y: Q("load")}}, {mark: "point", encoding: {y: Q("load", {aggregate: "mean"})}}]`,
		"a line in its band":           `data: loads, encoding: {x: Q("hour")}, layer: [{mark: {type: "errorband", extent: "stdev"}, encoding: {y: Q("load")}}, {mark: "line", encoding: {y: Q("load", {aggregate: "mean"})}}]`,
		"a heat map":                   `data: calls, mark: "rect", encoding: {x: N("hour"), y: N("day", {sort: null}), color: Q("calls")}`,
		"a heat map with its values":   `data: calls, encoding: {x: N("hour"), y: N("day")}, layer: [{mark: "rect", encoding: {color: Q("calls")}}, {mark: "text", encoding: {text: Q("calls")}}]`,
		"a punch card":                 `data: calls, mark: "circle", encoding: {x: N("day"), y: N("hour", {type: "ordinal", axis: {labelExpr: "datum.label + ':00'"}}), size: Q("calls")}`,
		"bubbles":                      `data: cloud, mark: "point", encoding: {x: Q("a"), y: Q("b"), size: Q("c")}`,
		"coloured by value":            `data: cloud, mark: "circle", encoding: {x: Q("a"), y: Q("b"), color: Q("c", {scale: {range: ["#00f", "#f00"], interpolate: "rgb"}})}`,
		"named by shape":               `data: cloud, mark: "point", encoding: {x: Q("a"), y: Q("b"), shape: N("kind")}`,
		"named by dashes":              `data: fuels, mark: "line", encoding: {x: N("depot"), y: Q("tonnes"), strokeDash: N("fuel")}`,
		"a connected scatter plot":     `data: cloud, mark: {type: "line", point: true}, encoding: {x: Q("a"), y: Q("b"), order: Q("c")}`,
		"columns that share y":         `data: loads, mark: "line", width: 150, encoding: {column: N("site"), x: Q("hour"), y: Q("load"), color: N("shift")}`,
		"rows that share x":            `data: loads, mark: "bar", height: 120, encoding: {row: N("site"), x: N("hour"), y: Q("load"), color: N("shift")}`,
		"a grid of panels":             `data: loads, mark: "bar", width: 150, encoding: {row: N("shift"), column: N("site"), y: N("hour"), x: Q("load")}`,
		"wrapped panels":               `data: loads, mark: "point", width: 200, height: 200, encoding: {facet: N("site", {columns: 2}), x: Q("hour"), y: Q("load")}`,
		"an axis for each row": `data: rows(4, (i) => ({kpi: ["Calls", "Leads", "Rating", "Sales"][i], now: [870, 64, 4.2, 310][i]})), facet: {row: N("kpi", {title: "", header: {labelAngle: 0}})},
			spacing: 10, resolve: {scale: {x: "independent"}}, spec: {mark: "bar", encoding: {x: Q("now", {title: null})}}`,
	} {
		t.Run(name, func(t *testing.T) {
			drawn := w.recorded(t, tables+`return (await import("/gallery/gallery.bundle.js")).show({`+spec+`}, "canvas")`)
			var truth charttruth.Page
			testbed.Must(t, json.Unmarshal(drawn.Truth, &truth))
			reading := chart.ReadPage(drawn.Lists)
			if outcome, problems := truth.Judge(reading); outcome != charttruth.Right {
				t.Errorf("%s: %.400s %v", outcome, strings.Join(problems, "; "), reading.Unread)
			}
		})
	}
}

func TestKindsOfOtherLibraries(t *testing.T) {
	runScenarios(t, []scenario{
		{"a radar", `chartjs("radar", [..."ABCDE"], [{label: "p", data: [5, 9, 3, 7, 6]}, {label: "q", data: [8, 4, 6, 5, 9]}])`,
			[]string{"radar|p|A B C D E|5 9 3 7 6", "radar|q|A B C D E|8 4 6 5 9"}},
		{"a radar with no scale", `echart({radar: {indicator: [..."ABC"].map((name) => ({name, max: 10})), clockwise: true}, series: [{type: "radar", data: [[5, 9, 3]]}]})`,
			[]string{"radar||A B C|? ? ?"}},
		{"box plots in groups", `echart({legend: {}, xAxis: {data: [..."AB"]}, yAxis: {}, series: [{name: "p", type: "boxplot", data: [[1, 3, 4, 6, 9], [2, 4, 5, 8, 10]]},
				{name: "q", type: "boxplot", data: [[1, 2, 3, 5, 7], [3, 5, 7, 8, 9]]}]})`, []string{"boxplot|p|A B|4 5", "boxplot|q|A B|3 7"}},
		{"a heat map with handles on its scale", `echart({xAxis: {data: [..."ABC"]}, yAxis: {type: "category", data: [..."PQ"]}, visualMap: {max: 12, calculable: true, right: 0},
				series: [{type: "heatmap", data: range(6, (i) => [i % 3, i / 3 | 0, 2 * i + 1])}]})`, []string{"heatmap|Q|A B C|7 9 11", "heatmap|P|A B C|1 3 5"}},
		{"a heat map whose scale runs downwards", `const c = pen(), color = (v) => "rgb(" + [25.5 * v, 0, 255 - 25.5 * v] + ")"; c.textAlign = "center"; c.textBaseline = "middle";
				[[1, 8, 4], [6, 2, 9]].forEach((row, y) => row.forEach((v, x) => { c.fillStyle = color(v); c.fillRect(50 + 60 * x, 20 + 60 * y, 60, 60) }));
				const strip = c.createLinearGradient(0, 20, 0, 140); strip.addColorStop(0, color(10)); strip.addColorStop(1, color(0)); c.fillStyle = strip; c.fillRect(260, 20, 14, 120); c.fillStyle = "#000";
				[..."ABC"].forEach((name, x) => c.fillText(name, 80 + 60 * x, 152)); [..."PQ"].forEach((name, y) => c.fillText(name, 36, 50 + 60 * y)); for (const v of [0, 5, 10]) c.fillText(v, 288, 140 - 12 * v)`,
			[]string{"heatmap|P|A B C|1 8 4", "heatmap|Q|A B C|6 2 9"}},
		{"thin candles", `const close = range(250, (i) => 300 + 60 * Math.sin(i / 25) + 9 * Math.sin(i * 1.7)).map(Math.round);
				echart({xAxis: {data: range(250, (i) => i + 1)}, yAxis: {}, series: [{type: "candlestick", data: close.map((c, i) => { const o = close[i - 1] ?? c - 4; return [o, c, Math.min(o, c) - 5, Math.max(o, c) + 5] })}]}, 1000, 480)`,
			[]string{"candlestick|||" + thinCloses()}},
		{"a stack of lines that prints its own values", `echart({xAxis: {data: [..."ABC"]}, yAxis: {}, series: [[12, 31, 22], [44, 18, 27]].map((data) => ({type: "line", stack: 1, label: {show: true}, data}))})`,
			[]string{"line||A B C|12 31 22", "line||A B C|44 18 27"}},
		{"shades of two series", `echart({legend: {}, xAxis: {}, yAxis: {}, visualMap: {show: false, dimension: 1, min: 0, max: 100, inRange: {colorLightness: [0.8, 0.35]}},
				series: Object.entries({River: [12, 31, 66], Lake: [84, 58, 8]}).map(([name, v]) => ({name, type: "scatter", data: v.map((y, i) => [i + 1, y])}))})`,
			[]string{"scatter|River|1 2 3|12 31 66", "scatter|Lake|1 2 3|84 58 8"}},
		{"names on the bars", `echart({xAxis: {}, yAxis: {type: "category", inverse: true, data: ["Tools", "Paint", "Garden"], axisLabel: {show: false}},
				series: [{type: "bar", data: [34, -21, 48], label: {show: true, formatter: "{b}"}}]})`, []string{"bar||Tools Paint Garden|34 -21 48"}},
		{"names and values over bars with no axis", `const c = pen(); c.textAlign = "center"; c.fillRect(20, 300, 600, 1); Object.entries({North: 230, East: 410, South: 175}).forEach(([name, v], i) => {
				c.fillStyle = "#06c"; c.fillRect(45 + 160 * i, 300 - v / 2, 70, v / 2); c.fillStyle = "#333"; c.fillText(name + " $" + v + "k", 80 + 160 * i, 290 - v / 2) })`,
			[]string{"bar||North East South|230000 410000 175000"}},
		{"labels lifted off their ticks", `echart({xAxis: {data: [..."ABC"]}, yAxis: {axisLabel: {inside: true, formatter: (v) => v + "\n"}, splitLine: {show: false}}, series: [{type: "line", data: [120, 185, 90]}]}, 600, 280)`,
			[]string{"line||A B C|120 185 90"}},
		{"rounded ticks that repeat", `chartjs("line", [..."ABC"], [{label: "n", data: [0.002, 0.03, 0.012]}], {scales: {y: {ticks: {callback: (v) => v.toFixed(2) + " MB"}}}})`,
			[]string{"line|n|A B C|0.002 0.03 0.012"}},
	})
}

func TestWhatIsRefusedIsNamed(t *testing.T) {
	w := openWorkbench(t)
	for name, script := range map[string]string{
		"polar area": `chartjs("polarArea", [..."ABCDE"], [{data: [8, 9, 7.5, 8.2, 6]}])`,
		"gauge":      `echart({series: [{type: "gauge", progress: {show: true}, data: [{value: 40}]}]})`,
		"funnel":     `echart({series: [{type: "funnel", data: [60, 40, 20].map((value) => ({value, name: "Step " + value}))}]})`,
		"sunburst":   `echart({series: [{type: "sunburst", data: [{value: 9, children: [{value: 3}, {value: 2}]}, {value: 6, children: [{value: 2}]}]}]})`,
		"treemap":    `echart({series: [{type: "treemap", breadcrumb: {show: false}, data: [30, 21, 13, 8, 5].map((value) => ({value, name: "n" + value}))}]})`,
		"Sankey": `echart({series: [{type: "sankey", data: [..."abcd"].map((name) => ({name})),
			links: [["a", "c", 5], ["a", "d", 3], ["b", "c", 2], ["b", "d", 7]].map(([source, target, value]) => ({source, target, value}))}]})`,
		"Gantt": `chartjs("bar", [..."ABC"], [{backgroundColor: "teal", data: [[1, 9], [6, 20], [15, 28]].map((days) => days.map((day) => Date.UTC(2024, 2, day)))}],
			{indexAxis: "y", scales: {x: {type: "time", min: Date.UTC(2024, 2, 1), time: {unit: "day"}}}})`,
		"radial bar": `echart({polar: {radius: [40, 150]}, angleAxis: {show: false, max: 10}, radiusAxis: {data: [..."ABC"]}, series: [{type: "bar", coordinateSystem: "polar", data: [3, 5, 8]}]})`,
		"network": `echart({series: [{type: "graph", layout: "circular", data: [..."abcde"].map((name) => ({name})),
			links: ["ab", "ac", "ad", "ae", "bd"].map(([source, target]) => ({source, target}))}]})`,
		"a map": `const c = pen(); range(8, (n) => { c.fillStyle = "hsl(200 60% " + (30 + 6 * n) + "%)"; c.beginPath();
			range(30 + n, (i) => { const r = 45 + i * 37 % 23, angle = i * 6.28 / (30 + n); c.lineTo(90 + n % 4 * 140 + r * Math.cos(angle), 100 + (n >> 2) * 150 + r * Math.sin(angle)) }); c.fill() })`,
		"no scale": `echart({xAxis: {data: [..."ABCD"]}, yAxis: {type: "category", data: [1, 2, 3]}, visualMap: {max: 12, show: false}, series: [{type: "heatmap", data: range(12, (i) => [i % 4, i >> 2, i])}]})`,
	} {
		if reading := chart.ReadPage(w.recorded(t, script).Lists); len(reading.Charts) > 0 || len(reading.Unread) != 1 || !strings.Contains(reading.Unread[0].Reason, name) {
			t.Errorf("%s: got %d charts and %v", name, len(reading.Charts), reading.Unread)
		}
	}
}

func thinCloses() (closes string) {
	for i := range 250 {
		closes += fmt.Sprint(math.Round(300+60*math.Sin(float64(i)/25)+9*math.Sin(float64(i)*1.7)), " ")
	}
	return closes
}
