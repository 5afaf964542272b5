package chart_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/charttruth"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
	"github.com/underpaint/underpaint/tap"
	"github.com/underpaint/underpaint/tap/chart"
)

var libraries = []struct {
	name  string
	forms int
	// seeds are further charts whose axes are hard to align.
	seeds []int
}{{"chartjs", 12, nil}, {"echarts", 13, nil}, {"lightweight", 7, []int{1, 5}}, {"uplot", 8, nil}, {"plain", 11, nil}}

func openLibrary(t *testing.T, name string, pixelRatio int) *page.Page {
	t.Helper()
	tab := testbed.Open(t, charttruth.Path(name), tap.Scripts()...)
	testbed.Must(t, tab.SetViewport(t.Context(), 1000, 700, float64(pixelRatio)))
	return tab
}

func showSeed(t *testing.T, tab *page.Page, seed int) recording {
	t.Helper()
	truth, err := charttruth.Show(t.Context(), tab, seed, nil)
	testbed.Must(t, err)
	encoded, err := json.Marshal(truth)
	testbed.Must(t, err)
	return recording{Lists: lists(t, tab), Truth: encoded}
}

func judge(t *testing.T, seed int, drawn recording) {
	t.Helper()
	var truth charttruth.Truth
	testbed.Must(t, json.Unmarshal(drawn.Truth, &truth))
	if score := truth.Judge(chart.Read(drawn.Lists), drawn.Lists); len(score.Problems) > 0 || score.Right != score.Values {
		t.Errorf("seed %d, %s: %d of %d right: %.400s", seed, truth.Form, score.Right, score.Values, fmt.Sprint(score.Problems))
	}
}

// One chart of each form, by turns default and customised. bench/chart draws hundreds.
func TestRandomCharts(t *testing.T) {
	stored := openRecordings(t)
	for i, library := range libraries {
		t.Run(library.name, func(t *testing.T) {
			tab := sync.OnceValue(func() *page.Page { return openLibrary(t, library.name, 1+i%2) })
			seeds := library.seeds
			for form := range library.forms {
				seeds = append(seeds, form+form%2*library.forms)
			}
			for _, seed := range seeds {
				judge(t, seed, stored.get(t, fmt.Sprint(library.name, seed), func() recording { return showSeed(t, tab(), seed) }))
			}
		})
	}
}

// Recordings cannot show that the tap and the reader still agree, so each library also draws two charts live.
func TestLiveCharts(t *testing.T) {
	for i, library := range libraries {
		t.Run(library.name, func(t *testing.T) {
			tab := openLibrary(t, library.name, 2-i%2)
			for _, seed := range []int{0, 2*library.forms - 1} {
				judge(t, seed, showSeed(t, tab, seed))
			}
		})
	}
}

func TestPies(t *testing.T) {
	const data = `data: [{name: "Rent", value: 1200}, {name: "Food", value: 600}, {name: "Fun", value: 200}]`
	runScenarios(t, []scenario{
		{"leader lines", `echart({series: [{type: "pie", ` + data + `}]})`, []string{"pie||Rent Food Fun|60 30 10"}},
		{"padded and rounded", `echart({series: [{type: "pie", radius: ["40%", "70%"], padAngle: 4, itemStyle: {borderRadius: 8}, ` + data + `}]})`, []string{"doughnut||Rent Food Fun|60 30 10"}},
		{"printed amounts", `echart({series: [{type: "pie", label: {formatter: "{b}: {c} ({d}%)"}, ` + data + `}]})`, []string{"pie||Rent Food Fun|1200 600 200"}},
		{"half a ring", `chartjs("doughnut", [..."ABC"], [{data: [5, 3, 2]}], {circumference: 180, rotation: -90})`, []string{"doughnut||A B C|50 30 20"}},
		{"pulled apart", `chartjs("pie", [..."ABC"], [{data: [5, 3, 2], offset: [0, 40, 0]}])`, []string{"pie||A B C|50 30 20"}},
		{"a sliver", `chartjs("pie", [..."ABC"], [{data: [989, 1, 10]}])`, []string{"pie||A B C|98.9 0.1 1"}},
		{"two rings", `chartjs("doughnut", [..."AB"], [{data: [3, 1]}, {data: [2, 3]}])`, []string{"doughnut||A B|75 25", "doughnut||A B|40 60"}},
		{"names that end in numbers", `chartjs("pie", ["Team 1", "Team 2"], [{data: [3, 1]}])`, []string{"pie||Team_1 Team_2|75 25"}},
		{"labels on the slices", `const c = pen(); let from = 0; c.textAlign = "center";
			[["Cats", 45], ["Dogs", 35], ["Fish", 20]].forEach(([name, share], i) => {
				const to = from + share * Math.PI / 50, middle = (from + to) / 2;
				c.beginPath(); c.moveTo(200, 190); c.arc(200, 190, 150, from, to); c.fillStyle = ["red", "gold", "teal"][i]; c.fill();
				c.fillStyle = "black"; c.fillText(name + " " + share + "%", 200 + 90 * Math.cos(middle), 190 + 90 * Math.sin(middle)); from = to })`,
			[]string{"pie||Cats Dogs Fish|45 35 20"}},
	})
}

