package resident

import (
	"encoding/json"
	"io"
	"net"
	"sync"

	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

// protocol changes when a command line can no longer be passed between two versions.
// Asking for the status and closing work across all of them.
const protocol = 1

// chunk is the most bytes of a stream in one message.
const chunk = 64 << 10

// A Command is a command line, with what it needs to know of the process in which it was typed.
type Command struct {
	Session string   `json:"session"`
	Args    []string `json:"args"`
	Dir     string   `json:"dir"`
	PID     int      `json:"pid"`
	// Terminal says that standard error is one.
	Terminal bool `json:"terminal"`
	// Env holds the environment variables that the command reads.
	Env map[string]string `json:"env,omitempty"`
}

// Streams are a command's standard streams.
type Streams struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Status describes a session.
type Status struct {
	Name string `json:"name"`
	lifecycle.Status
	// PID is that of the resident process.
	PID int `json:"pid,omitempty"`
}

// A message is one line of JSON. A connection carries one request and all that follows from it.
type message struct {
	// The requests. One with neither a command nor a reason to close asks for the status.
	Protocol int      `json:"protocol,omitempty"`
	Command  *Command `json:"command,omitempty"`
	Close    string   `json:"close,omitempty"`

	// From the client while its command runs. Input comes only in answer to Read,
	// so that a command that needs none leaves it for the shell.
	Stdin     []byte `json:"stdin,omitempty"`
	EOF       bool   `json:"eof,omitempty"`
	Interrupt bool   `json:"interrupt,omitempty"`

	// From the resident.
	Read   bool    `json:"read,omitempty"`
	Stdout []byte  `json:"stdout,omitempty"`
	Stderr []byte  `json:"stderr,omitempty"`
	Exit   *int    `json:"exit,omitempty"`
	Status *Status `json:"status,omitempty"`

	Error string `json:"error,omitempty"`
}

// A wire is one connection. Any goroutine may send, and one may receive.
type wire struct {
	net.Conn
	decoder *json.Decoder
	sending sync.Mutex
}

func newWire(conn net.Conn) *wire { return &wire{Conn: conn, decoder: json.NewDecoder(conn)} }

func (w *wire) send(m message) error {
	w.sending.Lock()
	defer w.sending.Unlock()
	return json.NewEncoder(w.Conn).Encode(m)
}

func (w *wire) receive() (m message, err error) {
	err = w.decoder.Decode(&m)
	return m, err
}

func (w *wire) close() { _ = w.Close() }
