package chart_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/tap/chart"
)

// twoLines draws lines in teal and orange, for a legend to name.
const twoLines = axes + `names([..."ABC"]); [[30, 45, 60], [20, 10, 40]].forEach((data, s) => { c.strokeStyle = ["teal", "orange"][s]; c.beginPath();
	data.forEach((v, i) => c.lineTo(120 + 100 * i, at(v))); c.stroke() });
	const legend = (entry) => ["North", "South"].map((name, s) => entry(name, ["teal", "orange"][s], s));
	const html = (entry) => { const list = document.body.appendChild(document.createElement("div")); list.innerHTML = legend(entry).join(""); return list };`

func TestLegendsOfEveryMake(t *testing.T) {
	named := []string{"line|North|A B C|30 45 60", "line|South|A B C|20 10 40"}
	runScenarios(t, []scenario{
		{"small curved samples", twoLines + `c.textAlign = "left"; legend((name, color, s) => { const x = 100 + 100 * s; c.strokeStyle = color; c.beginPath();
			c.arc(x, 16, 1.3, Math.PI, 0); c.arc(x + 2.6, 16, 1.3, Math.PI, 0, true); c.stroke(); c.fillText(name, x + 12, 20) })`, named},
		{"framed, inside the plot", twoLines + `c.textAlign = "left"; c.fillStyle = "#eee"; c.fillRect(490, 270, 80, 50); legend((name, color, s) => {
			c.fillStyle = color; c.fillRect(500, 280 + 20 * s, 12, 12); c.fillStyle = "#000"; c.fillText(name, 518, 290 + 20 * s) })`, named},
		{"framed samples in the DOM", twoLines + `html((name, color) => "<div style='display:flex;gap:4px'><div style='border:1px solid #ccc;padding:1px'>" +
			"<div style='width:12px;height:12px;background:" + color + "'></div></div><span>" + name + "</span></div>")`, named},
		{"SVG symbols", twoLines + `html((name, color) => "<svg width=100 height=20><defs><rect id=sample width=12 height=12 /></defs>" +
			"<use href=#sample y=4 fill=" + color + " /><text x=18 y=15>" + name + "</text></svg>")`, named},
		{"canvases in a shadow root", twoLines + `const root = html(() => "").attachShadow({mode: "open"}); legend((name, color) => {
			const row = root.appendChild(document.createElement("div")), sample = pen(16, 16, row); row.style = "display:flex;gap:4px;align-items:center";
			sample.fillStyle = color; sample.fillRect(2, 2, 12, 12); row.append(name) })`, named},
	})
}

