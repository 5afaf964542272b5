package tap

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"
	"time"
)

// startUp is how long after a canvas was posted its worker may still be loading.
const startUp = 10 * time.Second

// A ticket stands in a document's picture for a canvas or a bitmap that a worker drew.
type ticket struct {
	// Name is unique in the document. Key is what the worker knows the picture by.
	Name string `json:"name"`
	Key  string `json:"key"`
	// Born is when the worker was constructed, in milliseconds, or 0 for a message port.
	Born float64 `json:"born"`
	// Age is the milliseconds since the picture changed hands.
	Age float64 `json:"age"`
}

// An offer is one worker's pictures, by key. Go only carries them.
type offer struct {
	Born  float64                    `json:"born"`
	Loans map[string]json.RawMessage `json:"loans"`
}

// borrow gets the pictures for tickets from the page's workers, by name. A ticket that no
// worker answers for is left out, and shows as an unreadable image.
func (r *Reader) borrow(ctx context.Context, tickets []ticket, settle time.Duration) map[string]json.RawMessage {
	deadline := time.Now().Add(settle)
	for {
		offers := r.offers(ctx, tickets, max(time.Until(deadline), 0))
		loans := map[string]json.RawMessage{}
		for _, t := range tickets {
			if loan := t.choose(offers); loan != nil {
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
	ctx, cancel := context.WithTimeout(ctx, settle+childPatience)
	defer cancel()
	keys := make([]string, len(tickets))
	for i, t := range tickets {
		keys[i] = t.Key
	}
	workers := r.page.Workers()
	offers := make([]offer, len(workers))
	var calls sync.WaitGroup
	for i, worker := range workers {
		// A worker that has ended or is busy offers nothing.
		calls.Go(func() { _ = worker.Call(ctx, "tap.lend", &offers[i], keys, settle.Milliseconds()) })
	}
	calls.Wait()
	return offers
}

// choose returns the loan of the worker whose clock started when the ticket's worker was constructed.
// A message port does not tell who is at its far end, so there the loan must be the only one.
func (t ticket) choose(offers []offer) json.RawMessage {
	if t.Born == 0 {
		offers = slices.DeleteFunc(slices.Clone(offers), func(o offer) bool { return o.Loans[t.Key] == nil })
	}
	if len(offers) == 0 || (t.Born == 0 && len(offers) > 1) {
		return nil
	}
	nearest := slices.MinFunc(offers, func(a, b offer) int {
		return int(math.Copysign(1, math.Abs(a.Born-t.Born)-math.Abs(b.Born-t.Born)))
	})
	return nearest.Loans[t.Key]
}
