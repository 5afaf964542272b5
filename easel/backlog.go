package easel

import (
	"context"
	_ "embed"
	"regexp"
	"slices"
	"time"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

//go:embed js/notices.js
var noticesScript string

// A shared board shows a stroke at once, and may hand it to its server much later. Only its notices tell of that.
var (
	throttling = regexp.MustCompile(`(?i)\b(slow down|too (fast|quickly|many)|rate.limit|throttl)`)
	unsettled  = regexp.MustCompile(throttling.String() + `|\b(saving|syncing|sending|(up)?loading|(re)?connecting|disconnected|offline)\b`)
)

// backlog is what is known of an app that falls behind with storing strokes.
type backlog struct {
	// standing holds the notices that were there before any stroke, and outlasted those that waiting did not end.
	standing, outlasted []string
	// longestWait is the most that the app has needed to catch up.
	longestWait time.Duration
}

func (e *easel) notices(ctx context.Context) (texts []string) {
	_ = e.tools.Surface.Frame.Call(ctx, page.Isolated, "notices.showing", &texts) // the next look meets the same error
	return texts
}

// newNotice returns a notice with some words that has come up since the job began, or "".
func (e *easel) newNotice(ctx context.Context, words *regexp.Regexp) string {
	for _, text := range e.notices(ctx) {
		if words.MatchString(text) && !slices.Contains(e.backlog.standing, text) {
			return text
		}
	}
	return ""
}

// awaitSettled gives the app time to catch up. It returns the notice that says it has not, or "".
func (e *easel) awaitSettled(ctx context.Context, patience time.Duration) string {
	for end := time.Now().Add(patience); ; {
		notice := e.newNotice(ctx, unsettled)
		if notice == "" || time.Now().After(end) {
			return notice
		}
		select {
		case <-time.After(50 * time.Millisecond):
		case <-ctx.Done():
			return notice
		}
	}
}

// heedThrottle waits while the app asks for that. The wait counts as painting, so plans are made at the rate that the app stores.
// It reports whether it has waited.
func (p *painting) heedThrottle(ctx context.Context) bool {
	const patience = 30 * time.Second
	b, notice := &p.backlog, p.newNotice(ctx, throttling)
	if notice == "" || slices.Contains(b.outlasted, notice) {
		return false
	}
	if b.longestWait == 0 {
		p.warn("the app limits how fast it takes strokes, so painting waits whenever it says %s", safetext.Quote(notice, 80))
	}
	began := time.Now()
	if p.awaitSettled(ctx, patience) != "" {
		b.outlasted = append(b.outlasted, notice)
	} else {
		b.longestWait = max(b.longestWait, time.Since(began))
	}
	return true
}

// setAsideFailures takes back the verdicts against strokes, so that they are looked at again.
// An app that is behind may have hidden their ink under its notice, or held it back.
func setAsideFailures(steps []executor.Step) {
	for i, step := range steps {
		if judged(step) && !step.Verdict.Held() {
			steps[i] = executor.Step{Dispatch: step.Dispatch}
		}
	}
}

// warnOfBacklog says so if the app has not stored all that it shows.
func (p *painting) warnOfBacklog(ctx context.Context, patience time.Duration) {
	if notice := p.awaitSettled(ctx, patience); notice != "" {
		p.warn("the app still says %s, so strokes that show may not be stored yet, and are lost if its tab closes first", safetext.Quote(notice, 80))
	}
}
