package executor

import "time"

// AssumeLink has the executor take this for the round trip to its browser.
func (e *Executor) AssumeLink(roundTrip time.Duration) { e.roundTrip = roundTrip }

// AssumeBursts has the executor take it that the surfaces so far keep up with bursts.
func (e *Executor) AssumeBursts() {
	for _, known := range e.surfaces {
		known.pace = &Pace{Burst: true}
	}
}

// AssumeInkLife sets how long ink has to stay.
func (e *Executor) AssumeInkLife(life time.Duration) { e.inkLife = life }

// FillIn is fillIn.
var FillIn = fillIn

// ReadsPixelsDirectly reports whether no surface so far has needed screenshots.
func (e *Executor) ReadsPixelsDirectly() bool {
	for _, known := range e.surfaces {
		if known.source != direct {
			return false
		}
	}
	return len(e.surfaces) > 0
}
