// Package liveview serves the live view of a session: its screen, a painting's progress, and the controls to pause it.
package liveview

import (
	"context"
	"fmt"
	"image"
	"sync"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/page"
)

// maxMarks bounds the failed strokes that are kept to be shown.
const maxMarks = 500

var errStopped = fmt.Errorf("stopped from the live view: %w", context.Canceled)

// State is what viewers look at: a page, and the painting on it if there is one.
// It follows every painting, so that a view can be opened in the middle of one.
type State struct {
	mu       sync.Mutex
	page     *page.Page
	painting bool
	progress easel.Progress
	failures []easel.Failure
	// targets counts the changes of the target picture.
	targets int
	outcome string
	stop    context.CancelCauseFunc
	// resumed is not nil while a pause is wanted, and is closed to end it. Paused says that the painting has stopped for it.
	resumed chan struct{}
	paused  bool

	serving sync.Mutex
	server  *Server
	closed  bool
}

// Serve starts a view of the state, in place of the last one. A profile that is made in it goes to profileFile, if that is given.
func (s *State) Serve(profileFile string) (server *Server, err error) {
	s.serving.Lock()
	defer s.serving.Unlock()
	if s.closed {
		return nil, page.ErrClosed
	}
	if s.server != nil {
		s.server.Close("a newer view was started")
	}
	s.server, err = serve(s, profileFile)
	return s.server, err
}

// Close ends the view, and allows no other.
func (s *State) Close() {
	s.serving.Lock()
	defer s.serving.Unlock()
	if s.closed = true; s.server != nil {
		s.server.Close("the browser was closed")
	}
}

// Show sets the page.
func (s *State) Show(p *page.Page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.page = p
}

// Paint runs a job so that viewers can follow, pause and stop it.
func (s *State) Paint(ctx context.Context, job easel.Job, paint func(context.Context, easel.Job) (*easel.Result, error)) (*easel.Result, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.mu.Lock()
	s.painting, s.progress, s.failures, s.outcome, s.stop = true, easel.Progress{}, nil, "", stop
	s.mu.Unlock()

	report := job.OnProgress
	job.OnProgress = func(now easel.Progress) {
		if report != nil {
			report(now)
		}
		s.record(now)
		if now.Phase != easel.Done {
			s.waitWhilePaused(ctx)
		}
	}
	result, err := paint(ctx, job)
	return result, s.finish(ctx, "the painting is finished", err)
}

func (s *State) record(now easel.Progress) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.Target != nil && (s.progress.Target == nil || now.Pass != s.progress.Pass) {
		s.targets++
	}
	s.failures = append(s.failures, now.Failures[:min(len(now.Failures), maxMarks-len(s.failures))]...)
	s.progress = now
}

// waitWhilePaused blocks for as long as a pause is wanted.
func (s *State) waitWhilePaused(ctx context.Context) {
	s.mu.Lock()
	resumed := s.resumed
	s.paused = resumed != nil
	s.mu.Unlock()
	if resumed == nil {
		return
	}
	select {
	case <-resumed:
	case <-ctx.Done():
	}
}

// Pause has the painting, or the next one, wait as soon as its pointer is up.
func (s *State) Pause() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resumed == nil {
		s.resumed = make(chan struct{})
	}
}

// Resume ends a pause.
func (s *State) Resume() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.resumed != nil {
		close(s.resumed)
	}
	s.resumed, s.paused = nil, false
}

func (s *State) stopPainting() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.painting {
		s.stop(errStopped)
	}
}

// status is what the view's page is told of the state.
type status struct {
	// Activity is idle, painting, pausing or paused. A person may use the page when it is idle or paused.
	Activity  string `json:"activity"`
	Phase     string `json:"phase"`
	Outcome   string `json:"outcome"`
	Done      int    `json:"done"`
	Total     int    `json:"total"`
	Verified  int    `json:"verified"`
	Redundant int    `json:"redundant"`
	Failed    int    `json:"failed"`
	// Target numbers the target picture, and is 0 when there is none.
	Target int `json:"target"`
}

func (s status) usable() bool { return s.Activity == "idle" || s.Activity == "paused" }

// snapshot is the state at one moment.
type snapshot struct {
	status
	page     *page.Page
	surface  *page.Element
	target   image.Image
	failures []easel.Failure
}

func (s *State) snapshot() snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.progress
	now := status{Activity: "painting", Phase: p.Phase, Outcome: s.outcome, Done: p.Done, Total: p.Total, Verified: p.Verified, Redundant: p.Redundant, Failed: p.Failed}
	switch {
	case !s.painting:
		now.Activity = "idle"
	case s.paused:
		now.Activity = "paused"
	case s.resumed != nil:
		now.Activity = "pausing"
	}
	if p.Target != nil {
		now.Target = s.targets
	}
	return snapshot{now, s.page, p.Surface, p.Target, s.failures}
}
