// Package chart turns the display lists of a page into the data of its charts.
//
// It works from geometry and text alone: it finds the axes by their labels, fits a scale to
// each, and measures the bars, lines, markers, candles and wedges against them. It needs no
// browser and knows no charting library.
package chart

import "github.com/underpaint/underpaint/internal/base/display"

// The kinds of chart and of series.
const (
	Bar         = "bar"
	Line        = "line"
	Area        = "area"
	Scatter     = "scatter"
	Pie         = "pie"
	Doughnut    = "doughnut"
	Candlestick = "candlestick"
	BoxPlot     = "boxplot"
	Heatmap     = "heatmap"
	Radar       = "radar"
	// Range is a band between two curves, or a line from a low to a high at each x.
	Range = "range"
)

// The scales of an axis.
const (
	Linear   = "linear"
	Log      = "log"
	Time     = "time"
	Category = "category"
	// Share is the scale of a pie: percent of the whole.
	Share = "share"
	// None means that there was nothing to calibrate against.
	None = "none"
)

// A Chart is the data of one plot. X is the axis along which its points are listed and Y is
// the axis of their values, whichever way up it is drawn.
type Chart struct {
	// Ref names the canvas that holds the marks, and Refs the canvases beside it that hold its axes.
	Ref  string   `json:"ref"`
	Refs []string `json:"refs,omitempty"`
	// Kind is that of the first series.
	Kind  string `json:"kind"`
	Title string `json:"title,omitempty"`
	// Panel names one of several small charts that share a layout, by the headers of its row and column.
	Panel string `json:"panel,omitempty"`
	// Complete means that every mark of the plot has a role, and that no value, name or axis is a guess. If not, Notes says why.
	Complete   bool `json:"complete"`
	Horizontal bool `json:"horizontal,omitempty"`
	// Stacked means that series rest on one another. Each value is still the series' own.
	Stacked bool  `json:"stacked,omitempty"`
	X       Axis  `json:"x_axis"`
	Y       Axis  `json:"y_axis"`
	Y2      *Axis `json:"y2_axis,omitempty"`
	// Size and Color describe the legends that give a point its Size and its ColorValue.
	Size        *Axis        `json:"size_axis,omitempty"`
	Color       *Axis        `json:"color_axis,omitempty"`
	Series      []Series     `json:"series"`
	Annotations []Annotation `json:"annotations,omitempty"`
	// Notes says what is missing, assumed or uncertain.
	Notes []string `json:"notes,omitempty"`

	// area surrounds the marks.
	area   display.Box
	issues []issue
}

// An Annotation is something drawn on a plot that is not data.
type Annotation struct {
	// Kind is "line" for a reference line, "band" for a shaded span, "marker" or "text".
	Kind string `json:"kind"`
	Text string `json:"text,omitempty"`
	// Axis is "x" or "y": the axis on which a line lies at From, and a band between From and To. They are like a point's X or Y.
	Axis      string      `json:"axis,omitempty"`
	From      any         `json:"from,omitempty"`
	To        any         `json:"to,omitempty"`
	Tolerance float64     `json:"tolerance,omitempty"`
	Color     string      `json:"color,omitempty"`
	Box       display.Box `json:"box"`
}

// An Axis describes one dimension of a chart.
type Axis struct {
	Scale string `json:"scale"`
	Title string `json:"title,omitempty"`
	// Unit is what the ticks carry beside their number, such as "$" or "%".
	Unit string `json:"unit,omitempty"`
}

// A Series is a run of points, in axis order.
type Series struct {
	// Name comes from the legend. It is empty when the chart shows none.
	Name  string `json:"name"`
	Color string `json:"color"`
	Kind  string `json:"kind"`
	// Axis is "y" or "y2" in a chart with two value axes.
	Axis   string  `json:"axis,omitempty"`
	Points []Point `json:"points"`
}

// A Point is one datum.
type Point struct {
	// X is a category's text, a float64, an ISO 8601 date, or nil when the chart does not say.
	// A date leaves out what the axis leaves out: "--03-05" has no year.
	X any `json:"x"`
	// Y is the value, or nil when there is no axis to measure it against. For a candle it is the close.
	Y *float64 `json:"y"`
	// Tolerance is how far Y, Open, High and Low may each lie from the value that was drawn.
	Tolerance float64 `json:"tolerance"`
	// XTolerance is the same for a measured X. For dates it is in seconds.
	XTolerance float64 `json:"x_tolerance,omitempty"`
	// Printed means that Y was read from a label on the chart, not measured.
	Printed bool `json:"printed,omitempty"`
	// Inferred means that the chart does not write this X: it continues the sequence of its neighbours, or is a guessed date.
	Inferred bool `json:"inferred,omitempty"`
	// Confirmed means that the point's tooltip was read, and Y agrees with it.
	Confirmed bool `json:"confirmed,omitempty"`
	// XLow and XHigh are the edges of a histogram's bin.
	XLow  *float64 `json:"x_low,omitempty"`
	XHigh *float64 `json:"x_high,omitempty"`
	// Label is the text that is written at the point, if that is not its value.
	Label string `json:"label,omitempty"`

	// Open, High and Low describe a candle. High and Low are also the ends of a floating bar or a range, whose Y is its length.
	Open *float64 `json:"open,omitempty"`
	High *float64 `json:"high,omitempty"`
	Low  *float64 `json:"low,omitempty"`
	// Q1 and Q3 are the ends of a box plot's box. Y is its median, and Low and High are the ends of its whiskers.
	Q1 *float64 `json:"q1,omitempty"`
	Q3 *float64 `json:"q3,omitempty"`
	// ErrorLow and ErrorHigh are the ends of an error bar.
	ErrorLow  *float64 `json:"error_low,omitempty"`
	ErrorHigh *float64 `json:"error_high,omitempty"`
	// Radius is that of a bubble in pixels, where it varies. Size is what a legend of sizes makes of it.
	Radius        float64  `json:"radius,omitempty"`
	Size          *float64 `json:"size,omitempty"`
	SizeTolerance float64  `json:"size_tolerance,omitempty"`
	// ColorValue is what a colour scale makes of the point's colour.
	ColorValue     *float64 `json:"color_value,omitempty"`
	ColorTolerance float64  `json:"color_tolerance,omitempty"`
	// Share is a slice's percentage of its pie. Y is the same unless the slices print their values.
	Share *float64 `json:"share,omitempty"`
	// OtherY is the value on the other axis, where nothing shows which of two axes the series uses.
	OtherY *float64 `json:"other_y,omitempty"`

	// Color is set where it differs from point to point.
	Color string `json:"color,omitempty"`
	// Position is where the point is drawn: x and y in CSS pixels of the canvas.
	Position [2]float64 `json:"position"`

	// box surrounds the mark.
	box display.Box
}
