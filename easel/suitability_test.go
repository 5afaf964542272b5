package easel

import (
	"testing"
	"time"
)

func TestAPictureOfFewStrokesBringsAWarningUnlessItIsGoodOrWasAskedFor(t *testing.T) {
	for _, c := range []struct {
		planned, asked int
		forecast       float64
		warnings       int
	}{{60, 0, 17, 1}, {60, 0, 26, 0}, {600, 0, 17, 0}, {60, 60, 17, 0}} {
		p := queued()
		p.job.Planning.Time, p.job.Planning.Strokes = time.Minute, c.asked
		p.result.Planned, p.result.Forecast = c.planned, c.forecast
		if p.warnOfHaste(); len(p.result.Warnings) != c.warnings {
			t.Errorf("%+v: the warnings are %q", c, p.result.Warnings)
		}
	}
}
