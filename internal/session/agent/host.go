package agent

import (
	"context"
	"image"
	"os"
	"path/filepath"

	"github.com/underpaint/underpaint/easel"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/internal/session/tools"
)

// Session is what this package uses of underpaint.Session.
type Session interface {
	tools.Session
	Navigate(ctx context.Context, url string) error
}

// host gives the tools a session that belongs to the caller.
type host struct {
	session Session
	rule    tools.Rule
	folders tools.Folders
	// tempDir holds the checkpoint of a painting.
	tempDir string
}

func newHost(ctx context.Context, session Session, options Options) (*host, error) {
	start, err := request.Address(ctx, session.Page())
	if err != nil {
		return nil, err
	}
	h := &host{session: session, rule: tools.Rule{AllowNonWeb: options.AllowFileURLs, Granted: start}}
	if h.rule.Sites, err = tools.NewSites(start, options.AllowSites); err == nil {
		h.folders, err = options.folders()
	}
	return h, err
}

func (h *host) Rule() tools.Rule { return h.rule }

func (h *host) Folders(context.Context) (tools.Folders, error) { return h.folders, nil }

func (h *host) Use(ctx context.Context, _ bool, work func(context.Context, tools.Session) error) error {
	return work(ctx, h.session)
}

// Navigate keeps the viewport, which is the user's to choose and is saved with the steps.
func (h *host) Navigate(ctx context.Context, address string, _ image.Point) error {
	if tab := h.session.Page(); tab.Dialog() != nil {
		_ = tab.Answer(ctx, false, "") // if this fails, so does the navigation
	}
	return h.session.Navigate(ctx, address)
}

func (h *host) Close() (string, error) {
	return "the browser stays open until the task ends: call done", nil
}

func (h *host) Checkpoint() (_ string, err error) {
	if h.tempDir == "" {
		if h.tempDir, err = os.MkdirTemp("", "underpaint-run-"); err != nil {
			return "", fault.Environment("cannot create a folder for the checkpoint: %w", err)
		}
	}
	return filepath.Join(h.tempDir, "checkpoint.jsonl"), nil
}

func (h *host) Progress(context.Context) func(easel.Progress) { return nil }
