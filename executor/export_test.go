package executor

// AssumeSlowLink has the executor send as it would to a distant browser.
func (e *Executor) AssumeSlowLink() { e.roundTrip = 2 * slowLink }

// ReadsPixelsDirectly reports whether no surface so far has needed screenshots.
func (e *Executor) ReadsPixelsDirectly() bool {
	for _, known := range e.surfaces {
		if known.sight != direct {
			return false
		}
	}
	return len(e.surfaces) > 0
}
