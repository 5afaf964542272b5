package executor

import "time"

// AssumeLink has the executor take this for the round trip to its browser.
func (e *Executor) AssumeLink(roundTrip time.Duration) { e.roundTrip = roundTrip }

// ReadsPixelsDirectly reports whether no surface so far has needed screenshots.
func (e *Executor) ReadsPixelsDirectly() bool {
	for _, known := range e.surfaces {
		if known.source != direct {
			return false
		}
	}
	return len(e.surfaces) > 0
}
