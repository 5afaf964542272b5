package mcpserver

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

// ServeStdio serves one client until its input ends or ctx does, and then closes the browser.
func (s *Server) ServeStdio(ctx context.Context, in io.Reader, out io.Writer) error {
	replies := &sharedWriter{out: out}
	valid, sink := io.Pipe()
	go func() { _ = sink.CloseWithError(filterMessages(in, sink, replies)) }()
	session, err := s.mcp.Connect(ctx, &mcp.IOTransport{Reader: valid, Writer: replies, MaxLineLength: -1}, nil)
	if err != nil {
		return err
	}
	left := make(chan struct{})
	go func() {
		defer close(left)
		_ = session.Wait()
	}()
	select {
	case <-left:
		return s.stop(clientLeft)
	case <-ctx.Done():
		return s.stop(lifecycle.Signalled)
	}
}

// filterMessages passes on the lines that are messages, and answers the others itself: the SDK would hang up on them.
func filterMessages(in io.Reader, valid, replies io.Writer) error {
	lines := bufio.NewReader(in)
	for {
		line, tooLong, readErr := readLine(lines)
		var err error
		switch line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))); {
		case tooLong:
			err = refuseOversized(replies, line)
		case len(line) == 0:
		case !json.Valid(line):
			err = refuse(replies, nil, jsonrpc.CodeParseError, "the line is not JSON")
		case !isMessage(line):
			err = refuse(replies, nil, jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
		default:
			_, err = valid.Write(append(line, '\n'))
		}
		if err != nil {
			return err
		}
		if readErr != nil {
			return readErr
		}
	}
}

// readLine reads a line of any length. Of one past the limit it keeps only the two ends.
func readLine(lines *bufio.Reader) ([]byte, bool, error) {
	var line limitedBuffer
	for {
		part, err := lines.ReadSlice('\n')
		_, _ = line.Write(part)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line.data, line.oversized, err
		}
	}
}

func isMessage(line []byte) bool {
	_, err := jsonrpc.DecodeMessage(line)
	return err == nil
}

func refuse(replies io.Writer, id any, code int64, message string) error {
	return json.NewEncoder(replies).Encode(map[string]any{"jsonrpc": "2.0", "id": id, "error": jsonrpc.Error{Code: code, Message: message}})
}

// A sharedWriter keeps whole messages from two goroutines apart.
type sharedWriter struct {
	mu  sync.Mutex
	out io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.out.Write(data)
}

func (w *sharedWriter) Close() error { return nil }
