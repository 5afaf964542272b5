// Package board serves the built-in drawing board: an ordinary page that knows nothing of Underpaint.
package board

import (
	"embed"
	"html/template"
	"image"
	"net"
	"net/http"
	"time"

	"github.com/underpaint/underpaint/internal/base/fault"
)

// The selectors of the board's canvas and controls.
const (
	Canvas     = "#board"
	ColorField = "#color" // #rrggbb or #rgb; takes effect on input
	SizeField  = "#size"  // 1 to MaxBrush, fractions too; takes effect on input
	SizeSlider = "#slider"
	Clear      = "#clear"
)

// The limits of the board, in CSS pixels.
const (
	MaxBrush = 128
	MaxSide  = 8192
)

// The measures of page/board.css.
const (
	toolbarWidth  = 768
	toolbarHeight = 64
	margin        = 24
)

//go:embed page
var files embed.FS

var index = template.Must(template.ParseFS(files, "page/index.html"))

type swatch struct{ Name, Color string }

var swatches = []swatch{
	{"Black", "#000000"}, {"Grey", "#7d8087"}, {"Red", "#d62f2f"}, {"Orange", "#f08a24"},
	{"Yellow", "#f7d038"}, {"Green", "#3d9a50"}, {"Blue", "#2563c9"}, {"Purple", "#7b3fa8"},
	{"White", "#ffffff"}, {"Silver", "#c9ccd1"}, {"Pink", "#f2a0b1"}, {"Brown", "#7a4a28"},
	{"Sand", "#ecd3a2"}, {"Teal", "#1b8f8a"}, {"Sky", "#8fc7f0"}, {"Navy", "#1c2a54"},
}

// A Server serves one board on loopback.
type Server struct {
	// URL is the address of the page.
	URL string

	server *http.Server
}

// Viewport returns the smallest viewport that shows all of a board with a canvas of this size.
func Viewport(width, height int) image.Point {
	return image.Pt(max(width+2*margin, toolbarWidth), toolbarHeight+height+2*margin)
}

// Serve starts a board with a white canvas of width by height pixels. Close it when done.
func Serve(width, height int) (*Server, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return nil, fault.Input("the board cannot be %dx%d: each side must be from 1 to %d pixels", width, height, MaxSide)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fault.Environment("cannot serve the board: %w", err)
	}
	server := &http.Server{Handler: handler(width, height), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // returns on Close
	return &Server{URL: "http://" + listener.Addr().String() + "/", server: server}, nil
}

// Close stops the server. A page that is already open keeps working.
func (s *Server) Close() { _ = s.server.Close() }

func handler(width, height int) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = index.Execute(w, map[string]any{"Width": width, "Height": height, "MaxBrush": MaxBrush, "Swatches": swatches})
	})
	for name, contentType := range map[string]string{"board.css": "text/css", "board.js": "text/javascript"} {
		mux.HandleFunc("GET /"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", contentType) // Windows takes types from a registry that is often wrong
			http.ServeFileFS(w, r, files, "page/"+name)
		})
	}
	return mux
}
