package browser

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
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
	conn, err := dial(ctx, newClient(), *endpoint, header)
	if err != nil {
		return nil, fault.Environment("cannot attach to a browser at %s://%s: %w; start it with --remote-debugging-port=PORT and its own --user-data-dir",
			endpoint.Scheme, endpoint.Host, err)
	}
	return &Browser{Conn: conn}, nil
}

// withoutAddress drops what url.Error repeats: the path, query and user of an address may be secrets.
func withoutAddress(err error) error {
	for wrapped := new(url.Error); errors.As(err, &wrapped); {
		err = wrapped.Err
	}
	return err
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

// dial connects to the address of a socket, or else asks the browser there where its socket is.
func dial(ctx context.Context, client *http.Client, endpoint url.URL, header http.Header) (*Conn, error) {
	var direct error
	if strings.HasPrefix(endpoint.Scheme, "ws") {
		conn, err := dialSocket(ctx, client, endpoint, header)
		if direct = err; err == nil || strings.Contains(endpoint.Path, "/devtools/") {
			return conn, err
		}
		endpoint.Scheme = "http" + strings.TrimPrefix(endpoint.Scheme, "ws")
	}
	prefix := listingRoute.ReplaceAllString(endpoint.Path, "")
	endpoint.Path, endpoint.RawPath = prefix+"/json/version", ""
	socket, err := announcedSocket(ctx, client, endpoint, header)
	if err != nil {
		return nil, cmp.Or(direct, err)
	}
	// Behind a proxy the browser knows neither the host nor the prefix by which it is reached, unless the proxy tells it.
	endpoint.Path, endpoint.RawQuery = socket.Path, joinQueries(endpoint.RawQuery, socket.RawQuery)
	if !strings.HasPrefix(socket.Path+"/", prefix+"/") {
		prefixed := endpoint
		prefixed.Path = prefix + socket.Path
		if conn, err := dialSocket(ctx, client, prefixed, header); err == nil {
			return conn, nil
		}
	}
	return dialSocket(ctx, client, endpoint, header)
}

// listingRoute ends an address that was copied from one of the browser's own listings.
var listingRoute = regexp.MustCompile(`(/json(/version|/list)?)?/*$`)

// joinQueries adds to a query the parameters of another that it lacks.
func joinQueries(own, other string) string {
	known, _ := url.ParseQuery(own)
	for parameter := range strings.SplitSeq(other, "&") {
		if name, _, _ := strings.Cut(parameter, "="); name != "" && !known.Has(name) {
			own = strings.TrimPrefix(own+"&"+parameter, "&")
		}
	}
	return own
}

func dialSocket(ctx context.Context, client *http.Client, address url.URL, header http.Header) (*Conn, error) {
	socket, _, err := websocket.Dial(ctx, address.String(), &websocket.DialOptions{HTTPClient: client, HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return nil, withoutAddress(err)
	}
	socket.SetReadLimit(maxMessage)
	return connect(socketWire{socket}), nil
}

func announcedSocket(ctx context.Context, client *http.Client, endpoint url.URL, header http.Header) (*url.URL, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, endpoint.String(), nil)
	if err != nil {
		return nil, withoutAddress(err)
	}
	if header != nil {
		req.Header = header.Clone()
	}
	response, err := client.Do(req)
	if err != nil {
		return nil, withoutAddress(err)
	}
	defer func() { _ = response.Body.Close() }()
	var version struct {
		Socket string `json:"webSocketDebuggerUrl"`
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&version)
	socket, err := url.Parse(version.Socket)
	if err != nil || version.Socket == "" {
		return nil, fmt.Errorf("it answered HTTP %d, and not as a browser does", response.StatusCode)
	}
	return socket, nil
}

func newClient() *http.Client {
	return &http.Client{Transport: namedHost{&http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}}}
}

// namedHost reaches a browser by a name such as a Compose service's. Chromium serves only a Host that is
// an IP address or localhost, while a proxy may route by the name, so the name is tried first.
type namedHost struct{ http.RoundTripper }

func (n namedHost) RoundTrip(req *http.Request) (*http.Response, error) {
	response, err := n.RoundTripper.RoundTrip(req)
	if err != nil || response.StatusCode != http.StatusInternalServerError || req.Method != http.MethodGet {
		return response, err
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<12))
	_ = response.Body.Close()
	if !bytes.Contains(body, []byte("Host header")) {
		response.Body = io.NopCloser(bytes.NewReader(body))
		return response, nil
	}
	req = req.Clone(req.Context())
	req.Host = "localhost"
	return n.RoundTripper.RoundTrip(req)
}