func TestQuirksOfDrawing(t *testing.T) {
	const bars = `[30, 85, 60].forEach((v, i) => { const x = 100 + 100 * i, y = at(v), h = 2.8 * v;`
	runScenarios(t, []scenario{
		{"raised exponents", `const c = pen(); c.textBaseline = "middle"; for (const power of [1, 2, 3]) { const y = 400 - 100 * power;
				c.font = "12px sans-serif"; c.fillText("10", 10, y); const x = 10 + c.measureText("10").width; c.font = "8px sans-serif"; c.fillText(power, x, y - 5) }
				c.beginPath(); [20, 700, 90].forEach((v, i) => c.lineTo(100 + 100 * i, 400 - 100 * Math.log10(v))); c.stroke()`,
			[]string{"line||? ? ?|20 700 90"}},
		{"faint shadows over bars", axes + `names([..."ABC"]);` + bars + `c.fillStyle = "teal"; c.fillRect(x, y, 40, h); c.fillStyle = "#0001"; c.fillRect(x + 4, y + 4, 40, h) })`,
			[]string{"bar||A B C|30 85 60"}},
		{"borders inside bars", axes + `names([..."ABC"]); c.lineWidth = 6; c.strokeStyle = "navy"; c.fillStyle = "teal";` + bars + `c.beginPath(); c.rect(x, y + 3, 40, h - 6); c.fill(); c.stroke() })`,
			[]string{"bar||A B C|30 85 60"}},
		{"slanted labels drawn from their lower end", axes + `c.textAlign = "left";` + bars + `c.fillStyle = "teal"; c.fillRect(x, y, 40, h);
				const name = "Department " + "ABC"[i]; c.save(); c.translate(x + 20, 332); c.rotate(-0.4); c.fillStyle = "#000"; c.fillText(name, -c.measureText(name).width, 0); c.restore() })`,
			[]string{"bar||Department_A Department_B Department_C|30 85 60"}},
		{"values that line up like an axis", twoLines + `c.fillStyle = "#000"; for (const [x, v] of [[320, 60], [320, 40]]) c.fillText(v, x, at(v) - 8)`,
			[]string{"line||A B C|30 45 60", "line||A B C|20 10 40"}},
		{"end labels set flush", axes + `[["March", 1], ["Mar 11", 11], ["Mar 21", 21], ["April", 32]].forEach(([text, day], i) => {
				c.textAlign = ["left", "center", "center", "right"][i]; c.fillText(text, 44 + 16 * day, 340) });
				c.strokeStyle = "teal"; c.beginPath(); [[1, 30], [6, 85], [19, 60], [32, 20]].forEach(([day, v]) => c.lineTo(44 + 16 * day, at(v))); c.stroke()`,
			[]string{"line||--03-01 --03-06 --03-19 --04-01|30 85 60 20"}},
		{"hollow and filled candles in one outline", axes + `names([..."ABCD"]); c.strokeStyle = "navy"; [[30, 50], [50, 40], [40, 70], [70, 55]].forEach(([open, close], i) => {
				const x = 120 + 100 * i, box = [x - 8, at(Math.max(open, close)), 16, 2.8 * Math.abs(open - close)];
				c.beginPath(); c.moveTo(x, box[1] - 12); c.lineTo(x, box[1] + box[3] + 9); c.stroke(); c.fillStyle = close > open ? "#fff" : "navy"; c.fillRect(...box); c.strokeRect(...box) })`,
			[]string{"candlestick||A B C D|50 40 70 55"}},
		{"shadows, a hole and leaders drawn inwards", `const c = pen(); let from = 0; const slice = (x, r, a, b, color) => { c.beginPath(); c.moveTo(x, 190); c.arc(x, 190, r, a, b); c.fillStyle = color; c.fill() };
				[["Cats", 45], ["Dogs", 35], ["Fish", 20]].forEach(([name, share], i) => { const to = from + share * Math.PI / 50, way = (from + to) / 2, out = (r) => [300 + r * Math.cos(way), 190 + r * Math.sin(way)];
				slice(304, 100, from, to, "#0001"); slice(300, 100, from, to, ["red", "gold", "teal"][i]); from = to;
				c.beginPath(); c.moveTo(...out(165)); c.lineTo(...out(100)); c.stroke(); c.fillStyle = "#000"; c.fillText(name, ...out(172)) }); slice(300, 60, 0, 7, "#fff")`,
			[]string{"doughnut||Cats Dogs Fish|45 35 20"}},
	})
}

func TestWhatCannotBeToldIsNoted(t *testing.T) {
	w := openWorkbench(t)
	for want, script := range map[string]string{
		"running total": `chartjs("line", [..."ABC"], [{data: [1, 4, 2], fill: true}, {data: [3, 2, 5], fill: true}], {scales: {y: {stacked: true}}})`,
		"hide the wick": axes + `names([..."ABC"]); [[30, 50], [50, 40], [40, 70]].forEach(([open, close], i) => { const x = 120 + 100 * i, top = at(Math.max(open, close)), h = 2.8 * Math.abs(open - close);
			c.fillStyle = close > open ? "green" : "red"; c.fillRect(x, top - 6, 1, 6); c.fillRect(x, top + h, 1, 9); c.fillRect(x - 8, top, 17, h) });
			c.fillStyle = "navy"; c.fillRect(295, at(70) - 10, 50, 18); c.fillStyle = "#fff"; c.fillText("Price", 320, at(70) + 3)`,
	} {
		charts := w.draw(t, script)
		if len(charts) != 1 || !slices.ContainsFunc(charts[0].Notes, func(note string) bool { return strings.Contains(note, want) }) {
			t.Errorf("no note of %q in %+v", want, charts)
		}
	}
}

func TestHiddenTextIsNoTitle(t *testing.T) {
	charts := chart.Read(openWorkbench(t).run(t, `document.body.innerHTML = "<h2 style='color:transparent'>Clear</h2>" +
		"<div style='position:absolute;top:50px;width:1px;height:1px;overflow:hidden'><h2 style='margin:0'>Folded</h2></div>"; chartjs("bar", [..."AB"], [{data: [1, 2]}])`).Lists)
	if len(charts) != 1 || charts[0].Title != "" {
		t.Errorf("got %+v", charts)
	}
}
