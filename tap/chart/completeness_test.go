package chart_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/tap/chart"
)

const threeBars = axes + `names([..."ABC"]); c.fillStyle = "teal"; [30, 85, 60].forEach((v, i) => c.fillRect(100 + 100 * i, at(v), 40, 2.8 * v));`

func TestWhatIsNotDataIsNoSeries(t *testing.T) {
	w := openWorkbench(t)
	const week = `xAxis: {data: [..."ABCD"]}, yAxis: {}`
	for name, one := range map[string]struct {
		script, series string
		annotations    []string
	}{
		"a toolbox and a zoom slider": {`echart({toolbox: {feature: {dataZoom: {}, restore: {}, dataView: {}, magicType: {type: ["stack"]}}}, brush: {}, dataZoom: [{}], ` + week + `,
			series: [{type: "bar", data: [21, 34, 28, 45]}]}, 800, 480)`, "bar||A B C D|21 34 28 45", nil},
		"bands, a mean and a pin": {`echart({xAxis: {data: [..."ABCD"], boundaryGap: false}, yAxis: {}, series: [{type: "line", data: [20, 34, 28, 46],
			markArea: {data: [[{xAxis: "B"}, {xAxis: "C"}]]}, markLine: {data: [{type: "average"}]}, markPoint: {data: [{type: "max"}]}}]})`,
			"line||A B C D|20 34 28 46", []string{`marker "46"`, `line "32" at y 3`, `band at x "B".."C"`}},
		"an arrow between two points": {`echart({` + week + `, series: [{type: "bar", data: [21, 34, 28, 45], markLine: {data: [[{type: "min"}, {type: "max"}]]}}]})`,
			"bar||A B C D|21 34 28 45", []string{"line"}},
		"dots on top of bars": {threeBars + `c.fillStyle = "red"; for (const [x, v] of [[220, 85], [320, 60]]) { c.beginPath(); c.arc(x, at(v), 5, 0, 7); c.fill() }`,
			"bar||A B C|30 85 60", []string{"marker", "marker"}},
		"a bar under the pointer": {`const drawn = chartjs("bar", [..."ABC"], [{label: "p", data: [12, 28, 19]}, {label: "q", data: [5, 9, 23]}]), on = [{datasetIndex: 1, index: 1}];
			drawn.setActiveElements(on); drawn.tooltip.setActiveElements(on, {x: 0, y: 0}); drawn.update()`, "bar|p|A B C|12 28 19;bar|q|A B C|5 9 23", nil},
		"a tooltip in the document": {threeBars + `document.body.insertAdjacentHTML("beforeend", "<div style='position:absolute;left:300px;top:100px'>" +
			"<span style='display:inline-block;width:10px;height:10px;background:teal'></span> <span>B</span> <b>85</b></div>")`, "bar||A B C|30 85 60", nil},
		"a tooltip": {`const drawn = chartjs("line", [..."ABC"], [{label: "Load", data: [12, 28, 19]}]); drawn.tooltip.setActiveElements([{datasetIndex: 0, index: 1}], {x: 0, y: 0}); drawn.update()`,
			"line|Load|A B C|12 28 19", nil},
	} {
		t.Run(name, func(t *testing.T) {
			reading := chart.ReadPage(w.recorded(t, one.script).Lists)
			if expect(t, reading.Charts, strings.Split(one.series, ";")...); t.Failed() {
				return
			}
			c := reading.Charts[0]
			if text := c.Describe(0); !reading.Complete || !c.Complete || len(c.Annotations) != len(one.annotations) ||
				slices.ContainsFunc(one.annotations, func(want string) bool { return !strings.Contains(text, "annotation: "+want) }) {
				t.Errorf("want a complete reading with %q, got %v and\n%s", one.annotations, reading.Unread, text)
			}
		})
	}
}

