package observe

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/underpaint/underpaint/page"
)

// refsTimeout bounds the wait for the page to record or return refs.
const refsTimeout = 3 * time.Second

// shownRef is a ref as an observation showed it.
type shownRef struct {
	ID      int             `json:"id"`
	Number  int             `json:"ref"`
	Meaning json.RawMessage `json:"meaning"`
}

func (o *Observer) noteRef(e *entry) {
	if e.Ref != "" {
		o.unconfirmed[e.frame] = append(o.unconfirmed[e.frame], shownRef{e.id, refNumber(e.Ref), e.meaning})
	}
}

func refNumber(ref string) int {
	number, _ := strconv.Atoi(ref[1:])
	return number
}

// Confirm records that the reader has now seen what Look returned, so refs take their new meanings.
func (o *Observer) Confirm(ctx context.Context) {
	var writing []*page.Pending
	for frame, refs := range o.unconfirmed {
		frame.Start(page.Isolated, "meanings.remember", refs)
		writing = append(writing, frame.Start(page.Main, "refs.write", refs, o.page.RefCount()))
	}
	clear(o.unconfirmed)
	ctx, cancel := context.WithTimeout(ctx, refsTimeout)
	defer cancel()
	for _, call := range writing {
		// Calls to a frame run in order. The wait only keeps a program from leaving before they have.
		_ = call.Wait(ctx, nil)
	}
}

// origin is where a document's refs can have come from, for a session that has made no observation.
type origin int

const (
	undecided origin = iota
	// replayed means that the session opened the document, so an earlier run gave the refs that this one would.
	replayed
	// inherited means that an earlier connection observed this very document.
	inherited
	// foreign means that the document was open already and was never observed: a ref must be another's.
	foreign
)

// inherit takes over the refs and meanings that earlier connections left in the tab's documents.
func (o *Observer) inherit(ctx context.Context) {
	if o.origin != undecided {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, refsTimeout)
	defer cancel()
	o.origin = replayed
	_ = o.page.Ready(ctx)
	for _, frame := range o.page.Frames() {
		var kept struct {
			Entries []shownRef `json:"entries"`
			Last    int        `json:"last"`
		}
		if frame.Call(ctx, page.Main, "refs.read", &kept) != nil {
			continue
		}
		var late bool
		switch {
		case kept.Last > 0 && kept.Last < 1<<30:
			o.origin = inherited
			o.page.ReserveRefs(kept.Last)
			claimed := slices.DeleteFunc(kept.Entries, func(ref shownRef) bool { return !frame.Claim(ref.ID, ref.Number) })
			frame.Start(page.Isolated, "meanings.remember", append([]shownRef{}, claimed...))
		case frame.IsTop() && frame.Call(ctx, page.Isolated, "outline.late", &late) == nil && late:
			o.origin = foreign
		}
	}
}
