package tap

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/underpaint/underpaint/page"
)

// startUp is how long after a canvas was posted its worker may still be loading.
const startUp = 10 * time.Second

// A ticket stands in a document's picture for a canvas or a bitmap that a worker drew.
type ticket struct {
	// Name is unique in the document. Key is what the worker knows the picture by.
	Name string `json:"name"`
	Key  string `json:"key"`
	// Channel names the Worker object that it went through, or is empty for a message port.
	Channel string `json:"channel"`
	// Age is the milliseconds since the picture changed hands.
	Age float64 `json:"age"`
}

// An offer is one worker's pictures, by key. Go only carries them.
type offer struct {
	Worker string                     `json:"worker"`
	Loans  map[string]json.RawMessage `json:"loans"`
}

// borrow gets the pictures for tickets from the page's workers, by name. A ticket that no
// worker answers for is left out, and shows as an unreadable image.
func (r *Reader) borrow(ctx context.Context, frame *page.Frame, tickets []ticket, settle time.Duration) map[string]json.RawMessage {
	deadline := time.Now().Add(settle)
	for {
		offers := r.offers(ctx, tickets, max(time.Until(deadline), 0))
		workers := workersOf(ctx, frame, tickets, offers)
		loans := map[string]json.RawMessage{}
		for _, t := range tickets {
			if loan := t.choose(offers, workers); loan != nil {
				loans[t.Name] = loan
			}
		}
		underWay := slices.ContainsFunc(tickets, func(t ticket) bool {
			return loans[t.Name] == nil && strings.HasPrefix(t.Key, "to ") && t.Age < float64(startUp.Milliseconds())
		})
		if !underWay || time.Now().After(deadline) {
			return loans
		}
		select {
		case <-ctx.Done():
			return loans
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (r *Reader) offers(ctx context.Context, tickets []ticket, settle time.Duration) []offer {
	ctx, cancel := context.WithTimeout(ctx, settle+childTimeout)
	defer cancel()
	keys := make([]string, len(tickets))
	for i, t := range tickets {
		keys[i] = t.Key
	}
	workers := r.page.Workers()
	answers := make([]json.RawMessage, len(workers))
	var calls sync.WaitGroup
	for i, worker := range workers {
		// A worker that has ended or is busy offers nothing.
		calls.Go(func() { _ = worker.Call(ctx, "tap.lend", &answers[i], keys, settle.Milliseconds()) })
	}
	calls.Wait()
	var offers []offer
	for _, answer := range answers {
		var o offer
		if json.Unmarshal(answer, &o) == nil && o.Worker != "" {
			offers = append(offers, o)
		}
	}
	return offers
}

// workersOf asks a document which worker is at the far end of each channel.
func workersOf(ctx context.Context, frame *page.Frame, tickets []ticket, offers []offer) map[string]string {
	channels, names := []string{}, []string{}
	for _, t := range tickets {
		channels = append(channels, t.Channel)
	}
	for _, o := range offers {
		names = append(names, o.Worker)
	}
	var workers map[string]string
	// A document that has gone will fail the next call too.
	_ = frame.Call(ctx, page.Main, "tap.workers", &workers, channels, names)
	return workers
}

// choose returns the loan for a ticket. A message port does not tell who is at its far end,
// so there the loan must be the only one with its key.
func (t ticket) choose(offers []offer, workers map[string]string) json.RawMessage {
	offers = slices.DeleteFunc(slices.Clone(offers), func(o offer) bool {
		return o.Loans[t.Key] == nil || (t.Channel != "" && o.Worker != workers[t.Channel])
	})
	if len(offers) != 1 {
		return nil
	}
	return offers[0].Loans[t.Key]
}
