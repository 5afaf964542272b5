package chart_test

import (
	"math"
	"testing"

	"github.com/underpaint/underpaint/tap/chart"
)

func TestLines(t *testing.T) {
	runScenarios(t, []scenario{
		{"gaps and a lone point", `chartjs("line", [..."ABCDEFG"], [{label: "n", data: [1, 3, null, 5, null, 2, 4]}])`, []string{"line|n|A B D F G|1 3 5 2 4"}},
		{"flat", `chartjs("line", [..."ABC"], [{label: "p", data: [5, 5, 5]}, {label: "q", data: [1, 7, 3]}])`, []string{"line|p|A B C|5 5 5", "line|q|A B C|1 7 3"}},
		{"two points", `chartjs("line", [..."AB"], [{label: "n", data: [1, 7]}])`, []string{"line|n|A B|1 7"}},
		{"crossing at a point", `chartjs("line", [..."ABC"], [{label: "p", data: [1, 4, 9]}, {label: "q", data: [8, 4, 2]}])`, []string{"line|p|A B C|1 4 9", "line|q|A B C|8 4 2"}},
		{"stepped", `chartjs("line", [..."ABCD"], [{label: "n", data: [1, 7, 3, 5], stepped: true, pointRadius: 0}])`, []string{"line|n|A B C D|1 7 3 5"}},
		{"stepped three ways", `echart({xAxis: {data: [..."ABCD"]}, yAxis: {}, series: ["start", "middle", "end"].map((step, i) => ({type: "line", step, data: [1, 7, 3, 5].map((v) => v + 10 * i)}))})`,
			[]string{"line||A B C D|1 7 3 5", "line||A B C D|11 17 13 15", "line||A B C D|21 27 23 25"}},
		{"stepped, with a gap", `chartjs("line", [..."ABCDEFG"], [{label: "n", data: [1, 7, 3, null, 5, 2, 6], stepped: true, pointRadius: 0}])`, []string{"line|n|A B C E F G|1 7 3 5 2 6"}},
		{"a colour for each segment", `chartjs("line", [..."ABCD"], [{label: "n", data: [1, 7, 3, 5], borderColor: "green", segment: {borderColor: (s) => s.p0.y < s.p1.y ? "red" : undefined}}])`,
			[]string{"line|n|A B C D|1 7 3 5"}},
		{"stacked areas", `echart({legend: {}, xAxis: {data: [..."ABCD"], boundaryGap: false}, yAxis: {}, series: [[120, 132, 101, 134], [220, 182, 191, 234], [150, 232, 201, 154]].map(
				(data, i) => ({name: "pqr"[i], type: "line", stack: 1, areaStyle: {}, data}))})`,
			[]string{"area|p|A B C D|120 132 101 134", "area|q|A B C D|220 182 191 234", "area|r|A B C D|150 232 201 154"}},
		{"an area across zero", `chartjs("line", [..."ABCD"], [{label: "n", data: [4, -7, 3, -5], fill: true}])`, []string{"area|n|A B C D|4 -7 3 -5"}},
		{"hours", `echart({useUTC: true, xAxis: {type: "time"}, yAxis: {}, series: [{type: "line", data: [5, 9, 2, 7].map((v, i) => [Date.UTC(2024, 2, 5, 8 + i, 30), v])}]})`,
			[]string{"line||08:30 09:30 10:30 11:30|5 9 2 7"}},
		{"irregular dates", `chartjs("line", [], [{label: "n", data: [["2023-11-03", 5], ["2023-11-20", 9], ["2023-12-24", 2], ["2024-02-02", 7]].map(([x, y]) => ({x, y}))}],
				{scales: {x: {type: "time", time: {unit: "month"}}}})`,
			[]string{"line|n|2023-11-03 2023-11-20 2023-12-24 2024-02-02|5 9 2 7"}},
		{"smoothed through midpoints", `const c = pen(), ys = [20, 80, 40, 90, 10], at = (i) => [60 + i * 100, 300 - ys[i] * 2];
			c.textAlign = "right"; c.textBaseline = "middle"; for (const v of [0, 50, 100]) c.fillText(v, 40, 300 - v * 2);
			c.moveTo(...at(0)); for (let i = 1; i < 3; i++) c.quadraticCurveTo(...at(i), (at(i)[0] + at(i + 1)[0]) / 2, (at(i)[1] + at(i + 1)[1]) / 2);
			c.quadraticCurveTo(...at(3), ...at(4)); c.stroke()`,
			[]string{"line||? ? ? ? ?|20 80 40 90 10"}},
		{"bubbles", `chartjs("bubble", [], [{label: "n", data: [{x: 1, y: 5, r: 25}, {x: 4, y: 2, r: 6}, {x: 9, y: 8, r: 14}]}])`, []string{"scatter|n|1 4 9|5 2 8"}},
		{"images as markers", `const image = new Image(); image.src = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='12' height='12'><circle cx='6' cy='6' r='6'/></svg>"; await image.decode();
			chartjs("scatter", [], [{label: "n", pointStyle: image, data: [{x: 1, y: 5}, {x: 4, y: 2}, {x: 9, y: 8}]}])`, []string{"scatter|n|1 4 9|5 2 8"}},
		{"named points", `echart({xAxis: {}, yAxis: {}, series: [{type: "scatter", label: {show: true, position: "right", formatter: "{b}"},
				data: [["Oak", 1, 5], ["Elm", 4, 2], ["Ash", 9, 8]].map(([name, ...value]) => ({name, value}))}]})`, []string{"scatter||1 4 9|5 2 8"}},
		{"a logarithmic x", `echart({xAxis: {type: "log"}, yAxis: {}, series: [{type: "scatter", data: [[3, 5], [40, 2], [900, 8]]}]})`, []string{"scatter||3 40 900|5 2 8"}},
		{"candles over volume", `const c = lightweight.createChart(host()), days = range(4, (i) => "2024-01-0" + (i + 1));
			c.addSeries(lightweight.CandlestickSeries).setData([[50, 54], [54, 52], [52, 57], [57, 55]].map(([open, close], i) => ({time: days[i], open, close, high: 58, low: 49 - i})));
			const volume = c.addSeries(lightweight.HistogramSeries, {priceScaleId: "", color: "#88f", lastValueVisible: false}); volume.priceScale().applyOptions({scaleMargins: {top: 0.9, bottom: 0}});
			volume.setData([900, 400, 700, 200].map((value, i) => ({time: days[i], value}))); c.timeScale().fitContent()`,
			[]string{"candlestick||2024-01-01 2024-01-02 2024-01-03 2024-01-04|54 52 57 55", "bar|||? ? ? ?"}},
	})
}

