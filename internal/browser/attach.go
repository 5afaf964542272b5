package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/coder/websocket"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// Attach connects to a running browser at a port, a host and port, or an http, https, ws or wss
// address. Closing the result leaves that browser and its tabs open.
func Attach(ctx context.Context, address string, header http.Header) (*Browser, error) {
	endpoint, err := parseEndpoint(address)
	if err != nil {
		return nil, err
	}
	conn, err := dial(ctx, *endpoint, header)
	if err != nil {
		// The path, query and user of an address may be secrets, and url.Error repeats them.
		for wrapped := new(url.Error); errors.As(err, &wrapped); {
			err = wrapped.Err
		}
		return nil, fault.Environment("cannot attach to a browser at %s://%s: %w; start it with --remote-debugging-port=PORT and its own --user-data-dir",
			endpoint.Scheme, endpoint.Host, err)
	}
	return &Browser{Conn: conn}, nil
}

func parseEndpoint(address string) (*url.URL, error) {
	if _, err := strconv.ParseUint(address, 10, 16); err == nil {
		address = "127.0.0.1:" + address
	}
	bare := !strings.Contains(address, "://")
	if bare {
		address = "http://" + address
	}
	endpoint, err := url.Parse(address)
	if err == nil && endpoint.Host != "" && (!bare || endpoint.Port() != "") {
		switch endpoint.Scheme {
		case "http", "https", "ws", "wss":
			return endpoint, nil
		}
	}
	return nil, fault.Input("--cdp takes a port, HOST:PORT, or an http, https, ws or wss address")
}

func dial(ctx context.Context, endpoint url.URL, header http.Header) (*Conn, error) {
	client := &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}}
	if strings.HasPrefix(endpoint.Scheme, "http") {
		path, err := socketPath(ctx, client, endpoint, header)
		if err != nil {
			return nil, err
		}
		endpoint.Scheme, endpoint.Path = "ws"+strings.TrimPrefix(endpoint.Scheme, "http"), path
	}
	socket, _, err := websocket.Dial(ctx, endpoint.String(), &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(maxMessage)
	return connect(socketWire{socket}), nil
}

// socketPath asks the browser where its socket is. Only the path is used: behind
// a proxy the browser does not know the host by which it is reached.
func socketPath(ctx context.Context, client *http.Client, endpoint url.URL, header http.Header) (string, error) {
	endpoint.Path = strings.TrimSuffix(strings.TrimSuffix(endpoint.Path, "/"), "/json/version") + "/json/version"
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.String(), nil)
	if err != nil {
		return "", err
	}
	if header != nil {
		req.Header = header.Clone()
	}
	response, err := client.Do(req)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	socket, err := url.Parse(version.Socket)
	if err != nil || version.Socket == "" {
		return "", fmt.Errorf("it answered HTTP %d, and not as a browser does", response.StatusCode)
	}
	return socket.Path, nil
}
