package mcpserver

import (
	"context"
	"encoding/json"
	"io"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/testkit/fixture"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
	"github.com/underpaint/underpaint/page"
)

func TestMain(m *testing.M) { testbed.Main(m) }

// An agent is a client of a server of its own, over the stdio transport.
type agent struct {
	*testing.T
	server   *Server
	client   *mcp.Client
	session  *mcp.ClientSession
	progress chan *mcp.ProgressNotificationParams
}

func newServer(t *testing.T, config Config) *Server {
	config.Log, config.Options.Timeout = io.Discard, time.Minute
	server, err := New(config)
	testbed.Must(t, err)
	return server
}

func newAgent(t *testing.T, server *Server) *agent {
	a := &agent{T: t, server: server, progress: make(chan *mcp.ProgressNotificationParams, 10000)}
	a.client = mcp.NewClient(&mcp.Implementation{Name: "test"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, r *mcp.ProgressNotificationClientRequest) { a.progress <- r.Params },
	})
	return a
}

func connect(t *testing.T, config Config) *agent { return connectAs(t, config, "") }

func connectAs(t *testing.T, config Config, version string) *agent {
	a := newAgent(t, newServer(t, config))
	requests, toServer := io.Pipe()
	replies, toClient := io.Pipe()
	served := make(chan error, 1)
	go func() {
		served <- a.server.ServeStdio(context.Background(), requests, toClient)
		_ = toClient.Close()
	}()
	var err error
	a.session, err = a.client.Connect(t.Context(), &mcp.IOTransport{Reader: replies, Writer: toServer}, &mcp.ClientSessionOptions{ProtocolVersion: version})
	testbed.Must(t, err)
	t.Cleanup(func() {
		_ = a.session.Close()
		if err := <-served; err != nil {
			t.Error(err)
		}
	})
	return a
}

func (a *agent) share(folder string) {
	a.client.AddRoots(&mcp.Root{URI: fileURL(folder)}) //nolint:staticcheck // Clients still use roots.
}

func fileURL(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

func (a *agent) call(tool, arguments string) (string, *mcp.CallToolResult) {
	a.Helper()
	result, err := a.session.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.Errorf("%s %s: %v", tool, arguments, err)
		return "", &mcp.CallToolResult{}
	}
	return result.Content[0].(*mcp.TextContent).Text, result
}

// ok wants a call to succeed with a reply that matches a pattern, and returns the pattern's last group.
func (a *agent) ok(tool, arguments, pattern string) string {
	a.Helper()
	text, result := a.call(tool, arguments)
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if result.IsError || match == nil {
		a.Fatalf("%s %s: want %s, got\n%s", tool, arguments, pattern, text)
	}
	return match[len(match)-1]
}

// fails wants a tool error that matches a pattern, says what to do next, and gives away no secret.
func (a *agent) fails(tool, arguments, pattern string) {
	a.Helper()
	text, result := a.call(tool, arguments)
	if !result.IsError || !regexp.MustCompile("(?s)"+pattern).MatchString(text) || !strings.Contains(text, "\nnext: ") || strings.Contains(text, secret) {
		a.Errorf("%s %s: want an error like %s, got\n%s", tool, arguments, pattern, text)
	}
}

const secret = "TOP-SECRET"

func at(address string) string { return `{"url":"` + address + `"}` }

// tab returns the page of the server's only client.
func (a *agent) tab() (tab *page.Page) {
	a.server.mu.Lock()
	defer a.server.mu.Unlock()
	for _, c := range a.server.clients {
		testbed.Must(a, c.browser.Share(a.Context(), func(s *underpaint.Session) error { tab = s.Page(); return nil }))
	}
	return tab
}

func (a *agent) eval(expression string) (value any) {
	a.Helper()
	testbed.Must(a, fixture.Eval(a.Context(), a.tab(), expression, &value))
	return value
}

func until(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}
