package executor

import (
	"time"

	"github.com/underpaint/underpaint/page"
)

// pixelSource is how a surface's ink can be seen.
type pixelSource int

const (
	// undecided tries both ways, one stroke at a time, until one of them sees ink.
	undecided pixelSource = iota
	// direct reads the canvases in the page.
	direct
	// byScreenshot serves WebGL, tainted canvases, SVG and the DOM.
	byScreenshot
)

// surface is what has been learnt about an element by drawing on it.
type surface struct {
	source pixelSource
	// retried means that reading directly has had its second chance.
	retried bool
	// late means that ink appears some time after the release.
	late bool
	// delay is the longest that its ink has taken to appear, and longWaits counts the waits for ink that never came.
	delay     time.Duration
	longWaits int
	// lasts means that its ink has been seen to stay, and that no action since can have changed the tool.
	lasts bool
	// moves says whether the app needs long segments filled in.
	moves moveLength
	// drewExactly means that some stroke's ink has kept to its path.
	drewExactly bool

	// pace is nil until it has been measured; inksAtOnce and silent are the measurement so far.
	pace       *Pace
	inksAtOnce bool
	silent     int
}

func (e *Executor) surfaceOf(element *page.Element) *surface {
	if e.surfaces[element] == nil {
		for old := range e.surfaces {
			if (&target{Element: old}).left() {
				delete(e.surfaces, old)
			}
		}
		e.surfaces[element] = &surface{}
	}
	return e.surfaces[element]
}

func (e *Executor) mayChangeTools() {
	for _, known := range e.surfaces {
		known.lasts = false
	}
}

// instant reports whether each stroke can be judged before the next one starts.
func (s *surface) instant() bool { return s.source == direct && !s.late }
