package browser

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"io"

	"github.com/coder/websocket"
)

// maxMessage bounds one message from the browser; screenshots are the largest.
const maxMessage = 512 << 20

// A wire moves whole JSON messages.
type wire interface {
	read() ([]byte, error)
	write(messages [][]byte) error
	close()
}

func connect(w wire) *Conn {
	conn := newConn(w.close)
	go conn.drain(func(requests []request) (err error) {
		messages := make([][]byte, len(requests))
		for i, req := range requests {
			if messages[i], err = json.Marshal(req); err != nil {
				return err
			}
		}
		return w.write(messages)
	})
	go receive(conn, w)
	return conn
}

func receive(conn *Conn, w wire) {
	defer conn.Close()
	for {
		data, err := w.read()
		if err != nil {
			return
		}
		var message struct {
			request
			Result json.RawMessage `json:"result"`
			Error  *ProtocolError  `json:"error"`
		}
		if json.Unmarshal(data, &message) != nil {
			return
		}
		if message.ID != 0 {
			conn.answer(message.ID, message.Result, message.Error)
		} else {
			conn.publish(Event{message.Session, message.Method, message.Params})
		}
	}
}

// pipeWire speaks to --remote-debugging-pipe, where a zero byte ends each message.
type pipeWire struct {
	from     io.Closer
	to       io.WriteCloser
	messages *bufio.Reader
}

func newPipeWire(from io.ReadCloser, to io.WriteCloser) pipeWire {
	return pipeWire{from, to, bufio.NewReaderSize(from, 1<<16)}
}

func (p pipeWire) read() ([]byte, error) {
	message, err := p.messages.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

func (p pipeWire) write(messages [][]byte) error {
	_, err := p.to.Write(append(bytes.Join(messages, []byte{0}), 0))
	return err
}

func (p pipeWire) close() {
	_ = p.to.Close()
	_ = p.from.Close()
}

type socketWire struct{ socket *websocket.Conn }

func (s socketWire) read() ([]byte, error) {
	_, message, err := s.socket.Read(context.Background())
	return message, err
}

func (s socketWire) write(messages [][]byte) error {
	for _, message := range messages {
		if err := s.socket.Write(context.Background(), websocket.MessageText, message); err != nil {
			return err
		}
	}
	return nil
}

func (s socketWire) close() { _ = s.socket.CloseNow() }

// Over speaks to a browser through a caller's pipe. Closing the Conn closes that.
func Over(pipe io.ReadWriteCloser) *Conn { return connect(newPipeWire(pipe, pipe)) }
