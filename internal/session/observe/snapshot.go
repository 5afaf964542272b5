package observe

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/underpaint/underpaint/page"
)

// frameTimeout bounds the wait for a frame other than the top one.
const frameTimeout = 3 * time.Second

// outline is one document, as js/outline.js reports it.
type outline struct {
	URL    string `json:"url"`
	Title  string `json:"title"`
	Scroll string `json:"scroll"`
	// Secrets are the names of the password fields.
	Secrets   []string `json:"secrets"`
	Truncated bool     `json:"truncated"`
	Items     []struct {
		Item
		ID       int             `json:"id"`
		Part     int             `json:"part"`
		Drawing  int             `json:"drawing"`
		Target   bool            `json:"target"`
		Blockers []int           `json:"blockers"`
		Meaning  json.RawMessage `json:"meaning"`
	} `json:"items"`
}

// UnmarshalJSON reads an outline from the JSON string that it travels in.
func (o *outline) UnmarshalJSON(data []byte) error {
	var text string
	if err := json.Unmarshal(data, &text); err != nil {
		return err
	}
	type fields outline
	return json.Unmarshal([]byte(text), (*fields)(o))
}

// snapshot is the whole tab at one moment, in reading order.
type snapshot struct {
	top                *page.Frame
	url, title, scroll string
	// truncated is set when a document was too large or too deep to read to its end.
	truncated bool
	entries   []*entry
}

// capture reads the tab, or the part of it inside scope. It starts over when the page navigates meanwhile.
func (o *Observer) capture(ctx context.Context, scope *page.Element) (*snapshot, error) {
	for retries := 4; ; retries-- {
		shot, err := o.captureOnce(ctx, scope)
		if !errors.Is(err, page.ErrNavigated) || scope != nil || retries == 0 {
			return shot, err
		}
		if err := o.page.Loaded(ctx); err != nil {
			return nil, err
		}
	}
}

func (o *Observer) captureOnce(ctx context.Context, scope *page.Element) (*snapshot, error) {
	// Canvases are numbered first, so that they have the same refs as in commands that read nothing else.
	if _, err := o.page.Canvases(ctx); err != nil {
		return nil, err
	}
	top, err := o.page.Top(ctx)
	if err != nil {
		return nil, err
	}
	frame, id := top, 0
	if scope != nil {
		frame, id = scope.Frame, scope.ID
	}
	var document outline
	if err := frame.Call(ctx, page.Isolated, "outline.read", &document, id); err != nil {
		return nil, err
	}
	shot := &snapshot{top: top, title: document.Title, scroll: document.Scroll}
	o.splice(ctx, shot, frame, &document, nil)
	shot.url = o.secrets.redact(document.URL)
	return shot, context.Cause(ctx)
}

// splice appends a document's entries, each frame's own after its element.
func (o *Observer) splice(ctx context.Context, shot *snapshot, frame *page.Frame, document *outline, owner *entry) {
	shot.truncated = shot.truncated || document.Truncated
	for _, name := range document.Secrets {
		o.secrets[name] = true
	}
	entries := entriesOf(frame, document)
	inner := readFrames(ctx, frame)
	for _, e := range entries {
		if owner != nil {
			e.Depth += owner.Depth + 1
			e.Distance += owner.Distance
		}
		shot.entries = append(shot.entries, e)
		if e.Role != "frame" {
			continue
		}
		child, found := inner[e.id]
		if !found {
			e.States = []string{"unreadable"}
			continue
		}
		if child.Scroll != "" {
			e.States = []string{"(" + child.Scroll + ")"}
		}
		o.splice(ctx, shot, child.frame, &child.outline, e)
	}
}

// entriesOf gives refs in reading order, so that the same page gets the same refs in every run.
func entriesOf(frame *page.Frame, document *outline) []*entry {
	entries := make([]*entry, len(document.Items))
	for i, raw := range document.Items {
		e := &entry{Item: raw.Item, key: key{frame, raw.ID, raw.Part}, meaning: raw.Meaning, drawing: raw.Drawing}
		if raw.Target {
			e.Ref = frame.Element(raw.ID).Ref
		}
		var meaning struct {
			Context string `json:"context"`
		}
		if json.Unmarshal(raw.Meaning, &meaning) == nil {
			e.context = meaning.Context
		}
		entries[i] = e
	}
	for i, raw := range document.Items {
		for _, id := range raw.Blockers {
			entries[i].BlockedBy = append(entries[i].BlockedBy, frame.Element(id).Ref)
		}
	}
	return entries
}

type innerDocument struct {
	outline
	frame *page.Frame
}

// readFrames reads the frames directly inside a document, by the id of their elements. It leaves out those that do not answer.
func readFrames(ctx context.Context, parent *page.Frame) map[int]*innerDocument {
	children := parent.Children()
	readings := make([]*page.Pending, len(children))
	owners := make([]*page.Element, len(children))
	for i, child := range children {
		readings[i] = child.Start(page.Isolated, "outline.read", 0)
		owners[i], _ = child.Owner(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, frameTimeout)
	defer cancel()
	documents := map[int]*innerDocument{}
	for i, child := range children {
		document := &innerDocument{frame: child}
		if owners[i] != nil && readings[i].Wait(ctx, &document.outline) == nil {
			documents[owners[i].ID] = document
		}
	}
	return documents
}
