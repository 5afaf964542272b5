package page

import (
	"github.com/underpaint/underpaint/internal/browser"
)

// session is a protocol session: the tab's own, an out-of-process frame's or a worker's.
type session struct {
	parent string
	worker *Thread
	// foreign is set for a worklet or a service worker, which gets no scripts.
	foreign bool
	// ready is answered once the scripts are in and the session's own children are known.
	ready *browser.Reply
}

const notifyBinding = "__underpaintNotify"

// instrument injects the scripts into a session's documents, present and future. It only
// queues commands, so that a frame paused at its start can be resumed behind them. The lock is held.
func (p *Page) instrument(id string) *browser.Reply {
	send := func(method string, params any) *browser.Reply { return p.conn.Send(id, method, params) }
	send("Page.enable", nil)
	send("Runtime.enable", nil)
	send("Runtime.addBinding", params{"name": notifyBinding, "executionContextName": p.world})
	// The isolated world comes first, so that its listeners precede all others.
	send("Page.addScriptToEvaluateOnNewDocument",
		params{"source": source(Isolated, p.options.Scripts), "worldName": p.world, "runImmediately": true})
	send("Page.addScriptToEvaluateOnNewDocument", params{"source": source(Main, p.options.Scripts), "runImmediately": true})
	for _, call := range p.initCalls {
		p.install(call, id)
	}
	p.autoAttach(id)
	s := &session{ready: send("Page.getFrameTree", nil)}
	p.sessions[id] = s
	return s.ready
}

// autoAttach has new frames and workers pause before their first script, until we have been there.
// It has no filter: a kind of target that a filter leaves out, such as a worklet, pauses too, and for good.
func (p *Page) autoAttach(id string) {
	p.conn.Send(id, "Target.setAutoAttach", params{"autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true})
}

type attachment struct {
	Session string `json:"sessionId"`
	Target  struct {
		Type string `json:"type"`
		URL  string `json:"url"`
	} `json:"targetInfo"`
	Paused bool `json:"waitingForDebugger"`
}

// attachChild instruments a child session and lets it run. The lock is held.
func (p *Page) attachChild(parent string, child attachment) {
	switch child.Target.Type {
	case "iframe":
		p.instrument(child.Session)
		p.sessions[child.Session].parent = parent
	case "worker":
		p.sessions[child.Session] = &session{parent: parent, worker: p.startWorker(child)}
		p.autoAttach(child.Session)
	}
	resumed := p.conn.Send(child.Session, "Runtime.runIfWaitingForDebugger", nil)
	if p.sessions[child.Session] == nil {
		// Staying attached would keep a service worker from ever being stopped. It stays paused if we leave before it has resumed.
		p.sessions[child.Session] = &session{parent: parent, foreign: true}
		go func() {
			<-resumed.Done()
			p.conn.Send(parent, "Target.detachFromTarget", params{"sessionId": child.Session})
		}()
	}
}

// drop forgets a session that has ended, with its children. The lock is held.
func (p *Page) drop(id string) {
	if id == p.root {
		p.fail(ErrClosed)
		return
	}
	if p.sessions[id] == nil {
		return
	}
	delete(p.sessions, id)
	p.conn.Abandon(id, ErrNavigated)
	p.removeFrames(func(f *Frame) bool { return f.session == id })
	for child, s := range p.sessions {
		if s.parent == id {
			p.drop(child)
		}
	}
}
