package page

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/underpaint/underpaint/internal/browser"
)

// InterceptFileChoosers keeps file choosers from showing until stop is called. For each that a document
// asks for, it calls opened, which must not block, with the way to find the chooser's input.
//
// Deprecated: internal plumbing. Use the upload action.
func (p *Page) InterceptFileChoosers(opened func(input func(context.Context) (*Element, error))) (stop func()) {
	var sessions []string
	for _, f := range p.Frames() {
		if !slices.Contains(sessions, f.session) {
			sessions = append(sessions, f.session)
		}
	}
	intercept := func(enabled bool) {
		for _, session := range sessions {
			p.conn.Send(session, "Page.setInterceptFileChooserDialog", params{"enabled": enabled})
		}
	}
	unsubscribe := p.conn.Subscribe(func(event browser.Event) {
		var chooser struct {
			Frame string `json:"frameId"`
			Input int64  `json:"backendNodeId"`
		}
		if event.Method == "Page.fileChooserOpened" && slices.Contains(sessions, event.Session) && json.Unmarshal(event.Params, &chooser) == nil {
			opened(func(ctx context.Context) (*Element, error) { return p.chooserInput(ctx, chooser.Frame, chooser.Input) })
		}
	})
	intercept(true)
	return func() {
		intercept(false)
		unsubscribe()
	}
}

// chooserInput returns a chooser's input, which need not be in its document.
func (p *Page) chooserInput(ctx context.Context, frame string, backend int64) (*Element, error) {
	if backend == 0 {
		return nil, errors.New("the page asked for files through the File System Access API, whose chooser cannot be answered")
	}
	p.mu.Lock()
	f := p.frameByID(frame)
	p.mu.Unlock()
	if f == nil {
		return nil, ErrNavigated
	}
	var id int
	if err := f.callWithNode(ctx, backend, "nodes.idOf", &id); err != nil {
		return nil, err
	}
	input := f.Element(id)
	input.backend.Store(backend)
	return input, nil
}

// SetFiles gives a file input the files at absolute paths, as its chooser would.
//
// Deprecated: internal plumbing. Use the upload action.
func (e *Element) SetFiles(ctx context.Context, paths []string) error {
	id, err := e.backendID(ctx)
	if err != nil {
		return err
	}
	return e.Frame.command(ctx, "DOM.setFileInputFiles", params{"backendNodeId": id, "files": paths}, nil)
}