func TestSeveralCharts(t *testing.T) {
	runScenarios(t, []scenario{
		{"on a page", `chartjs("bar", [..."AB"], [{label: "p", data: [1, 2]}]); chartjs("line", [..."CDE"], [{label: "q", data: [30, 10, 20]}])`,
			[]string{"bar|p|A B|1 2", "line|q|C D E|30 10 20"}},
		{"on a canvas", `const grid = [[50, 40], [500, 40], [50, 340]].map(([left, top]) => ({left, top, width: 340, height: 200}));
			echart({grid, xAxis: [{data: [..."ABC"]}, {gridIndex: 1, data: [..."DEF"]}, {gridIndex: 2}], yAxis: [{}, {gridIndex: 1, splitLine: {show: false}}, {gridIndex: 2, data: [..."HG"]}],
				series: [{type: "bar", data: [1, 3, 2]}, {type: "line", xAxisIndex: 1, yAxisIndex: 1, data: [400, 100, 250]}, {type: "bar", xAxisIndex: 2, yAxisIndex: 2, data: [70, 20]},
					{type: "pie", center: [670, 440], radius: 70, data: [{name: "I", value: 3}, {name: "J", value: 1}]}]}, 900, 600)`,
			[]string{"bar||A B C|1 3 2", "line||D E F|400 100 250", "bar||G H|20 70", "pie||I J|75 25"}},
		{"one above another", `echart({grid: [{top: 30, height: 130}, {top: 210, height: 130}], xAxis: [{data: [..."ABC"]}, {gridIndex: 1, data: [..."DEF"]}], yAxis: [{}, {gridIndex: 1}],
				series: [{type: "bar", color: "red", data: [1, 3, 2]}, {type: "bar", color: "red", xAxisIndex: 1, yAxisIndex: 1, data: [400, 100, 250]}]})`,
			[]string{"bar||A B C|1 3 2", "bar||D E F|400 100 250"}},
	})
}

func TestWhatIsNotAChart(t *testing.T) {
	runScenarios(t, []scenario{
		{"a drawing", `const c = pen(); c.fillStyle = "skyblue"; c.fillRect(0, 0, 640, 380); c.fillStyle = "brown"; c.fillRect(100, 200, 200, 150); c.fillRect(400, 250, 20, 100);
			c.beginPath(); c.arc(500, 80, 40, 0, 7); c.fill(); c.beginPath(); c.moveTo(100, 200); c.lineTo(200, 120); c.lineTo(300, 200); c.stroke(); c.fillText("Score 10", 10, 20); c.fillText("3", 10, 40)`, nil},
		{"a spreadsheet", `const c = pen(); for (let row = 0; row < 10; row++) for (let column = 0; column < 5; column++) {
				c.fillStyle = row % 2 ? "#eef" : "#fff"; c.fillRect(column * 100, row * 30, 100, 30); c.strokeRect(column * 100, row * 30, 100, 30);
				c.fillStyle = "#000"; c.fillText(column ? (row * 37 + column * 11) % 50 : row + 1, column * 100 + 8, row * 30 + 20) }`, nil},
		{"a numbered list with icons", `const c = pen(); for (let row = 0; row < 8; row++) { c.fillText(row + 1, 10, 30 + row * 30); c.fillText("Task", 80, 30 + row * 30);
				c.beginPath(); c.arc(50 + row % 2 * 200, 26 + row * 30, 5, 0, 7); c.fill() }`, nil},
		{"a chess board", `const c = pen(); for (let i = 0; i < 64; i++) { c.fillStyle = (i + (i >> 3)) % 2 ? "#b86" : "#edb"; c.fillRect(30 + i % 8 * 40, (i >> 3) * 40, 40, 40) }
			c.fillStyle = "#000"; for (let i = 0; i < 8; i++) { c.fillText(8 - i, 10, i * 40 + 24); c.fillText("abcdefgh"[i], 46 + i * 40, 340); c.beginPath(); c.arc(50 + i * 40, 60 + i % 2 * 200, 14, 0, 7); c.fill() }`, nil},
	})
}

