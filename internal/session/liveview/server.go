package liveview

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"image/png"
	"io/fs"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/underpaint/underpaint/internal/base/fault"
)

//go:embed web
var web embed.FS

// Server serves one state on loopback, to one connection at a time.
type Server struct {
	// URL opens the view. Its path is the token.
	URL string

	state *State
	draft *draft
	host  string
	token string
	http  *http.Server
	done  chan struct{}
	busy  sync.WaitGroup

	mu      sync.Mutex
	current *connection
	closed  bool
}

// serve starts a server on a free loopback port.
func serve(state *State, profileFile string) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.Environment("cannot serve the live view: %w", err)
	}
	s := &Server{state: state, draft: &draft{file: profileFile}, host: listener.Addr().String(), token: rand.Text(), done: make(chan struct{})}
	s.URL = "http://" + s.host + "/" + s.token + "/"
	files, _ := fs.Sub(web, "web")
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /socket", s.connect)
	routes.HandleFunc("GET /target.png", s.target)
	routes.HandleFunc("GET /profile.json", s.draft.download)
	s.http = &http.Server{Handler: s.authorize(routes), ReadHeaderTimeout: 10 * time.Second}
	s.busy.Go(func() { _ = s.http.Serve(listener) })
	return s, nil
}

// authorize lets through only requests with the token, to a loopback name, from no other site.
func (s *Server) authorize(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		// Any port will do, as a tunnel may forward another.
		name, _, _ := net.SplitHostPort(r.Host)
		origin := r.Header.Get("Origin")
		if subtle.ConstantTimeCompare([]byte(token), []byte(s.token)) != 1 ||
			(name != "127.0.0.1" && name != "localhost") || (origin != "" && origin != "http://"+r.Host) {
			http.Error(w, "Open the address that Underpaint printed, with its token.", http.StatusForbidden)
			return
		}
		if r.URL.Path == "/"+token {
			http.Redirect(w, r, "/"+s.token+"/", http.StatusFound)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-store")
		http.StripPrefix("/"+token, next).ServeHTTP(w, r)
	})
}

func (s *Server) target(w http.ResponseWriter, r *http.Request) {
	picture := s.state.snapshot().target
	if picture == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, picture)
}

// connect gives the view to a new connection, in place of the last.
func (s *Server) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	c := newConnection(s.state, s.draft, socket)
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
		_ = socket.CloseNow()
		return
	}
	s.busy.Add(1)
	defer s.busy.Done()
	old := s.current
	s.current = c
	s.mu.Unlock()
	if old != nil {
		old.end("replaced", "the view was opened somewhere else")
	}
	c.serve()
}

// Done is closed once the server has been closed.
func (s *Server) Done() <-chan struct{} { return s.done }

// Close tells the viewer why the view ends, and stops serving. A painting that was paused goes on.
func (s *Server) Close(why string) {
	s.mu.Lock()
	current, again := s.current, s.closed
	s.closed = true
	s.mu.Unlock()
	if again {
		<-s.done
		return
	}
	if outcome := s.state.snapshot().Outcome; outcome != "" {
		why = outcome + "; " + why
	}
	if current != nil {
		current.end("ended", why)
	}
	_ = s.http.Close()
	s.busy.Wait()
	s.state.Resume()
	close(s.done)
}
