package mcpserver

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/testbed"
)

const token = "a-token-for-the-tests"

func TestBadLinesAreAnsweredAndSkipped(t *testing.T) {
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`
	input := "\ufeff" + ping + "\r\n\nhello\n{\"id\":2}\n" + strings.Repeat(" ", maxMessage) + "1\n" + ping
	var valid, replies strings.Builder
	if err := filterMessages(strings.NewReader(input), &valid, &replies); !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	if valid.String() != ping+"\n"+ping+"\n" || strings.Count(replies.String(), `"error"`) != 3 {
		t.Errorf("passed on %q, and answered %q", &valid, &replies)
	}
}

func TestAnOversizedCallFailsAlone(t *testing.T) {
	server, address := serveHTTP(t, Config{})
	overHTTP := newAgent(t, server)
	var err error
	overHTTP.session, err = overHTTP.client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: address, HTTPClient: &http.Client{Transport: bearer{}}}, nil)
	testbed.Must(t, err)
	defer func() { _ = overHTTP.session.Close() }()
	huge := strings.Repeat("a", maxMessage)
	for _, a := range []*agent{connect(t, Config{}), overHTTP} {
		_, err := a.session.CallTool(t.Context(), &mcp.CallToolParams{Name: "paint", Arguments: map[string]string{"svg": huge}})
		if err == nil || !strings.Contains(err.Error(), "past the limit of 16 MB") {
			t.Errorf("the client was told: %v", err)
		}
		a.ok("close", `{}`, "no browser is open")
	}

	// The TypeScript client puts the id last.
	var replies strings.Builder
	_ = filterMessages(strings.NewReader(`{"method":"tools/call","params":{"id":1,"svg":"`+huge+`"},"jsonrpc":"2.0","id":"x7"}`+"\r\n"), io.Discard, &replies)
	if !strings.Contains(replies.String(), `"id":"x7"`) {
		t.Errorf("the reply is %s", &replies)
	}
}

func TestListensOnLoopbackOnly(t *testing.T) {
	for _, address := range []string{"0.0.0.0:0", "[::]:0", "", "port", "70000"} {
		if _, err := Listen(address); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func serveHTTP(t *testing.T, config Config) (*Server, string) {
	server := newServer(t, config)
	listener, err := Listen("0")
	testbed.Must(t, err)
	served := make(chan error, 1)
	ctx, stop := context.WithCancel(context.Background())
	go func() { served <- server.ServeListener(ctx, listener, token) }()
	t.Cleanup(func() {
		stop()
		testbed.Must(t, <-served)
		http.DefaultClient.CloseIdleConnections()
	})
	return server, URL(listener)
}

func TestHTTPChecksTokenOriginAndHost(t *testing.T) {
	_, address := serveHTTP(t, Config{})
	const hello = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`
	for _, c := range []struct {
		token, origin, host string
		want                int
	}{
		{token: token, want: 200},
		{token: token, origin: strings.TrimSuffix(address, endpoint), want: 200},
		{want: 401},
		{token: token + "x", want: 401},
		{token: token, origin: "http://other.test", want: 403},
		{token: token, origin: "http://127.0.0.1:1", want: 403},
		{token: token, origin: "null", want: 403},
		{token: token, origin: "http://other.test", host: "other.test", want: 403},
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, address, strings.NewReader(hello))
		testbed.Must(t, err)
		request.Host = c.host
		request.Header = http.Header{
			"Authorization": {"Bearer " + c.token}, "Origin": {c.origin},
			"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
		}
		response, err := http.DefaultClient.Do(request)
		testbed.Must(t, err)
		if _ = response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%+v: status %d", c, response.StatusCode)
		}
	}
}

type bearer struct{}

func (bearer) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	r.Header.Set("Authorization", "Bearer "+token)
	return http.DefaultTransport.RoundTrip(r)
}

func TestHTTPClientsHaveTheirOwnBrowsersUpToTheCap(t *testing.T) {
	testbed.NeedBrowser(t)
	server, address := serveHTTP(t, Config{MaxBrowsers: 1})
	dial := func() (a *agent) {
		a = newAgent(t, server)
		session, err := a.client.Connect(t.Context(), &mcp.StreamableClientTransport{Endpoint: address, HTTPClient: &http.Client{Transport: bearer{}}}, nil)
		testbed.Must(t, err)
		a.session = session
		return a
	}
	first, second := dial(), dial()
	first.ok("open", at(testbed.HTML(t, counter)), "Add")
	second.fails("observe", `{}`, "no page is open")
	second.ok("open", at(testbed.HTML(t, counter)), "Add")
	first.fails("observe", `{}`, "limit on open browsers.*call open")
	testbed.Must(t, first.session.Close())
	until(t, "the first client to be forgotten", func() bool {
		server.mu.Lock()
		defer server.mu.Unlock()
		return len(server.clients) == 1
	})
	tab := second.tab()
	testbed.Must(t, second.session.Close())
	until(t, "the browser to close with its client", func() bool { return tab.Err() != nil })
}
