package easel

import (
	"slices"
	"testing"

	"github.com/underpaint/underpaint/executor"
)

func TestThePaceGoesDownOnlyWhereThatHelps(t *testing.T) {
	good, bad := slices.Repeat([]executor.Step{{Verdict: executor.Verified}}, 8), slices.Repeat([]executor.Step{{Verdict: executor.Wrong}}, 2)
	for name, c := range map[string]struct {
		spoils func(pace) bool
		want   pace
	}{
		"a sound app":                  {func(pace) bool { return false }, paces[0]},
		"an app that loses moves":      {func(p pace) bool { return p.Burst }, paces[1]},
		"an app that is wrong, anyhow": {func(pace) bool { return true }, paces[0]},
	} {
		var g governor
		now := paces[0]
		for range 20 {
			steps := good
			if c.spoils(now) {
				steps = slices.Concat(good, bad)
			}
			now = g.adjust(now, false, steps)
		}
		if now != c.want {
			t.Errorf("%s ends at %+v, want %+v", name, now, c.want)
		}
	}
}

func TestThePaceGoesDownSeveralStepsToAThrottle(t *testing.T) {
	var g governor
	now := pace{GapMillis: 11, PressAtOnce: true}
	for range 10 {
		verdict := executor.Verified
		if now.GapMillis < 30 {
			verdict = executor.Wrong
		}
		now = g.adjust(now, false, slices.Repeat([]executor.Step{{Verdict: verdict}}, 4))
	}
	if now != paces[3] {
		t.Errorf("the pace ends at %+v", now)
	}
}

func TestShortCutsGoBeforeThePaceDoes(t *testing.T) {
	var g governor
	hasty := pace{GapMillis: 11, PressAtOnce: true, ReleaseDraws: true}
	if got := g.adjust(hasty, false, slices.Repeat([]executor.Step{{Verdict: executor.Wrong}}, 3)); got != (pace{GapMillis: 11}) {
		t.Errorf("the pace went to %+v", got)
	}
}

func TestAStraightStrokeThatIsMissingHasLostItsMove(t *testing.T) {
	missing := slices.Repeat([]executor.Step{{Verdict: executor.Missing}}, 3)
	for straight, want := range map[bool]pace{false: paces[0], true: paces[1]} {
		var g governor
		if got := g.adjust(paces[0], straight, missing); got != want {
			t.Errorf("with straight %t the pace went to %+v", straight, got)
		}
	}
}