func TestTwoAxes(t *testing.T) {
	const draw = `chartjs("line", [..."ABC"], [{label: "Rain", data: [410, 880, 630], yAxisID: "b", borderColor: "blue"}, {label: "Heat", data: [12, 3, 19], borderColor: "red"}],`
	want := []string{"line|Rain|A B C|410 880 630", "line|Heat|A B C|12 3 19"}
	w := openWorkbench(t)
	for name, scales := range map[string]string{
		"by title":  `{y: {title: {display: true, text: "Heat (°C)"}}, b: {position: "right", title: {display: true, text: "Rain (mm)"}}}`,
		"by colour": `{y: {ticks: {color: "red"}}, b: {position: "right"}}`,
	} {
		charts := w.draw(t, draw+`{scales: `+scales+`})`)
		if expect(t, charts, want...); len(charts) != 1 || len(charts[0].Notes) > 0 || charts[0].Series[0].Axis != "y2" {
			t.Errorf("%s: got %+v", name, charts)
		}
	}

	c := w.draw(t, draw+`{scales: {b: {position: "right"}}})`)[0]
	p := c.Series[0].Points[0]
	if len(c.Notes) != 1 || p.OtherY == nil || min(math.Abs(*p.Y-410), math.Abs(*p.OtherY-410)) > 3 {
		t.Errorf("with no cue, want both readings and a note, got %s", c.Describe(0))
	}
}

func TestALongSeries(t *testing.T) {
	const points = 5000
	charts := chart.Read(openWorkbench(t).run(t, `chartjs("line", [], [{label: "n", pointRadius: 1, borderDash: [9, 1], data: range(5000, (x) => ({x, y: 100 * Math.sin(x / 50)}))}], {scales: {x: {type: "linear"}}})`).Lists)
	if len(charts) != 1 || len(charts[0].Series) != 1 || len(charts[0].Series[0].Points) != points {
		t.Fatalf("got %d charts: %s", len(charts), charts[0].Describe(200))
	}
	for i, p := range charts[0].Series[0].Points {
		if math.Abs(*p.Y-100*math.Sin(float64(i)/50)) > p.Tolerance || math.Abs(p.X.(float64)-float64(i)) > p.XTolerance {
			t.Fatalf("point %d is %+v", i, p)
		}
	}
}
