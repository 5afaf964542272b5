package underpaint

import "github.com/underpaint/underpaint/internal/session/liveview"

// WatchOptions adjusts a live view.
type WatchOptions struct {
	// Paused holds the painting, or the next one, until someone resumes it in the view.
	Paused bool
	// Profile is the file for a profile that someone makes by pointing in the view. With none, the view offers it as a download.
	Profile string
}

// View is a live view: a page on loopback that shows the session's screen and a painting's
// progress, and through which a person can pause, resume or stop it and use the page.
type View struct {
	// URL opens the view. It holds the token that admits a viewer, so keep it private.
	URL string

	server *liveview.Server
}

// Watch serves a live view until it or the session is closed. It replaces the session's
// last view. Unlike the session's other methods, it may be called while one of them runs.
func (s *Session) Watch(options WatchOptions) (*View, error) {
	server, err := s.view.Serve(options.Profile)
	if err != nil {
		return nil, err
	}
	if options.Paused {
		s.view.Pause()
	}
	return &View{URL: server.URL, server: server}, nil
}

// Done is closed when the view has ended.
func (v *View) Done() <-chan struct{} { return v.server.Done() }

// Close ends the view. A painting that it paused goes on.
func (v *View) Close() { v.server.Close("the view was closed") }
