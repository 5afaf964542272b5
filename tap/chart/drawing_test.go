package chart_test

import "testing"

// axes draws a value axis from 0 to 100 with a grid, and leaves the context in c and the y of a value in at.
const axes = `const c = pen(), at = (v) => 320 - 2.8 * v; c.font = "12px sans-serif";
	for (let v = 0; v <= 100; v += 20) { c.strokeStyle = "#ddd"; c.beginPath(); c.moveTo(60, at(v)); c.lineTo(600, at(v)); c.stroke(); c.textAlign = "right"; c.fillText(v, 52, at(v) + 4) }
	c.textAlign = "center"; const names = (list) => list.forEach((name, i) => { c.fillStyle = "#000"; c.fillText(name, 120 + 100 * i, 340) });`

func TestWaysOfDrawing(t *testing.T) {
	runScenarios(t, []scenario{
		{"all bars in one path", axes + `names([..."ABC"]); c.beginPath(); [30, 85, 60].forEach((v, i) => c.rect(100 + 100 * i, at(v), 40, 2.8 * v)); c.fillStyle = "teal"; c.fill()`,
			[]string{"bar||A B C|30 85 60"}},
		{"bars with a shadow", axes + `names([..."ABC"]); [30, 85, 60].forEach((v, i) => {
				c.fillStyle = "#0003"; c.fillRect(104 + 100 * i, at(v) + 4, 40, 2.8 * v - 4); c.fillStyle = "teal"; c.fillRect(100 + 100 * i, at(v), 40, 2.8 * v) })`,
			[]string{"bar||A B C|30 85 60"}},
		{"outlines only", axes + `names([..."ABC"]); c.strokeStyle = "teal"; [30, 85, 60].forEach((v, i) => c.strokeRect(100 + 100 * i, at(v), 40, 2.8 * v))`,
			[]string{"bar||A B C|30 85 60"}},
		{"corners by arcTo", axes + `names([..."ABC"]); c.fillStyle = "teal"; [30, 85, 5].forEach((v, i) => { const x = 100 + 100 * i, y = at(v);
				c.beginPath(); c.moveTo(x, 320); c.arcTo(x, y, x + 40, y, 6); c.arcTo(x + 40, y, x + 40, 320, 6); c.lineTo(x + 40, 320); c.fill() })`,
			[]string{"bar||A B C|30 85 5"}},
		{"corners by quadratics", axes + `names([..."ABC"]); c.fillStyle = "teal"; [30, 85, 60].forEach((v, i) => { const x = 100 + 100 * i, y = at(v);
				c.beginPath(); c.moveTo(x, 320); c.lineTo(x, y + 8); c.quadraticCurveTo(x, y, x + 8, y); c.lineTo(x + 32, y); c.quadraticCurveTo(x + 40, y, x + 40, y + 8); c.lineTo(x + 40, 320); c.fill() })`,
			[]string{"bar||A B C|30 85 60"}},
		{"thin strokes as bars", axes + `names([..."ABC"]); c.strokeStyle = "teal"; c.lineWidth = 4; [30, 85, 60].forEach((v, i) => { c.beginPath(); c.moveTo(120 + 100 * i, 320); c.lineTo(120 + 100 * i, at(v)); c.stroke() })`,
			[]string{"bar||A B C|30 85 60"}},
		{"a histogram of unequal bins", axes + `[0, 10, 20, 30].forEach((v, i) => c.fillText(v, 60 + 150 * i, 340)); c.fillStyle = "teal";
				[[0, 10, 30], [10, 10, 85], [20, 4, 60]].forEach(([x, w, v]) => c.fillRect(60 + 15 * x, at(v), 15 * w, 2.8 * v))`,
			[]string{"bar||5 15 22|30 85 60"}},
		{"one bar picked out", axes + `names([..."ABCD"]); [30, 85, 60, 20].forEach((v, i) => { c.fillStyle = i == 1 ? "red" : "#999"; c.fillRect(100 + 100 * i, at(v), 40, 2.8 * v) })`,
			[]string{"bar||A B C D|30 85 60 20"}},
		{"a legend inside the plot", axes + `names([..."ABC"]); [[30, 45, 60], [20, 10, 50]].forEach((data, s) => { c.fillStyle = ["teal", "orange"][s];
				data.forEach((v, i) => c.fillRect(90 + 100 * i + 30 * s, at(v), 30, 2.8 * v)); c.fillRect(500, 50 + 20 * s, 12, 12); c.textAlign = "left"; c.fillStyle = "#000"; c.fillText(["North", "South"][s], 518, 60 + 20 * s) })`,
			[]string{"bar|North|A B C|30 45 60", "bar|South|A B C|20 10 50"}},
		{"samples after their names", axes + `names([..."ABC"]); [[30, 45, 60], [20, 10, 50]].forEach((data, s) => { c.fillStyle = ["teal", "orange"][s];
				data.forEach((v, i) => c.fillRect(90 + 100 * i + 30 * s, at(v), 30, 2.8 * v)); c.fillRect(580, 50 + 20 * s, 12, 12); c.textAlign = "right"; c.fillStyle = "#000"; c.fillText(["North", "South"][s], 574, 60 + 20 * s) })`,
			[]string{"bar|North|A B C|30 45 60", "bar|South|A B C|20 10 50"}},
		{"names at the ends of lines", axes + `names([..."ABC"]); [[30, 45, 60], [20, 10, 40]].forEach((data, s) => { c.fillStyle = c.strokeStyle = ["teal", "orange"][s]; c.beginPath();
				data.forEach((v, i) => c.lineTo(120 + 100 * i, at(v))); c.stroke(); c.textAlign = "left"; c.fillText(["North", "South"][s], 326, at(data[2]) + 4) })`,
			[]string{"line|North|A B C|30 45 60", "line|South|A B C|20 10 40"}},
		{"a line that goes on to close its area", axes + `names([..."ABCD"]); c.beginPath(); [30, 85, 60, 20].forEach((v, i) => c.lineTo(120 + 100 * i, at(v)));
				c.strokeStyle = "teal"; c.stroke(); c.lineTo(420, 320); c.lineTo(120, 320); c.fillStyle = "#0883"; c.fill()`,
			[]string{"area||A B C D|30 85 60 20"}},
		{"a line stroked again at every point", axes + `names([..."ABCD"]); c.beginPath(); c.strokeStyle = "teal"; [30, 85, 60, 20].forEach((v, i) => { c.lineTo(120 + 100 * i, at(v)); c.stroke() })`,
			[]string{"line||A B C D|30 85 60 20"}},
		{"an area from the corner", axes + `names([..."ABCD"]); c.beginPath(); c.moveTo(60, 320); [30, 85, 60, 20].forEach((v, i) => c.lineTo(120 + 100 * i, at(v))); c.lineTo(600, 320); c.fillStyle = "teal"; c.fill()`,
			[]string{"area||A B C D|30 85 60 20"}},
		{"a target line and a logo", axes + `names([..."ABC"]); c.fillStyle = "teal"; [30, 85, 60].forEach((v, i) => c.fillRect(100 + 100 * i, at(v), 40, 2.8 * v));
				c.setLineDash([4, 4]); c.strokeStyle = "red"; c.beginPath(); c.moveTo(60, at(70)); c.lineTo(600, at(70)); c.stroke(); c.fillStyle = "red"; c.fillText("Target 70", 560, at(70) - 4);
				c.beginPath(); c.arc(580, 60, 10, 0, 7); c.fill()`,
			[]string{"bar||A B C|30 85 60"}},
		{"y upwards", `const c = pen(); c.textAlign = "right"; c.textBaseline = "middle"; for (const v of [0, 0.5, 1]) c.fillText(v.toFixed(1), 40, 300 - 250 * v);
				c.setTransform(100, 0, 0, -250, 60, 300); c.fillStyle = "teal"; [0.3, 0.85, 0.6].forEach((v, i) => c.fillRect(i, 0, 0.6, v))`,
			[]string{"bar||? ? ?|0.3 0.85 0.6"}},
		{"axes that cross in the middle", `const c = pen(); c.beginPath(); c.moveTo(20, 190); c.lineTo(620, 190); c.moveTo(320, 10); c.lineTo(320, 370); c.stroke(); c.textBaseline = "middle";
				for (const v of [-4, -2, 2, 4]) { c.textAlign = "center"; c.fillText(v, 320 + 60 * v, 202); c.textAlign = "right"; c.fillText(v, 314, 190 - 40 * v) }
				c.fillStyle = "teal"; for (const [x, y] of [[-3, 1], [-1, -3], [3.5, 2.5]]) { c.beginPath(); c.arc(320 + 60 * x, 190 - 40 * y, 4, 0, 7); c.fill() }`,
			[]string{"scatter||-3 -1 3.5|1 -3 2.5"}},
		{"horizontal, with values and no axis", `const c = pen(); c.textBaseline = "middle"; Object.entries({Oak: 30.5, Elm: 85, Ash: 60}).forEach(([name, v], i) => {
				c.fillStyle = "teal"; c.fillRect(80, 40 + 40 * i, 4 * v, 20); c.fillStyle = "#000"; c.fillText(name, 10, 50 + 40 * i); c.fillText(v, 86 + 4 * v, 50 + 40 * i) })`,
			[]string{"bar||Oak Elm Ash|30.5 85 60"}},
		{"stacked, with values and totals", axes + `names([..."ABC"]); [[30.25, 20], [45, 10.5], [15, 50]].forEach(([p, q], i) => { c.fillStyle = "teal"; c.fillRect(90 + 100 * i, at(p), 60, 2.8 * p);
				c.fillStyle = "orange"; c.fillRect(90 + 100 * i, at(p + q), 60, 2.8 * q); c.fillStyle = "#000"; for (const [v, y] of [[p, p / 2], [q, p + q / 2], [p + q, p + q + 4]]) c.fillText(v, 120 + 100 * i, at(y) + 4) })`,
			[]string{"bar||A B C|30.25 45 15", "bar||A B C|20 10.5 50"}},
		{"a pie in steps", `const c = pen(); let from = 0; [45, 35, 20].forEach((share, i) => { c.beginPath(); c.moveTo(200, 190);
				for (let step = 0; step <= 40; step++) { const angle = (from + share * step / 40) * Math.PI / 50; c.lineTo(200 + 150 * Math.cos(angle), 190 + 150 * Math.sin(angle)) }
				c.fillStyle = ["red", "gold", "teal"][i]; c.fill(); from += share })`,
			[]string{"pie||? ? ?|45 35 20"}},
		{"a legend of coloured glyphs", axes + `names([..."ABC"]); [[30, 45, 60], [20, 10, 50]].forEach((data, s) => { c.fillStyle = ["teal", "orange"][s];
				data.forEach((v, i) => c.fillRect(90 + 100 * i + 30 * s, at(v), 30, 2.8 * v)); c.fillText("■ " + ["North", "South"][s], 200 + 100 * s, 20) })`,
			[]string{"bar|North|A B C|30 45 60", "bar|South|A B C|20 10 50"}},
		{"stacked fills to the origin", `chartjs("line", [..."ABC"], [{label: "p", data: [1, 4, 2], fill: true}, {label: "q", data: [3, 2, 5], fill: "-1"}], {scales: {y: {stacked: true}}})`,
			[]string{"area|p|A B C|1 4 2", "area|q|A B C|3 2 5"}},
		{"many slanted labels", `chartjs("bar", range(24, (i) => "Product line " + (i + 1)), [{label: "n", data: range(24, (i) => 1 + i % 3)}], {scales: {x: {ticks: {autoSkip: false}}}}).data.labels`,
			[]string{"bar|n|Product_line_1 Product_line_2 Product_line_3 Product_line_4 Product_line_5 Product_line_6 Product_line_7 Product_line_8 Product_line_9 Product_line_10 Product_line_11 Product_line_12 Product_line_13 Product_line_14 Product_line_15 Product_line_16 Product_line_17 Product_line_18 Product_line_19 Product_line_20 Product_line_21 Product_line_22 Product_line_23 Product_line_24|1 2 3 1 2 3 1 2 3 1 2 3 1 2 3 1 2 3 1 2 3 1 2 3"}},
		{"ticks inside the plot", `chartjs("bar", [..."ABC"], [{label: "n", data: [30, 85, 60]}], {scales: {y: {ticks: {mirror: true}}}})`, []string{"bar|n|A B C|30 85 60"}},
		{"numbers as categories", `chartjs("bar", [1, 2, 5, 10], [{label: "n", data: [3, 8, 6, 2]}])`, []string{"bar|n|1 2 5 10|3 8 6 2"}},
		{"price bars", `const c = lightweight.createChart(host()); c.addSeries(lightweight.BarSeries).setData([[50, 54], [54, 52], [52, 57], [57, 55]].map(
				([open, close], i) => ({time: "2024-01-0" + (i + 1), open, close, high: 58 + i, low: 49 - i}))); c.timeScale().fitContent()`,
			[]string{"candlestick||2024-01-01 2024-01-02 2024-01-03 2024-01-04|54 52 57 55"}},
		{"two colours about a baseline", `const c = lightweight.createChart(host()); c.addSeries(lightweight.BaselineSeries, {baseValue: {price: 50}}).setData([42, 57, 45, 61].map(
				(value, i) => ({time: "2024-01-0" + (i + 1), value}))); c.timeScale().fitContent()`, []string{"area||2024-01-01 2024-01-02 2024-01-03 2024-01-04|42 57 45 61"}},
	})
}