func TestPrintedValuesWin(t *testing.T) {
	w := openWorkbench(t)
	for name, option := range map[string]string{
		"above bars":   `xAxis: {data: [..."ABC"]}, yAxis: {}, series: [{type: "bar", label: {show: true, position: "top"}, data}]`,
		"inside bars":  `yAxis: {data: [..."ABC"], inverse: true}, xAxis: {}, series: [{type: "bar", label: {show: true}, data}]`,
		"on a line":    `xAxis: {data: [..."ABC"]}, yAxis: {}, series: [{type: "line", label: {show: true}, data}]`,
		"with no axis": `xAxis: {data: [..."ABC"]}, yAxis: {show: false}, series: [{type: "bar", label: {show: true, position: "top"}, data}]`,
	} {
		charts := w.draw(t, `const data = [1234.56, 4321.01, 2500.75]; echart({`+option+`})`)
		if len(charts) != 1 || !strings.HasSuffix(charts[0].Describe(0), `y as printed: "A" 1234.56, "B" 4321.01, "C" 2500.75`) {
			t.Errorf("%s: got %+v", name, charts)
		}
	}
	t.Run("not another quantity", func(t *testing.T) {
		expect(t, w.draw(t, `echart({xAxis: {data: [..."ABC"]}, yAxis: {}, series: [{type: "bar", label: {show: true, position: "top", formatter: (p) => p.value / 10 + "%"}, data: [500, 300, 200]}]})`),
			"bar||A B C|500 300 200")
	})
}

func TestNoAxisGivesPositions(t *testing.T) {
	w := openWorkbench(t)
	for kind, want := range map[string]string{"bar": "bar|n|A B C D E|? ? ? ? ?", "line": "line|n|A B C D E|? ? ? ? ?"} {
		drawn := w.recorded(t, `return chartjs("`+kind+`", [..."ABCDE"], [{label: "n", data: [5, 9, 3, 7, 6]}], {scales: {y: {display: false}}}).getDatasetMeta(0).data[2].y`)
		charts := chart.Read(drawn.Lists)
		if expect(t, charts, want); t.Failed() {
			return
		}
		var y float64
		testbed.Must(t, json.Unmarshal(drawn.Truth, &y))
		if c := charts[0]; c.Y.Scale != chart.None || !strings.Contains(c.Describe(0), "no axis") || !matches(c.Series[0].Points[2].Position[1], 0.5, fmt.Sprint(y)) {
			t.Errorf("want the third point at y %g and a note, got %s", y, c.Describe(0))
		}
	}
}

func TestTitles(t *testing.T) {
	w := openWorkbench(t)
	for name, script := range map[string]string{
		"beside the axes": `const title = (text) => ({title: {display: true, text}});
			chartjs("bar", [..."AB"], [{label: "n", data: [1, 2]}], {plugins: title("Sales"), scales: {x: title("Shop"), y: title("Units")}})`,
		"horizontal": `const title = (text) => ({title: {display: true, text}});
			chartjs("bar", [..."AB"], [{label: "n", data: [1, 2]}], {indexAxis: "y", plugins: title("Sales"), scales: {y: title("Shop"), x: title("Units")}})`,
		"in a far corner":           `echart({title: {text: "Sales", left: 0}, grid: {left: 300}, xAxis: {name: "Shop", data: [..."AB"]}, yAxis: {name: "Units"}, series: [{type: "bar", data: [1, 2]}]})`,
		"at their ends":             `echart({title: {text: "Sales"}, xAxis: {name: "Shop", data: [..."AB"]}, yAxis: {name: "Units"}, series: [{type: "bar", data: [1, 2]}]})`,
		"horizontal, at their ends": `echart({title: {text: "Sales"}, yAxis: {name: "Shop", data: [..."AB"]}, xAxis: {name: "Units"}, series: [{type: "bar", data: [1, 2]}]})`,
	} {
		if charts := w.draw(t, script); len(charts) != 1 || charts[0].Title != "Sales" || charts[0].X.Title != "Shop" || charts[0].Y.Title != "Units" {
			t.Errorf("%s: got %+v", name, charts)
		}
	}
}