func TestWhatIsLeftOverIsReportedWithItsPlace(t *testing.T) {
	w := openWorkbench(t)
	for want, one := range map[string]struct {
		script string
		x, y   float64
	}{
		"a mark is not explained": {threeBars + `c.fillStyle = "red"; c.beginPath(); for (const p of [[450, 100], [540, 130], [500, 140], [470, 220]]) c.lineTo(...p); c.fill()`, 490, 150},
		"an axis is not used":     {threeBars + `c.fillStyle = "#000"; ["1", "7", "8", "30"].forEach((text, i) => c.fillText(text, 620, at(30 * i)))`, 620, 200},
		`"South" has no series`: {threeBars + `c.textAlign = "left"; ["North", "South"].forEach((name, s) => { c.fillStyle = ["teal", "orange"][s]; c.fillRect(200 + 100 * s, 10, 12, 12);
			c.fillStyle = "#000"; c.fillText(name, 218 + 100 * s, 20) })`, 320, 16},
		"nothing on this canvas": {threeBars + `const other = pen(300, 200); other.fillRect(40, 40, 90, 50); other.fillText("Map", 50, 120)`, 150, 100},
		"a gauge":                {`echart({grid: {right: 340}, xAxis: {data: [..."AB"]}, yAxis: {}, series: [{type: "bar", data: [1, 2]}, {type: "gauge", center: [480, 190], radius: 130, data: [40]}]})`, 480, 190},
		"a zoom slider":          {`echart({dataZoom: [{start: 50}], xAxis: {data: [..."ABCDEF"]}, yAxis: {}, series: [{type: "bar", data: [1, 2, 3, 4, 5, 6]}]})`, 300, 350},
		"the areas never cross": {`chartjs("line", [..."ABCD"], [[30, 42, -12, 25], [18, -20, 26, 14]].map((data) => ({data, fill: true})), {scales: {y: {stacked: true}}})`,
			300, 200},
		"the lines never cross": {`echart({xAxis: {data: [..."ABC"]}, yAxis: {}, series: range(3, (i) => ({type: "line", stack: 1, data: [5, 2 + i, 4]}))})`, 300, 200},
	} {
		reading := chart.ReadPage(w.recorded(t, one.script).Lists)
		at := slices.IndexFunc(reading.Unread, func(u chart.Unread) bool { return strings.Contains(u.Reason, want) })
		if len(reading.Charts) != 1 || reading.Complete || at < 0 {
			t.Errorf("%s: got %d charts and %v", want, len(reading.Charts), reading.Unread)
			continue
		}
		if b := reading.Unread[at].Box; one.x < b.X || one.x > b.Right() || one.y < b.Y || one.y > b.Bottom() {
			t.Errorf("%s: the box is %v", want, b)
		}
		if c := reading.Charts[0]; len(reading.Remainder()) == 0 && (c.Complete || !strings.Contains(c.Describe(0), "incomplete: ") || !strings.Contains(c.Describe(12), "incomplete")) {
			t.Errorf("%s: the text does not say so: %s", want, c.Describe(0))
		}
	}
}

func TestAGuessedDateIsMarkedInCSV(t *testing.T) {
	// Weekdays only, with one week closed.
	charts := openWorkbench(t).draw(t, `const days = range(180, (d) => d).filter((d) => d % 7 < 5 && (d < 42 || d > 48)).map((d) => new Date(Date.UTC(2023, 0, 2 + d)).toISOString().slice(0, 10));
		echart({title: {text: "Price"}, xAxis: {data: days}, yAxis: {axisLabel: {formatter: "{value} €"}}, series: [{type: "line", data: days.map((_, i) => 50 + i * 7 % 23)}]}, 800, 480)`)
	var sheet strings.Builder
	testbed.Must(t, chart.WriteCSV(&sheet, charts))
	rows, err := csv.NewReader(strings.NewReader(sheet.String())).ReadAll()
	testbed.Must(t, err)
	exact := 0
	for d, i := 0, 1; d < 180; d++ {
		if d%7 >= 5 || (d >= 42 && d <= 48) {
			continue
		}
		cell := func(column string) string { return rows[i][slices.Index(rows[0], column)] }
		want := time.Date(2023, 1, 2+d, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
		if cell("x") == want {
			exact++
		} else if cell("x") != "" && (cell("x_guessed") != "true" || cell("x_tolerance") == "0") {
			t.Errorf("%s is given as %q", want, rows[i])
		}
		if got := fmt.Sprint(cell("title"), cell("unit"), cell("complete")); got != "Price€false" {
			t.Fatalf("got %q", rows[i])
		}
		i++
	}
	if exact < 90 {
		t.Errorf("only %d dates are right, though most lie between labels a known number of working days apart", exact)
	}
}

func TestMarksAreNamedAndLieInTheirBars(t *testing.T) {
	c := openWorkbench(t).draw(t, axes+`names(["Q1", "Q2"]); c.textAlign = "left"; [[30, 45], [20, 10]].forEach((data, s) => { c.fillStyle = ["teal", "orange"][s];
		data.forEach((v, i) => c.fillRect(90 + 100 * i + 30 * s, at(v), 30, 2.8 * v)); c.fillText("■ " + ["Revenue", "Cost"][s], 200 + 100 * s, 20) })`)[0]
	if m := c.Marks()[3]; !slices.Equal(m.Names, []string{"Q2", "Cost/Q2"}) || m.At.X != 235 || m.At.Y != 306 {
		t.Errorf("got %+v", m)
	}
}
