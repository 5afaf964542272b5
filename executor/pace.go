package executor

import "time"

// Pace is how fast a surface takes pointer moves.
type Pace struct {
	// Burst sends moves without waiting, for an app that keeps them all.
	Burst bool
	// Gap is the least time between one move reaching the page and the next being sent, when not in
	// a burst. The browser delivers such moves on its frames, so with no gap there is one a frame.
	Gap time.Duration
}
