package mcpserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
)

// A limitedBuffer holds a message, or only the start and the end of one that is past the limit.
type limitedBuffer struct {
	data      []byte
	oversized bool
}

func (b *limitedBuffer) Write(part []byte) (int, error) {
	const end = 512
	b.data = append(b.data, part...)
	if b.oversized = b.oversized || len(b.data) > maxMessage; b.oversized {
		b.data = slices.Concat(b.data[:end], b.data[len(b.data)-end:])
	}
	return len(part), nil
}

// outerID finds the id of a message among the plain members before its params, or among those after them.
var outerID = func() *regexp.Regexp {
	const plain = `(?:-?\d+|"[^"\\]*")`
	const id, other = `\s*"id"\s*:\s*(` + plain + `)\s*`, `\s*"\w+"\s*:\s*` + plain + `\s*`
	return regexp.MustCompile(`^\s*\{(?:` + other + `,)*` + id + `,|,` + id + `(?:,` + other + `)*\}\s*$`)
}()

// refuseOversized answers with the message's own id, without which a client would wait for ever.
func refuseOversized(replies io.Writer, ends []byte) error {
	var id any
	if match := outerID.FindSubmatch(ends); match != nil {
		if found := slices.Concat(match[1], match[2]); json.Valid(found) {
			id = json.RawMessage(found)
		}
	}
	return refuse(replies, id, jsonrpc.CodeInvalidRequest, fmt.Sprintf("the message is past the limit of %d MB; give a large picture as a file", maxMessage>>20))
}

// limitBody answers an oversized request in JSON-RPC. Clients take an HTTP error for a broken connection.
func limitBody(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var body limitedBuffer
		if _, err := io.Copy(&body, http.MaxBytesReader(w, r.Body, 16*maxMessage)); err != nil {
			http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
		} else if body.oversized {
			w.Header().Set("Content-Type", "application/json")
			_ = refuseOversized(w, body.data)
		} else {
			r.Body = io.NopCloser(bytes.NewReader(body.data))
			next.ServeHTTP(w, r)
		}
	})
}
