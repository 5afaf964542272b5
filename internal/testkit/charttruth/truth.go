// Package charttruth draws the random charts of fixtures/charts, and scores a reading against what the page knows.
package charttruth

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// Truth is the data that a page gave its chart.
type Truth struct {
	// Form names the variety of chart, such as "stacked", and Kind is what a reader should call it.
	Form   string   `json:"form"`
	Kind   string   `json:"kind"`
	Log    bool     `json:"log"`
	Title  string   `json:"title"`
	Series []Series `json:"series"`
}

// Series is one true series. Name is empty when the chart does not show it.
type Series struct {
	Name string `json:"name"`
	// Span is the extent of the series' axis; in decades if that is logarithmic.
	Span   float64 `json:"span"`
	Points []Point `json:"points"`
}

// Point is one true datum.
type Point struct {
	X    any      `json:"x"`
	Y    float64  `json:"y"`
	Open *float64 `json:"open,omitempty"`
	High *float64 `json:"high,omitempty"`
	Low  *float64 `json:"low,omitempty"`
}

// Path returns where the fixture server has the page of a library.
func Path(library string) string { return "/charts/index.html?library=" + library }

// Show draws the chart of a seed in a tab that is on such a page. Overrides replace parts of its description.
func Show(ctx context.Context, tab fixture.Tab, seed int, overrides map[string]any) (Truth, error) {
	var truth Truth
	encoded, err := json.Marshal(overrides)
	if err != nil {
		return truth, err
	}
	err = fixture.Eval(ctx, tab, fmt.Sprintf("show(%d, %s)", seed, encoded), &truth)
	return truth, err
}
