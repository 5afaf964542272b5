package easel

import "github.com/underpaint/underpaint/executor"

// governor slows down when wrong strokes suggest that the app is losing moves, and goes back if that was not the cause.
type governor struct {
	// judged and wrong count the verdicts at the present pace.
	judged, wrong int
	// former is the pace before the last changes, and formerRate its share of wrong strokes.
	former     pace
	formerRate float64
	// vain counts the steps down from former that have not helped.
	vain    int
	settled bool
}

// adjust takes in a run's judged steps and returns the pace for the next.
// A straight stroke is one move, so there a lost move is a missing stroke.
func (g *governor) adjust(now pace, straight bool, steps []executor.Step) pace {
	const evidence, mostVain = 3, 2
	for _, step := range steps {
		if g.judged++; step.Verdict == executor.Wrong || straight && step.Verdict == executor.Missing {
			g.wrong++
		}
	}
	if g.settled || g.wrong < evidence {
		return now
	}
	rate, tolerated := float64(g.wrong)/float64(g.judged), 0.01
	if straight {
		tolerated = 0.08 // a stroke gets a second try
	} else if now.Burst {
		tolerated = 0.15 // giving up bursts costs far more than any other step
	}
	slower, ok := now.slower()
	switch {
	case g.formerRate > 0 && rate > g.formerRate/2 && ok && !g.former.Burst && g.vain < mostVain:
		// A throttle gives way only at its own pace, which may be several steps down.
		g.judged, g.wrong, g.vain = 0, 0, g.vain+1
		return slower
	case g.formerRate > 0 && rate > g.formerRate/2:
		g.settled = true
		return g.former
	case ok && rate > tolerated:
		*g = governor{former: now, formerRate: rate}
		return slower
	}
	return now
}
