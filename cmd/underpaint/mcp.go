package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"

	"github.com/spf13/cobra"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/server/mcpserver"
)

// tokenVariable names the environment variable that sets the HTTP token. A flag would show in process lists.
const tokenVariable = "UNDERPAINT_MCP_TOKEN"

func mcpCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the toolkit to an agent over the Model Context Protocol",
		Long: `Serve the toolkit over the Model Context Protocol, on standard input and output or on loopback HTTP.

The browser starts with the first call that needs it. Tools read and write files only under the
client's roots and the folders given with --root, and open only http and https addresses.
Over HTTP each request needs "Authorization: Bearer TOKEN". The token is $` + tokenVariable + `,
or else a new one, which is printed.`,
		Example: "  underpaint mcp --root ~/pictures\n  underpaint mcp --cdp 9222\n  underpaint mcp --http 8931",
		Args:    cobra.NoArgs,
	}
	config := mcpserver.Config{Version: currentVersion(), Log: a.stderr}
	page, flags := addStandalonePageFlags(cmd), cmd.Flags()
	addIdleFlag(cmd, &config.Idle)
	flags.Var(count(&config.MaxBrowsers, defaultMaxBrowsers, 1), "max-browsers", "keep at most `N` HTTP clients' browsers open, by closing the one unused for longest")
	flags.StringArrayVar(&config.Roots, "root", nil, "let tools read and write files under this `folder`; may be repeated")
	flags.BoolVar(&config.AllowFileURLs, "allow-file-urls", false, "let tools open file: URLs under the roots, and other addresses that are not http or https")
	address := flags.String("http", "", "serve streamable HTTP at this loopback port or `address`; port 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config.Options = page.options
		server, err := mcpserver.New(config)
		if err != nil {
			return err
		}
		if flags.Changed("http") {
			return a.serveHTTP(cmd.Context(), server, *address)
		}
		// From here on stdout is the protocol's, whatever a library or an error would print.
		os.Stdout, a.json = os.Stderr, false
		return server.ServeStdio(cmd.Context(), a.stdin, a.stdout)
	}
	return cmd
}

func (a *app) serveHTTP(ctx context.Context, server *mcpserver.Server, address string) error {
	const shortestToken = 16
	given := os.Getenv(tokenVariable)
	if given != "" && len(given) < shortestToken {
		return fault.Input("%s must have at least %d characters", tokenVariable, shortestToken)
	}
	listener, err := mcpserver.Listen(address)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	url, token := mcpserver.URL(listener), cmp.Or(given, rand.Text())
	result, text := map[string]string{"url": url}, url+"\nAuthorization: Bearer $"+tokenVariable
	if given == "" {
		result["token"], text = token, url+"\nAuthorization: Bearer "+token
	}
	if err := a.result(result, text); err != nil {
		return err
	}
	return server.ServeListener(ctx, listener, token)
}
