package page

import (
	"context"
	"errors"
	"fmt"

	"github.com/underpaint/underpaint/internal/base/safetext"
)

// Dialog is an open alert, confirm, prompt or beforeunload box. It blocks the
// page, so it is also the error of everything that was waiting for the page.
type Dialog struct {
	Kind    string `json:"type"`
	Message string `json:"message"`
	// Default is the text that a prompt offers.
	Default string `json:"default,omitempty"`
}

func (d *Dialog) Error() string {
	return fmt.Sprintf("a dialog blocks the page: %s %s", d.Kind, safetext.Quote(d.Message, 200))
}

// Dialog returns the open dialog, or nil.
func (p *Page) Dialog() *Dialog {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.dialog
}

// Answer accepts or dismisses the open dialog. The text is the answer to a prompt.
// After a dialog that held up a load, it waits for that load.
func (p *Page) Answer(ctx context.Context, accept bool, text string) error {
	open := p.Dialog()
	if open == nil {
		return errors.New("no dialog is open")
	}
	ctx, cancel := context.WithTimeoutCause(ctx, p.options.Timeout, ErrUnresponsive)
	defer cancel()
	if err := p.conn.Call(ctx, p.root, "Page.handleJavaScriptDialog", params{"accept": accept, "promptText": text}, nil); err != nil {
		return err
	}
	p.mu.Lock()
	if p.dialog == open {
		p.setDialog(nil)
	}
	loading := p.loading
	p.mu.Unlock()
	if loading {
		_ = p.Loaded(ctx) // the dialog is answered, and the next call meets whatever follows it
	}
	return nil
}

// setDialog stops or resumes the waits. The lock is held.
func (p *Page) setDialog(dialog *Dialog) {
	if dialog != nil {
		p.stop()
	} else if p.dialog != nil && p.failure == nil {
		p.stopped = make(chan struct{})
	}
	p.dialog = dialog
}
