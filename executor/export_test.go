package executor

// AssumeSlowLink has the executor send as it would to a distant browser.
func (e *Executor) AssumeSlowLink() { e.roundTrip = 2 * slowLink }
