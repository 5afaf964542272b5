package mcpserver

import (
	"os"
	"path/filepath"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/lifecycle"
	"github.com/underpaint/underpaint/internal/session/tools"
)

const clientLeft = "its client left"

// A client is what the server keeps for one MCP session.
type client struct {
	// browser is nil until the first call that needs one. It stays here once closed, to say why.
	browser *lifecycle.Browser
	// tempDir is a private folder for the checkpoint of a painting.
	tempDir string
	gone    bool
}

func (s *Server) clientOf(session *mcp.ServerSession) *client {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.clients[session]
	if c == nil && s.stopped {
		return &client{gone: true}
	}
	if c == nil {
		c = &client{}
		s.clients[session] = c
		s.leaving.Go(func() {
			_ = session.Wait()
			s.release(session, c)
		})
	}
	return c
}

// release clears up after a client that has gone.
func (s *Server) release(session *mcp.ServerSession, c *client) {
	s.mu.Lock()
	c.gone = true
	browser, tempDir := c.browser, c.tempDir
	s.mu.Unlock()
	if browser != nil {
		if err := browser.Close(clientLeft); err != nil {
			s.log.Print(err)
		}
	}
	if tempDir != "" {
		_ = os.RemoveAll(tempDir)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.clients, session)
}

// current returns the client's browser, open or closed, or nil if it never had one.
func (c *call) current() *lifecycle.Browser {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	return c.client.browser
}

// browser returns the client's browser. The page that the user named on the command line is opened
// for the first call that needs one; after that, only the open tool brings a closed browser back.
func (c *call) browser() (*lifecycle.Browser, error) {
	if browser := c.current(); browser != nil {
		return browser, nil
	}
	options := c.server.config.Options
	if options.URL == "" && options.CDP == "" {
		return nil, tools.ErrNoPage
	}
	return c.start(options.URL)
}

// start gives the client a browser that will begin at an address, unless it has an open one.
func (c *call) start(address string) (*lifecycle.Browser, error) {
	s := c.server
	s.mu.Lock()
	previous := c.client.browser
	if previous != nil && previous.Err() == nil {
		s.mu.Unlock()
		return previous, nil
	}
	config := lifecycle.Config{Options: s.config.Options, Idle: s.config.Idle}
	config.Options.URL = address
	if previous != nil {
		config.LastRef = previous.LastRef()
	}
	evicted, err := s.admit(c.client)
	if err == nil {
		c.client.browser = lifecycle.New(config)
	}
	browser := c.client.browser
	s.mu.Unlock()
	for _, old := range []*lifecycle.Browser{previous, evicted} {
		if old == nil {
			continue
		}
		if err := old.Close(lifecycle.Evicted); err != nil {
			s.log.Print(err)
		}
	}
	return browser, err
}

// admit returns the browser, if any, that must close before a client can have a new one. The lock is held.
func (s *Server) admit(c *client) (*lifecycle.Browser, error) {
	if s.stopped || c.gone {
		return nil, fault.Environment("the server is stopping")
	}
	var browsers []*lifecycle.Browser
	var states []lifecycle.Status
	for _, other := range s.clients {
		if other.browser != nil && other.browser.Err() == nil {
			browsers, states = append(browsers, other.browser), append(states, other.browser.CachedStatus())
		}
	}
	if len(browsers) < max(s.config.MaxBrowsers, 1) {
		return nil, nil
	}
	stalest := lifecycle.LeastRecentlyUsed(states)
	if stalest < 0 {
		return nil, fault.Environment("the limit on open browsers is %d, and all are at work", len(browsers))
	}
	browsers[stalest].BeginClose(lifecycle.Evicted)
	return browsers[stalest], nil
}

// Checkpoint returns the file that follows the client's latest painting.
func (c *call) Checkpoint() (_ string, err error) {
	c.server.mu.Lock()
	defer c.server.mu.Unlock()
	if c.client.tempDir == "" {
		if c.client.tempDir, err = os.MkdirTemp("", "underpaint-mcp-"); err != nil {
			return "", fault.Environment("cannot create a folder for the checkpoint: %w", err)
		}
	}
	return filepath.Join(c.client.tempDir, "checkpoint.jsonl"), nil
}
