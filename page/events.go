package page

import (
	"encoding/json"
	"slices"

	"github.com/underpaint/underpaint/internal/browser"
)

// eventFields holds the fields that we need of every event that we follow.
type eventFields struct {
	attachment
	Dialog
	Context   browser.ExecutionContext `json:"context"`
	ContextID int                      `json:"executionContextId"`
	FrameID   string                   `json:"frameId"`
	ParentID  string                   `json:"parentFrameId"`
	Frame     frameInfo                `json:"frame"`
	Reason    string                   `json:"reason"`
	Name      string                   `json:"name"`
	Prompt    string                   `json:"defaultPrompt"`
	Payload   string                   `json:"payload"`
}

// handlers keep the page's state in step with the browser. They run with the lock held.
var handlers = map[string]func(p *Page, session string, e *eventFields){
	"Target.attachedToTarget":   func(p *Page, session string, e *eventFields) { p.attachChild(session, e.attachment) },
	"Target.detachedFromTarget": func(p *Page, _ string, e *eventFields) { p.drop(e.Session) },
	"Inspector.targetCrashed": func(p *Page, session string, _ *eventFields) {
		if session == p.root {
			p.fail(ErrCrashed)
			return
		}
		p.drop(session)
	},
	"Runtime.executionContextCreated": func(p *Page, session string, e *eventFields) { p.addContext(session, e.Context) },
	"Runtime.executionContextDestroyed": func(p *Page, session string, e *eventFields) {
		p.removeFrames(func(f *Frame) bool { return f.session == session && f.has(e.ContextID) })
	},
	"Runtime.executionContextsCleared": func(p *Page, session string, _ *eventFields) {
		p.removeFrames(func(f *Frame) bool { return f.session == session })
	},
	"Page.frameAttached": func(p *Page, _ string, e *eventFields) { p.parents[e.FrameID] = e.ParentID },
	"Page.frameDetached": func(p *Page, _ string, e *eventFields) {
		if e.Reason == "remove" {
			delete(p.parents, e.FrameID)
		}
	},
	"Page.frameNavigated": func(p *Page, _ string, e *eventFields) { p.parents[e.Frame.ID] = e.Frame.Parent },
	"Page.javascriptDialogOpening": func(p *Page, _ string, e *eventFields) {
		p.setDialog(&Dialog{Kind: e.Kind, Message: e.Message, Default: e.Prompt})
	},
	"Page.javascriptDialogClosed": func(p *Page, _ string, _ *eventFields) { p.setDialog(nil) },
	"Runtime.bindingCalled":       (*Page).deliver,
}

func (p *Page) handle(event browser.Event) {
	handler := handlers[event.Method]
	if handler == nil {
		return
	}
	var fields eventFields
	if len(event.Params) > 0 && json.Unmarshal(event.Params, &fields) != nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	ownEnd := event.Method == "Target.detachedFromTarget" && fields.Session == p.root
	if p.sessions[event.Session] != nil || ownEnd {
		handler(p, event.Session, &fields)
	}
}

type listener struct {
	topic  string
	handle func(*Frame, json.RawMessage)
}

// Listen calls handle with each message that a script of the isolated world sends under a topic.
// The page's own scripts cannot send any. The handler must neither block nor call the Page.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) Listen(topic string, handle func(from *Frame, data json.RawMessage)) (cancel func()) {
	added := &listener{topic, handle}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.listeners = append(p.listeners, added)
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.listeners = slices.DeleteFunc(p.listeners, func(l *listener) bool { return l == added })
	}
}

// Subscribe calls handle with each protocol event of the tab's own session. The handler must not block.
func (p *Page) Subscribe(handle func(method string, params json.RawMessage)) (cancel func()) {
	return p.conn.Subscribe(func(event browser.Event) {
		if event.Session == p.root {
			handle(event.Method, event.Params)
		}
	})
}

func (p *Page) deliver(session string, e *eventFields) {
	from := slices.IndexFunc(p.frames, func(f *Frame) bool { return f.session == session && f.contexts[Isolated].ID == e.ContextID })
	var message struct {
		Topic string          `json:"topic"`
		Data  json.RawMessage `json:"data"`
	}
	if from < 0 || e.Name != notifyBinding || json.Unmarshal([]byte(e.Payload), &message) != nil {
		return
	}
	for _, l := range p.listeners {
		if l.topic == message.Topic {
			l.handle(p.frames[from], message.Data)
		}
	}
}
