package mcpserver

import (
	"context"
	"crypto/subtle"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
)

const (
	endpoint = "/mcp"
	// sessionLife is how long the session of a client that has gone silent is kept.
	sessionLife = 24 * time.Hour
)

// Listen opens a port on loopback. The address is a port, or a loopback host and a port.
func Listen(address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = "", address
	}
	if host == "" || host == "localhost" {
		host = "127.0.0.1"
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil || !isLoopback(host) {
		return nil, fault.Input("--http takes a port or a loopback address such as 127.0.0.1:8931, not %s", safetext.Quote(address, 80))
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil {
		return nil, fault.Environment("cannot serve HTTP: %w", err)
	}
	return listener, nil
}

// URL returns the address that clients of a listener use.
func URL(listener net.Listener) string { return "http://" + listener.Addr().String() + endpoint }

// ServeListener serves streamable HTTP to the clients that have the token, until ctx ends, and then closes their browsers.
func (s *Server) ServeListener(ctx context.Context, listener net.Listener, token string) error {
	routes := http.NewServeMux()
	routes.Handle(endpoint, mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return s.mcp },
		&mcp.StreamableHTTPOptions{SessionTimeout: sessionLife, MaxRequestBodyBytes: maxMessage}))
	server := &http.Server{Handler: authorize(token, limitBody(routes)), ReadHeaderTimeout: 10 * time.Second, ErrorLog: s.log}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	var err error
	select {
	case err = <-failed:
		err = fault.Environment("cannot serve HTTP: %w", err)
	case <-ctx.Done():
	}
	return errors.Join(err, s.stop(lifecycle.Signalled), server.Close())
}

// authorize turns away web pages, which could otherwise reach loopback by a forged name or a
// cross-site request, and every caller without the token.
func authorize(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch origin := r.Header.Get("Origin"); {
		case !isLoopback((&url.URL{Host: r.Host}).Hostname()):
			http.Error(w, "the Host header must name loopback", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "requests from other origins are refused", http.StatusForbidden)
		case !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "send the server's token as Authorization: Bearer TOKEN", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}
