package page

import (
	"context"
	"slices"
	"time"

	"github.com/underpaint/underpaint/internal/browser"
)

type frameInfo struct {
	ID     string `json:"id"`
	Parent string `json:"parentId"`
	URL    string `json:"url"`
	Hash   string `json:"urlFragment"`
}

type frameTree struct {
	Frame    frameInfo   `json:"frame"`
	Children []frameTree `json:"childFrames"`
}

// childTimeout bounds the wait for a frame other than the top one: one stuck advert must not stop the page.
const childTimeout = 3 * time.Second

// Frames returns the documents that are in the tab now, the top one first.
func (p *Page) Frames() []*Frame {
	p.mu.Lock()
	defer p.mu.Unlock()
	var frames []*Frame
	for _, f := range p.frames {
		switch {
		case !f.complete():
		case f.id == p.id:
			frames = slices.Insert(frames, 0, f)
		default:
			frames = append(frames, f)
		}
	}
	return frames
}

// Top returns the tab's own document, waiting for it during a navigation.
func (p *Page) Top(ctx context.Context) (*Frame, error) {
	for {
		p.mu.Lock()
		top, changed := p.frameByID(p.id), p.changed
		p.mu.Unlock()
		if top != nil {
			return top, nil
		}
		if err := p.await(ctx, changed); err != nil {
			return nil, err
		}
	}
}

// Ready waits until the scripts are in every frame that is known so far.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (p *Page) Ready(ctx context.Context) error {
	for s, ready := p.nextUnready(); s != nil && ctx.Err() == nil; s, ready = p.nextUnready() {
		var answer struct {
			Tree frameTree `json:"frameTree"`
		}
		limited, cancel := context.WithTimeout(ctx, childTimeout)
		err := p.Wait(limited, ready, &answer)
		cancel()
		p.mu.Lock()
		if err == nil && s.ready != nil {
			p.noteParents(answer.Tree)
		}
		// Until here the session stays unready, so that a concurrent caller waits for it too.
		s.ready = nil
		p.mu.Unlock()
	}
	_, err := p.Top(ctx)
	return err
}

func (p *Page) nextUnready() (*session, *browser.Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, s := range p.sessions {
		if s.ready != nil {
			return s, s.ready
		}
	}
	return nil, nil
}

// The methods below run with the lock held.

func (p *Page) noteParents(tree frameTree) {
	p.parents[tree.Frame.ID] = tree.Frame.Parent
	for _, child := range tree.Children {
		p.noteParents(child)
	}
}

func (p *Page) frameByID(id string) *Frame {
	for _, f := range p.frames {
		if f.id == id && f.complete() {
			return f
		}
	}
	return nil
}

func (p *Page) addContext(session string, added browser.ExecutionContext) {
	world := Main
	if !added.Owner.Main {
		if added.Name != p.world {
			return
		}
		world = Isolated
	}
	same := func(f *Frame) bool { return f.id == added.Owner.Frame }
	p.removeFrames(func(f *Frame) bool { return same(f) && (f.session != session || f.contexts[world].ID != 0) })
	at := slices.IndexFunc(p.frames, same)
	if at < 0 {
		at = len(p.frames)
		p.frames = append(p.frames, &Frame{
			page: p, id: added.Owner.Frame, session: session, elements: map[int]*Element{}, left: make(chan struct{}),
		})
	}
	p.frames[at].contexts[world] = added
	close(p.changed)
	p.changed = make(chan struct{})
}

func (p *Page) removeFrames(gone func(*Frame) bool) {
	p.frames = slices.DeleteFunc(p.frames, func(f *Frame) bool {
		if !gone(f) {
			return false
		}
		close(f.left)
		for _, element := range f.elements {
			delete(p.refs, element.Ref)
		}
		return true
	})
}
