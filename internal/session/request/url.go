// Package request holds the rules that the command line and the MCP server share: what a name for a page means,
// what applies to a saved plan, which files may be written, and when a result counts as a failure.
package request

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/browser"
	"github.com/underpaint/underpaint/page"
)

var (
	hasScheme = regexp.MustCompile(`^(?i:[a-z][a-z0-9+.-]+://|about:|data:|file:|view-source:)`)
	localHost = regexp.MustCompile(`^(?i:localhost|\d+(\.\d+){3}|\[[0-9a-f:]+\])(:\d+)?([/?#]|$)`)
	webHost   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)`)
	pageFile  = regexp.MustCompile(`(?i)^[^/]*\.(x?html?|svg|pdf)([?#]|$)`)
)

// URL turns what a person types for a page into a URL: it is one already, or names a file, or else a host.
// Locate gives the path at which a file of some name would be, or refuses the name.
func URL(text string, locate func(name string) (string, error)) (string, error) {
	if text = strings.TrimSpace(text); hasScheme.MatchString(text) {
		return text, nil
	}
	var refusal error
	for _, end := range []int{len(text), strings.IndexAny(text+"?", "?#")} {
		var path string
		if path, refusal = locate(text[:end]); refusal == nil && end > 0 && Exists(path) {
			path, err := filepath.Abs(path)
			file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
			return file.String() + text[end:], err
		}
	}
	switch {
	case localHost.MatchString(text):
		return "http://" + text, nil
	case webHost.MatchString(text) && !pageFile.MatchString(text):
		return "https://" + text, nil
	case refusal != nil:
		return "", refusal
	}
	return "", fault.Input("cannot open %s: there is no such file, and it is not a URL", safetext.Quote(text, 200))
}

// AnyFile is the locate of a caller that may open every file, by its path from the working directory.
func AnyFile(name string) (string, error) { return name, nil }

// Exists reports whether there is a file or a folder at a path.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Address asks the browser where a tab is, which works even while the page itself cannot answer.
func Address(ctx context.Context, tab *page.Page) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, tab.Timeout(), page.ErrUnresponsive)
	defer cancel()
	var answer struct {
		Tab browser.Tab `json:"targetInfo"`
	}
	err := tab.Conn().Call(ctx, "", "Target.getTargetInfo", map[string]string{"targetId": tab.ID()}, &answer)
	return answer.Tab.URL, err
}

// MaxViewport is the longest side that a viewport may have, in CSS pixels.
const MaxViewport = 10000
