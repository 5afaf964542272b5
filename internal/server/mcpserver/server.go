// Package mcpserver serves a Session's work as tools of the Model Context Protocol.
package mcpserver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/session/request"
	"github.com/underpaint/underpaint/internal/session/tools"
)

// maxMessage is the most bytes in one message from a client.
const maxMessage = 16 << 20

// Config holds the user's choices.
type Config struct {
	Version string
	// Options says which browser to use. Its URL is the page to start on.
	Options underpaint.Options
	// Idle closes a browser after this long without a call. Zero never does.
	Idle time.Duration
	// MaxBrowsers caps the browsers of all clients together.
	MaxBrowsers int
	// Roots are the folders that tools may use, besides the client's roots.
	Roots []string
	// AllowFileURLs lets tools open addresses that are not http or https.
	AllowFileURLs bool
	// Log takes what is not for the client.
	Log io.Writer
}

// Server gives each of its clients a browser of its own.
type Server struct {
	config Config
	roots  tools.Folders
	mcp    *mcp.Server
	log    *log.Logger
	// leaving counts the clients whose browsers have yet to be closed for good.
	leaving sync.WaitGroup

	// mu also guards the fields of each client.
	mu      sync.Mutex
	clients map[*mcp.ServerSession]*client
	stopped bool
}

// New checks the configuration and returns a server. It starts no browser.
func New(config Config) (*Server, error) {
	s := &Server{config: config, clients: map[*mcp.ServerSession]*client{}, log: log.New(config.Log, "underpaint: ", 0)}
	if err := config.Options.Validate(); err != nil {
		return nil, err
	}
	if url, err := request.URL(config.Options.URL, request.AnyFile); err == nil {
		s.config.Options.URL = url
	}
	var err error
	if s.roots, err = tools.NewFolders(config.Roots); err != nil {
		return nil, err
	}
	if folder := &s.config.Options.Downloads; *folder != "" {
		var err error
		if *folder, err = s.roots.Locate(*folder); err != nil {
			return nil, fault.Input("--downloads must lie under a folder given with --root")
		}
	}
	var list []*mcp.Tool
	if err := json.Unmarshal(tools.List, &list); err != nil {
		return nil, err
	}
	s.mcp = mcp.NewServer(&mcp.Implementation{Name: "underpaint", Title: "Underpaint", Version: config.Version},
		&mcp.ServerOptions{Instructions: tools.Instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}})
	for _, described := range list {
		s.mcp.AddTool(described, s.handler(tools.Call))
	}
	return s, nil
}

// handler turns every failure of a tool, a panic too, into a result that the agent can read.
func (s *Server) handler(work func(context.Context, tools.Host, string, json.RawMessage) tools.Result) mcp.ToolHandler {
	return func(ctx context.Context, asked *mcp.CallToolRequest) (result *mcp.CallToolResult, _ error) {
		defer func() {
			if cause := recover(); cause != nil {
				s.log.Printf("panic in %s: %v\n%s", asked.Params.Name, cause, debug.Stack())
				result = toolResult(tools.Failure(tools.Advise(fmt.Errorf("internal error: %v", cause),
					"only this call failed; observe before going on, as input may have been sent")))
			}
		}()
		return toolResult(work(ctx, &call{server: s, client: s.clientOf(asked.Session), request: asked}, asked.Params.Name, asked.Params.Arguments)), nil
	}
}

func toolResult(answer tools.Result) *mcp.CallToolResult {
	if errors.Is(answer.Err, errAskRoots) {
		return rootsRequest()
	}
	result := &mcp.CallToolResult{IsError: answer.Err != nil, Content: []mcp.Content{&mcp.TextContent{Text: answer.Text}}}
	for _, jpeg := range answer.JPEGs {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: "image/jpeg", Data: jpeg})
	}
	return result
}

// stop closes every browser, and lets no new one start.
func (s *Server) stop(reason string) error {
	s.mu.Lock()
	s.stopped = true
	var browsers []*lifecycle.Browser
	for _, c := range s.clients {
		if c.browser != nil {
			browsers = append(browsers, c.browser)
		}
	}
	s.mu.Unlock()
	failures := make([]error, len(browsers))
	var closing sync.WaitGroup
	for i, browser := range browsers {
		closing.Go(func() { failures[i] = browser.Close(reason) })
	}
	closing.Wait()
	within(lastReplyWait, func() {
		for session := range s.mcp.Sessions() {
			_ = session.Close()
		}
		s.leaving.Wait()
	})
	return errors.Join(failures...)
}

// lastReplyWait is how long the last replies get to reach their clients.
const lastReplyWait = 3 * time.Second

// within runs work, and waits for it no longer than a limit.
func within(limit time.Duration, work func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	select {
	case <-done:
	case <-time.After(limit):
	}
}
