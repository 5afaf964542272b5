package page

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
)

// loadGrace is how long a parsed page gets to finish loading; a slow advert does not hold it up for more.
const loadGrace = 5 * time.Second

// Navigate opens a URL in the tab and waits for it to load.
func (p *Page) Navigate(ctx context.Context, url string) (err error) {
	defer func() { p.noteLoad(err) }()
	name := safetext.Cut(safetext.Line(url), 200)
	before, err := p.Top(ctx)
	if err != nil {
		return err
	}
	var started struct {
		Loader   string `json:"loaderId"`
		Failure  string `json:"errorText"`
		Download bool   `json:"isDownload"`
	}
	err = p.Command(ctx, "Page.navigate", params{"url": url}, &started)
	var refusal *browser.ProtocolError
	switch {
	case errors.As(err, &refusal):
		return fault.Input("cannot open %s: %s", name, refusal.Message)
	case errors.Is(err, ErrUnresponsive):
		return fault.Environment("cannot open %s: no answer within %s", name, p.options.Timeout)
	case err != nil:
		return err
	case started.Download:
		return fault.Input("cannot open %s: it is a download, not a page", name)
	case started.Failure != "":
		reason := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(started.Failure, "net::ERR_"), "_", " "))
		return fault.Input("cannot open %s: %s", name, reason)
	case started.Loader == "":
		return nil // the same document, at another fragment
	}
	if err := p.await(ctx, before.left); err != nil {
		return err
	}
	loaded, err := p.loaded(ctx)
	// Some hosts serve a working app under an error status, so only a page with no script is dead.
	if err == nil && loaded.Status >= 400 && !loaded.Scripted {
		return fault.Input("cannot open %s: the server answered HTTP %d", name, loaded.Status)
	}
	return err
}

// Reload loads the tab's document again, and waits until it has loaded.
func (p *Page) Reload(ctx context.Context) error {
	before, err := p.Top(ctx)
	if err == nil {
		err = p.Command(ctx, "Page.reload", nil, nil)
	}
	if err == nil {
		err = p.await(ctx, before.left)
	}
	if err != nil {
		return err
	}
	return p.Loaded(ctx)
}

// Loaded waits until the current document has loaded, following any redirect that it makes.
func (p *Page) Loaded(ctx context.Context) error {
	_, err := p.loaded(ctx)
	p.noteLoad(err)
	return err
}

func (p *Page) noteLoad(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.loading = errors.As(err, new(*Dialog))
}

type loadState struct {
	Status   int  `json:"status"`
	Scripted bool `json:"scripted"`
}

func (p *Page) loaded(ctx context.Context) (loadState, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, p.options.Timeout, ErrUnresponsive)
	defer cancel()
	for {
		var state loadState
		top, err := p.Top(ctx)
		if err != nil {
			return state, err
		}
		err = top.Call(ctx, Isolated, "queries.loaded", &state, min(loadGrace, p.options.Timeout/2).Milliseconds())
		if err == nil {
			return state, p.Ready(ctx)
		}
		if !errors.Is(err, ErrNavigated) {
			return state, err
		}
		if err := p.await(ctx, top.left); err != nil {
			return state, err
		}
	}
}

// URL returns the address of the tab's own document.
func (p *Page) URL(ctx context.Context) (string, error) {
	var answer struct {
		Tree frameTree `json:"frameTree"`
	}
	err := p.Command(ctx, "Page.getFrameTree", nil, &answer)
	return answer.Tree.Frame.URL + answer.Tree.Frame.Hash, err
}
