package executor

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// maxSliderKeys bounds the keys of one round, and maxSliderRounds the rounds of pressing and looking.
	maxSliderKeys   = 2000
	maxSliderRounds = 6
)

// fillSlider moves a slider with its keys. Unlike a click on the track, they land on an exact value whatever its style.
func (b *batch) fillSlider(ctx context.Context, t *target, p picker, text string) Step {
	want, err := strconv.ParseFloat(text, 64)
	if err != nil || !(want >= p.Min && want <= p.Max) {
		return failed(NotSent, fmt.Errorf("the slider takes a number from %g to %g, not %s", p.Min, p.Max, safetext.Quote(text, 40)))
	}
	stride, leap := p.strides()
	now, _ := strconv.ParseFloat(p.Value, 64)
	for round := range maxSliderRounds {
		keys := sliderKeys(p, now, want, stride, leap)
		if round > 0 && len(keys) == 0 {
			break
		}
		step := b.pressKeys(ctx, t, keys...)
		if round > 0 && step.Dispatch == NotSent {
			step.Dispatch = Sent
		}
		if !step.OK() || step.Note != "" {
			return step
		}
		before := now
		if now, err = t.sliderValue(ctx, p, before); err != nil {
			return Step{Dispatch: Sent, Note: "the slider could not be read back: " + err.Error()}
		}
		if now == before {
			break
		}
		stride, leap = cmp.Or(stride, math.Abs(now-before)), 0
	}
	switch miss := math.Abs(now - want); {
	case miss < 1e-9:
		return Step{Dispatch: Sent}
	case miss <= stride/2+1e-9:
		return Step{Dispatch: Sent, Note: fmt.Sprintf("the slider is at %g, the nearest that it goes", now)}
	}
	return failed(Sent, fmt.Errorf("the slider is at %g, not %g", now, want))
}

// slideAhead returns the keys that should take a native slider to a value in one round, and notes that it will be there.
func slideAhead(t *target, p *picker, text string) *segment {
	now, _ := strconv.ParseFloat(p.Value, 64)
	want, err := strconv.ParseFloat(text, 64)
	if err != nil || !(want >= p.Min && want <= p.Max) {
		return nil
	}
	stride, leap := p.strides()
	keys := sliderKeys(*p, now, want, stride, leap)
	if want == now || len(keys) == 0 {
		return nil
	}
	f := keySegment(t, fieldNeeds, pressAll(chords(keys...)))
	f.plan.Needs.Value = new(p.Value)
	p.Value = strconv.FormatFloat(want, 'f', -1, 64)
	f.plan.Text = new(p.Value)
	return f
}

// finishSlider gives the outcome of a segment that was aimed ahead. A slider that fell short goes on in the usual rounds.
func (b *batch) finishSlider(ctx context.Context, a Action, f *segment) Step {
	step, seen := f.step(ctx), f.progress()
	if f.plan.Needs.Value != nil && seen.Began > 0 && f.obstacle(ctx) == nil && seen.ReadBack != nil && seen.ReadBack.Result == "different" {
		step = b.fill(ctx, a)
		step.Dispatch = Sent
	}
	return step
}

// strides returns how far an arrow and a page key move a native slider. Another's step is learnt from its first arrow.
func (p picker) strides() (stride, leap float64) {
	if p.Type != "range" {
		return 0, 0
	}
	stride = cmp.Or(p.Step, (p.Max-p.Min)/100, 1)
	return stride, stride * math.Round(max((p.Max-p.Min)/10/stride, 1))
}

// sliderValue reads a slider. One that a script keeps is given a moment to move from where it was.
func (t *target) sliderValue(ctx context.Context, p picker, was float64) (float64, error) {
	for tries := 0; ; tries++ {
		now, err := t.picker(ctx)
		value, _ := strconv.ParseFloat(now.Value, 64)
		if err != nil || value != was || p.Type == "range" || tries == 1 {
			return value, err
		}
		if err := t.Frame.NextFrames(ctx, 2); err != nil {
			return was, err
		}
	}
}

// sliderKeys returns the fewest keys that take a slider to a value. An arrow moves it
// by stride and a page key by leap; either is 0 when that is not known.
func sliderKeys(p picker, now, want, stride, leap float64) []string {
	moves := func(up, down string, count float64) []string {
		count = min(max(count, -maxSliderKeys), maxSliderKeys)
		return slices.Concat(repeated(up, int(count)), repeated(down, int(-count)))
	}
	if stride == 0 {
		if now == want {
			return nil
		}
		return moves("ArrowUp", "ArrowDown", math.Copysign(1, want-now))
	}
	from := func(start float64, first ...string) []string {
		var pages float64
		if leap > 0 {
			if pages = math.Round((want - start) / leap); start+pages*leap < p.Min || start+pages*leap > p.Max {
				pages = math.Trunc((want - start) / leap)
			}
		}
		return slices.Concat(first, moves("PageUp", "PageDown", pages), moves("ArrowUp", "ArrowDown", math.Round((want-start-pages*leap)/stride)))
	}
	if leap == 0 {
		return from(now)
	}
	if p.Step == 0 && now != want {
		return from(p.Min, "Home") // With no step, the arrows keep whatever fraction the slider starts from.
	}
	top := p.Min + stride*math.Floor((p.Max-p.Min)/stride+1e-9)
	return slices.MinFunc([][]string{from(now), from(p.Min, "Home"), from(top, "End")}, func(a, b []string) int { return len(a) - len(b) })
}
