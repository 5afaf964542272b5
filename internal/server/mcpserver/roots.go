//nolint:staticcheck // The protocol has deprecated roots, and clients still use them.
package mcpserver

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/underpaint/underpaint/internal/session/tools"
)

const (
	rootsKey  = "roots"
	rootsWait = 10 * time.Second
	// firstWithoutRequests is the first protocol version in which a server asks by way of its reply.
	firstWithoutRequests = "2026-07-28"
)

// errAskRoots ends a call before it has done anything. The client calls again with its roots.
var errAskRoots = errors.New("the client's roots are needed")

func rootsRequest() *mcp.CallToolResult {
	return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{rootsKey: &mcp.ListRootsParams{}}}
}

// Folders returns the user's folders and the client's roots, which are asked for in every call, since they can change.
func (c *call) Folders(ctx context.Context) (tools.Folders, error) {
	if c.roots != nil {
		return *c.roots, nil
	}
	roots, err := c.clientRoots(ctx)
	if err != nil {
		return nil, err
	}
	allowed := slices.Clone(c.server.roots)
	for _, root := range roots {
		if root == nil {
			continue
		}
		if path, ok := tools.FilePath(root.URI); ok {
			if folder, err := tools.RealFolder(path); err == nil {
				allowed = append(allowed, folder)
			}
		}
	}
	c.roots = &allowed
	return allowed, nil
}

func (c *call) clientRoots(ctx context.Context) ([]*mcp.Root, error) {
	if able := c.request.ClientCapabilities(); able == nil || able.RootsV2 == nil {
		return nil, nil
	}
	if response, answered := c.request.Params.InputResponses[rootsKey]; answered {
		if list, ok := response.(*mcp.ListRootsResult); ok {
			return list.Roots, nil
		}
		return nil, nil
	}
	if c.request.ProtocolVersion() >= firstWithoutRequests {
		return nil, errAskRoots
	}
	ctx, cancel := context.WithTimeout(ctx, rootsWait)
	defer cancel()
	list, err := c.request.Session.ListRoots(ctx, nil)
	if err != nil {
		c.server.log.Printf("the client did not list its roots: %v", err)
		return nil, nil
	}
	return list.Roots, nil
}
