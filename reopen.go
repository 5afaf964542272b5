package underpaint

import (
	"context"
	"image"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Reopen moves the session to a new blank tab of the same browser, which keeps its cookies. It is the
// way on from a tab that has closed, crashed or hung. A zero viewport means what it does in Options.
func (s *Session) Reopen(ctx context.Context, viewport image.Point) error {
	if s.browser == nil {
		return fault.Input("a session on a rod page cannot open a tab: make a new page and call FromRod")
	}
	options := Options{URL: "about:blank", Viewport: viewport, PixelRatio: s.ratio, Timeout: s.page.Timeout()}
	if err := options.Validate(); err != nil {
		return err
	}
	old, driver := s.page, s.driver
	s.driver = nil
	err := s.openTab(ctx, options)
	if s.driver == nil {
		s.driver = driver
		return err
	}
	// The old tab goes only now: closing the last one would end the browser's session cookies.
	if !s.browser.Attached() {
		_ = s.browser.CloseTab(ctx, old.ID()) // it may have closed already
	}
	s.driver.Recorder = driver.Recorder
	driver.Close()
	old.Close()
	s.page.ReserveRefs(old.RefCount())
	return err
}
