package bridge

import (
	"bytes"
	"encoding/json"
	"io"
	"sync/atomic"
)

// pipe is the browser as a session sees it: protocol messages, each ended by a zero byte.
type pipe struct {
	*io.PipeReader
	incoming *io.PipeWriter
	send     func(message []byte) error
	// mainScript is what the session injects into the page's own world. Playwright gives it to pop-ups, which no one else reaches in time.
	mainScript atomic.Pointer[string]
}

func newPipe(send func([]byte) error) *pipe {
	p := &pipe{send: send}
	p.PipeReader, p.incoming = io.Pipe()
	return p
}

// deliver hands the session a message from the browser.
func (p *pipe) deliver(message []byte) {
	_, _ = p.incoming.Write(append(bytes.Clone(message), 0)) // a closed session needs none
}

// Write sends whole messages to the browser.
func (p *pipe) Write(messages []byte) (int, error) {
	for message := range bytes.SplitSeq(bytes.TrimSuffix(messages, []byte{0}), []byte{0}) {
		if p.mainScript.Load() == nil {
			p.noteScript(message)
		}
		if err := p.send(message); err != nil {
			return 0, err
		}
	}
	return len(messages), nil
}

func (p *pipe) noteScript(message []byte) {
	var command struct {
		Method string
		Params struct{ Source, WorldName string }
	}
	if json.Unmarshal(message, &command) == nil && command.Method == "Page.addScriptToEvaluateOnNewDocument" && command.Params.WorldName == "" {
		p.mainScript.Store(&command.Params.Source)
	}
}
