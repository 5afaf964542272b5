package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progress shows on stderr how far some work is: as a bar on a terminal, and elsewhere
// as a plain line for each quarter of the work, and at least every quietLimit while it moves.
type progress struct {
	out   io.Writer
	label string
	live  bool

	mu       sync.Mutex
	bar      *progressbar.ProgressBar
	quarter  int
	lastLine time.Time
}

const (
	quietLimit = 10 * time.Second
	barWidth   = 24
)

// progress starts a display that stays blank until its first update. Call finish when the work ends.
func (a *app) progress(label string) *progress {
	return &progress{out: a.stderr, label: label, live: a.onTerminal(), lastLine: time.Now()}
}

// update is cheap, and safe to call from any goroutine. The total may change between calls.
func (p *progress) update(done, total int) {
	if total <= 0 {
		return
	}
	done = min(max(done, 0), total)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.live {
		p.draw(done, total)
	} else if quarter := 4 * done / total; quarter != p.quarter || time.Since(p.lastLine) > quietLimit {
		p.quarter, p.lastLine = quarter, time.Now()
		filled := barWidth * done / total
		const bar = "========================                        "
		fmt.Fprintf(p.out, "%s %3d%% [%s] %d/%d\n", p.label, 100*done/total, bar[barWidth-filled:][:barWidth], done, total)
	}
}

func (p *progress) draw(done, total int) {
	if p.bar == nil || p.bar.IsFinished() && done < total {
		p.endLine()
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.out),
			progressbar.OptionSetDescription(p.label),
			progressbar.OptionSetWidth(barWidth),
			progressbar.OptionShowCount(),
			progressbar.OptionThrottle(80*time.Millisecond))
	}
	if p.bar.GetMax() != total {
		p.bar.ChangeMax(total)
	}
	_ = p.bar.Set(done) // a display that fails is no reason to stop the work
}

// finish leaves the bar where it got to. It may be called more than once.
func (p *progress) finish() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.endLine()
}

func (p *progress) endLine() {
	if p.bar != nil {
		fmt.Fprintln(p.out)
		p.bar = nil
	}
}
