package browser

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// longestQueue is past the five minutes after which a Grid gives up on a request by default.
	longestQueue = 15 * time.Minute
	// cancelWait is how long a cancelled request still waits for its session, so that it can end it.
	cancelWait = 20 * time.Second
	// checkPeriod is how often the Grid is asked whether the session lives.
	checkPeriod = 2 * time.Second
)

// gridSession is a WebDriver session of a Selenium Grid.
type gridSession struct {
	// address is the Grid's, and then the session's.
	address url.URL
	header  http.Header
}

// FromGrid takes a Chrome or Edge from a Selenium Grid 4, waiting in its queue for a free slot.
// The timeout bounds each other wait. Closing the result ends the Grid's session.
func FromGrid(ctx context.Context, address string, header http.Header, options Options, timeout time.Duration) (*Browser, error) {
	endpoint, err := ParseGrid(address)
	if err != nil {
		return nil, err
	}
	g := &gridSession{*endpoint, header}
	b, err := g.open(ctx, options, timeout)
	switch {
	case err == nil:
		return b, nil
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	}
	return nil, fault.Environment("cannot get a browser from the grid at %s://%s: %w", endpoint.Scheme, endpoint.Host, err)
}

// ParseGrid returns the address under which a Grid has its WebDriver routes.
func ParseGrid(address string) (*url.URL, error) {
	endpoint, err := parseEndpoint(address)
	if err != nil || !strings.HasPrefix(endpoint.Scheme, "http") {
		return nil, fault.Input("--grid takes the http or https address of a Selenium Grid, such as http://localhost:4444")
	}
	// People copy the address of the Grid's own page.
	endpoint.Path, endpoint.Fragment = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/ui"), ""
	return endpoint, nil
}

func (g *gridSession) open(ctx context.Context, options Options, timeout time.Duration) (*Browser, error) {
	socket, err := g.create(ctx, options)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	conn, err := g.dial(ctx, socket)
	if err != nil {
		return nil, errors.Join(err, g.end())
	}
	go g.monitor(conn)
	return &Browser{Conn: conn, end: g.end}, nil
}

// create asks for a session, and returns its se:cdp address.
func (g *gridSession) create(ctx context.Context, options Options) (string, error) {
	// A Grid on this machine is taken to run as our user, and Chromium has no sandbox for root.
	host := g.address.Hostname()
	root := os.Geteuid() == 0 && (host == "localhost" || net.ParseIP(host).IsLoopback())
	launch := map[string]any{"args": flags(options, root)}
	wanted := map[string]any{"capabilities": map[string]any{"firstMatch": []map[string]any{
		{"browserName": "chrome", "goog:chromeOptions": launch},
		{"browserName": "MicrosoftEdge", "ms:edgeOptions": launch},
	}}}
	waiting, cancel := context.WithTimeout(context.WithoutCancel(ctx), longestQueue)
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(cancelWait, cancel) })()
	var created struct {
		ID           string `json:"sessionId"`
		Capabilities struct {
			Socket string `json:"se:cdp"`
		} `json:"capabilities"`
	}
	if err := g.request(waiting, http.MethodPost, "session", wanted, &created); err != nil {
		return "", err
	}
	if created.ID == "" {
		return "", errors.New("it did not answer as a Selenium Grid 4 does")
	}
	g.address = *g.address.JoinPath("session", url.PathEscape(created.ID))
	return created.Capabilities.Socket, nil
}

// dial opens the session's socket through the Grid's own address. The host in se:cdp is often
// one that only the Grid can reach, and our headers are for no other host.
func (g *gridSession) dial(ctx context.Context, announced string) (*Conn, error) {
	socket, err := url.Parse(announced)
	if err != nil || announced == "" {
		return nil, errors.New("its session has no se:cdp address: it needs a Chrome or Edge node with --enable-cdp true")
	}
	address := *g.address.JoinPath("se", "cdp")
	address.Path = strings.Replace(address.Path, "/wd/hub/session/", "/session/", 1)
	if socket.Host == g.address.Host {
		address.Path, address.RawQuery = socket.Path, joinQueries(address.RawQuery, socket.RawQuery)
	}
	return dialSocket(ctx, newClient(), address, g.header)
}

// monitor ends the connection once the Grid has lost the session: a hub keeps the socket of a dead node open, and silent.
// Its requests also keep the Grid from ending the session as idle.
func (g *gridSession) monitor(conn *Conn) {
	defer conn.Close()
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-conn.Done()
		cancel()
	}()
	for refusals := 0; refusals < 2; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(checkPeriod):
		}
		if refusals++; !errors.As(g.request(ctx, http.MethodGet, "timeouts", nil, nil), new(*gridError)) {
			refusals = 0
		}
	}
}

// end ends the session. One that the Grid has lost, with its node, is as good as ended.
func (g *gridSession) end() error {
	ctx, cancel := context.WithTimeout(context.Background(), 3*exitWait)
	defer cancel()
	err := g.request(ctx, http.MethodDelete, "", nil, nil)
	if refusal, ok := errors.AsType[*gridError](err); err == nil || ok && refusal.Code == "invalid session id" {
		return nil
	}
	return fault.Environment("unconfirmed: the grid did not end its session: %w", err)
}

// gridError is a WebDriver error.
type gridError struct {
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (e *gridError) Error() string {
	// Selenium follows its message with lines about its own build and host.
	message, _, _ := strings.Cut(e.Message, "\nHost info")
	message, _, _ = strings.Cut(message, "\nBuild info")
	return safetext.Cut(safetext.Line(e.Code+": "+message), 400)
}

func (g *gridSession) request(ctx context.Context, method, route string, body, out any) error {
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body) // maps of strings
	}
	req, err := http.NewRequestWithContext(ctx, method, g.address.JoinPath(route).String(), bytes.NewReader(data))
	if err != nil {
		return withoutAddress(err)
	}
	if g.header != nil {
		req.Header = g.header.Clone()
	}
	req.Header.Set("Content-Type", "application/json; charset=utf-8")
	response, err := newClient().Do(req)
	if err != nil {
		return withoutAddress(err)
	}
	defer func() { _ = response.Body.Close() }()
	var refusal gridError
	answer := struct {
		Value any `json:"value"`
	}{out}
	if response.StatusCode != http.StatusOK {
		answer.Value = &refusal
	}
	err = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&answer)
	switch {
	case refusal.Code != "":
		return &refusal
	case response.StatusCode != http.StatusOK || err != nil:
		return fmt.Errorf("it answered HTTP %d, and not as a Selenium Grid 4 does", response.StatusCode)
	}
	return nil
}
