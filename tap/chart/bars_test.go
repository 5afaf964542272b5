package chart_test

import "testing"

func TestBars(t *testing.T) {
	runScenarios(t, []scenario{
		{"a colour for each bar, animated", `const colors = ["#f66", "#39f", "#fc3", "#3cc"];
			chartjs("bar", ["Red", "Blue", "Yellow", "Green"], [{label: "# of Votes", data: [12, 19, 3, 5], borderWidth: 1,
				borderColor: colors, backgroundColor: colors.map((c) => c + "3")}], {animation: {duration: 400}})`,
			[]string{"bar|# of Votes|Red Blue Yellow Green|12 19 3 5"}},
		{"zero, tiny and missing", `chartjs("bar", [..."ABCDE"], [{label: "n", data: [0, 500, 1, null, 250]}])`,
			[]string{"bar|n|A B C E|0 500 1 250"}},
		{"one bar", `chartjs("bar", ["Only"], [{label: "n", data: [7]}])`, []string{"bar|n|Only|7"}},
		{"one horizontal bar", `chartjs("bar", ["Only"], [{label: "n", data: [7]}], {indexAxis: "y"})`, []string{"bar|n|Only|7"}},
		{"equal bars at the top of the axis", `chartjs("bar", [..."ABC"], [{label: "n", data: [10, 10, 10]}])`, []string{"bar|n|A B C|10 10 10"}},
		{"a gap in a group", `chartjs("bar", [..."ABC"], [{label: "p", data: [null, 2, 3]}, {label: "q", data: [4, null, 6]}, {label: "r", data: [7, 8, 9]}])`,
			[]string{"bar|p|B C|2 3", "bar|q|A C|4 6", "bar|r|A B C|7 8 9"}},
		{"years as series and as categories", `chartjs("bar", ["2021", "2022", "2023"], [{label: "2001", data: [5, 2, 3]}, {label: "2002", data: [4, 1, 6]},
				{label: "2003", data: [2, 3, 1]}], {indexAxis: "y", plugins: {legend: {position: "right"}}})`,
			[]string{"bar|2001|2021 2022 2023|5 2 3", "bar|2002|2021 2022 2023|4 1 6", "bar|2003|2021 2022 2023|2 3 1"}},
		{"stacked on both sides of zero", `chartjs("bar", [..."ABC"], [{label: "p", data: [5, -2, 3]}, {label: "q", data: [4, -6, -1]}, {label: "r", data: [-3, 2, 2]}],
				{scales: {x: {stacked: true}, y: {stacked: true}}})`,
			[]string{"bar|p|A B C|5 -2 3", "bar|q|A B C|4 -6 -1", "bar|r|A B C|-3 2 2"}},
		{"two stacks in a group", `chartjs("bar", [..."AB"], [{label: "p", data: [5, 2], stack: "a"}, {label: "q", data: [4, 6], stack: "a"}, {label: "r", data: [3, 7], stack: "b"}],
				{scales: {x: {stacked: true}, y: {stacked: true}}})`,
			[]string{"bar|p|A B|5 2", "bar|q|A B|4 6", "bar|r|A B|3 7"}},
		{"horizontal stacks", `echart({legend: {}, xAxis: {}, yAxis: {data: [..."ABC"], inverse: true},
				series: [{name: "p", type: "bar", stack: 1, data: [320, 302, 101]}, {name: "q", type: "bar", stack: 1, data: [120, 132, 301]}]})`,
			[]string{"bar|p|A B C|320 302 101", "bar|q|A B C|120 132 301"}},
		{"an axis that starts above zero", `chartjs("bar", [..."ABC"], [{label: "n", data: [96, 99, 92]}], {scales: {y: {min: 90, max: 100}}})`,
			[]string{"bar|n|A B C|96 99 92"}},
		{"all negative", `echart({xAxis: {data: [..."ABC"]}, yAxis: {}, series: [{type: "bar", data: [-5, -12, -8]}]})`, []string{"bar||A B C|-5 -12 -8"}},
		{"reversed and on top", `chartjs("bar", [..."ABC"], [{label: "n", data: [6, 9, 2]}], {scales: {y: {reverse: true}, x: {position: "top"}}})`,
			[]string{"bar|n|A B C|6 9 2"}},
		{"logarithmic", `chartjs("bar", [..."ABC"], [{label: "n", data: [30, 9000, 420]}], {scales: {y: {type: "logarithmic"}}})`, []string{"bar|n|A B C|30 9000 420"}},
		{"floating", `chartjs("bar", [..."ABC"], [{label: "n", data: [[2, 5], [3, 9], [1, 3]]}])`, []string{"bar|n|A B C|3 6 2"}},
		{"one grey for two series", `chartjs("bar", [..."ABC"], [{label: "p", data: [1, 2, 3]}, {label: "q", data: [6, 5, 4]}], {plugins: {colors: false}})`,
			[]string{"bar|p|A B C|1 2 3", "bar|q|A B C|6 5 4"}},
		{"wrapped labels", `chartjs("bar", [["North", "America"], ["Asia"], ["South", "Pacific"]], [{label: "n", data: [6, 9, 2]}], {scales: {x: {title: {display: true, text: "Region"}}}})`,
			[]string{"bar|n|North_America Asia South_Pacific|6 9 2"}},
		{"skipped labels that count", `echart({xAxis: {data: range(7, (i) => "Week " + (i + 1)), axisLabel: {interval: 2}}, yAxis: {}, series: [{type: "bar", data: [1, 2, 3, 4, 3, 2, 1]}]})`,
			[]string{"bar||Week_1 Week_2 Week_3 Week_4 Week_5 Week_6 Week_7|1 2 3 4 3 2 1"}},
		{"skipped labels that do not", `echart({xAxis: {data: ["Oak", "Elm", "Ash", "Fir"], axisLabel: {interval: 1}}, yAxis: {},
				series: [{type: "bar", data: [1, 2, 3, 4]}, {type: "bar", data: [4, 3, 1, 2]}]})`,
			[]string{"bar||Oak ? Ash ?|1 2 3 4", "bar||Oak ? Ash ?|4 3 1 2"}},
		{"with a line, a zoom slider and marks", `echart({legend: {top: 0}, dataZoom: [{}], xAxis: {data: [..."ABCD"]}, yAxis: {splitArea: {show: true}}, series: [
				{name: "p", type: "bar", data: [20, 49, 70, 32], markLine: {data: [{type: "average"}]}, markPoint: {data: [{type: "max"}]}},
				{name: "q", type: "line", data: [26, 59, 40, 11]}]})`,
			[]string{"bar|p|A B C D|20 49 70 32", "line|q|A B C D|26 59 40 11"}},
		{"labels on a neighbouring canvas", `const row = host(); row.style.display = "flex"; row.style.alignItems = "start";
			const side = pen(50, 300, row), plot = pen(400, 300, row);
			side.textAlign = "right"; side.textBaseline = "middle"; plot.textAlign = "center";
			for (const v of [0, 50, 100]) side.fillText(v, 45, 260 - v * 2);
			[30, 85, 60].forEach((v, i) => { plot.fillRect(30 + i * 100, 260, 60, -v * 2); plot.fillText("ABC"[i], 60 + i * 100, 280) })`,
			[]string{"bar||A B C|30 85 60"}},
		{"left-aligned labels with no rules", `const c = pen(); c.font = "14px sans-serif";
			for (const v of [0, 25, 50, 75, 100]) c.fillText(v + "%", 5, 300 - v * 2.5 + 5);
			[30, 85, 60].forEach((v, i) => { c.fillStyle = "teal"; c.fillRect(70 + i * 100, 300 - v * 2.5, 60, v * 2.5); c.fillText(["Tea", "Coffee", "Cocoa"][i], 70 + i * 100, 320) })`,
			[]string{"bar||Tea Coffee Cocoa|30 85 60"}},
	})
}
