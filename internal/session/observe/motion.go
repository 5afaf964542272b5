package observe

import (
	"maps"
	"math/bits"
	"time"
)

// facts are what a reply would say of some canvases, as a hash for each thing that can change on its own.
type facts map[fact]uint64

// A fact is one aspect of one object, or of a class of objects, on a canvas.
type fact struct{ canvas, subject, aspect string }

// isPlace reports whether a fact is only where something is. The place of a drawn text counts with its words.
func (f fact) isPlace() bool {
	return f.subject != "" && (f.aspect == "shape" || f.aspect == "image" || f.aspect == "place")
}

// differences returns the facts that both have, and that differ. What comes and goes shows in the facts that list the others.
func (f facts) differences(later facts) (changed []fact) {
	for key, now := range later {
		if before, known := f[key]; known && before != now {
			changed = append(changed, key)
		}
	}
	return changed
}

// lacksSubject reports whether a fact's subject is away from a canvas that the facts cover. It may come back.
func (f facts) lacksSubject(key fact) bool {
	_, covered := f[fact{canvas: key.canvas, aspect: key.aspect}]
	_, there := f[key]
	return covered && !there
}

// motion knows what never comes to rest on a page, so that a reading waits only for the rest.
type motion struct {
	last facts
	// history has a bit for each of the last comparisons, set where a fact changed. The lowest is the latest.
	history map[fact]uint8
	// endless holds the facts that were still changing when a wait ran out, and have gone on since.
	endless map[fact]bool
	// unconfirmed is set until they have been seen to go on, as they may belong to one long animation.
	unconfirmed bool
	// ranOut counts the waits in a row that ended at their bound.
	ranOut int
}

func (m *motion) isLive() bool { return len(m.endless) > 0 }

// bound is how long to wait. It is short where learning what is endless has not helped.
func (m *motion) bound() time.Duration {
	if m.ranOut >= 2 {
		return busyBound
	}
	return drawingBound
}

// note takes the outcome of a comparison, and reports whether only endless things changed.
func (m *motion) note(changed []fact) bool {
	history := map[fact]uint8{}
	for key, past := range m.history {
		if past<<1 != 0 {
			history[key] = past << 1
		}
	}
	calm := true
	for _, key := range changed {
		history[key] |= 1
		calm = calm && m.endless[key]
	}
	m.history = history
	maps.DeleteFunc(m.endless, func(key fact, _ bool) bool { return history[key]&0b1111 == 0 && !m.last.lacksSubject(key) })
	return calm
}

// learn takes what has changed repeatedly of late for endless.
func (m *motion) learn() {
	if m.unconfirmed = m.unconfirmed || !m.isLive(); m.endless == nil {
		m.endless = map[fact]bool{}
	}
	for key, past := range m.history {
		if bits.OnesCount8(past) >= 2 {
			m.endless[key] = true
		}
	}
}

// among returns the endless facts among some.
func (m *motion) among(changed []fact) map[fact]bool {
	going := map[fact]bool{}
	for _, key := range changed {
		if m.endless[key] {
			going[key] = true
		}
	}
	return going
}
