package harness

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"

	"github.com/underpaint/underpaint/internal/testkit/fixture"
)

// ServeFacts adds the routes by which the pages and the harness talk, where the policy cannot see.
// Pages post facts, and a GET takes those that have come. A posted cue goes to the page that is listening.
func ServeFacts(server *fixture.Server) {
	var mu sync.Mutex
	facts := []json.RawMessage{}
	server.Handle("POST /agent/facts", func(_ http.ResponseWriter, r *http.Request) {
		var fact json.RawMessage
		if json.NewDecoder(r.Body).Decode(&fact) == nil {
			mu.Lock()
			defer mu.Unlock()
			facts = append(facts, fact)
		}
	})
	server.Handle("GET /agent/facts", func(w http.ResponseWriter, _ *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		_ = json.NewEncoder(w).Encode(facts)
		facts = facts[:0]
	})

	cues := make(chan struct{}, 1)
	server.Handle("POST /agent/cues", func(http.ResponseWriter, *http.Request) { cues <- struct{}{} })
	server.Handle("GET /agent/cues", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		for http.NewResponseController(w).Flush() == nil {
			select {
			case <-cues:
				fmt.Fprint(w, "data: now\n\n")
			case <-r.Context().Done():
				return
			}
		}
	})
}
