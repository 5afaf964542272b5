package mcpserver

import (
	"context"
	"net/url"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

var (
	webAddress = regexp.MustCompile(`^(?i:https?://|about:blank([?#]|$))`)
	// byProduct matches the addresses that a web page can lead to without leaving the web.
	byProduct = regexp.MustCompile(`^(blob:https?://|chrome-error:|$)`)
	localHost = regexp.MustCompile(`^(?i:localhost|\d+(\.\d+){3}|\[[0-9a-f:]+\])(:\d+)?([/?#]|$)`)
	webHost   = regexp.MustCompile(`^[\w-]+(\.[\w-]+)+(:\d+)?([/?#]|$)`)
	pageFile  = regexp.MustCompile(`(?i)^[^/]*\.(x?html?|svg|pdf)([?#]|$)`)
	hasScheme = regexp.MustCompile(`^(?i:[a-z][a-z0-9+.-]+):`)
)

// An addressRule says which addresses tools may open and see.
type addressRule struct {
	// beyondWeb is the user's flag. With it, a file must still lie in one of the folders.
	beyondWeb bool
	folders   folders
	// granted is the page that the user named on the command line.
	granted string
}

func (c *call) addressRule(ctx context.Context) (rule addressRule, err error) {
	config := c.server.config
	rule = addressRule{beyondWeb: config.AllowFileURLs, granted: config.Options.URL}
	if rule.beyondWeb {
		rule.folders, err = c.folders(ctx)
	}
	return rule, err
}

// samePage reports whether an address is the page that a user named as a URL or as a local file.
func samePage(address, named string) bool {
	if path, isFile := filePath(address); isFile && named != "" {
		other, isFile := filePath(named)
		if !isFile {
			other, _ = filepath.Abs(named[:strings.IndexAny(named+"?", "?#")])
		}
		return path == other
	}
	return named != "" && address == named
}

// resolve turns what an agent gives for a page into a URL that it may open.
func (r addressRule) resolve(text string) (string, error) {
	switch text = strings.TrimSpace(text); {
	case text == "":
		return "", fault.Input(`"url" is missing`)
	case localHost.MatchString(text):
		return "http://" + text, nil
	case webHost.MatchString(text) && !pageFile.MatchString(text):
		return "https://" + text, nil
	case hasScheme.MatchString(text) || !r.beyondWeb:
		return text, r.check(text)
	}
	end := strings.IndexAny(text+"?", "?#")
	path, err := r.folders.input(text[:end])
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return file.String() + text[end:], err
}

// check refuses an address that tools may not open.
func (r addressRule) check(address string) error {
	if webAddress.MatchString(address) || samePage(address, r.granted) {
		return nil
	}
	if !r.beyondWeb {
		return advised{fault.Input("%s is not an http or https URL", safetext.Quote(address, 120)),
			"call open with a web URL, or ask the user to start the server with --allow-file-urls"}
	}
	parsed, err := url.Parse(strings.TrimPrefix(address, "view-source:"))
	switch {
	case strings.HasPrefix(address, "data:"):
		return nil
	case err != nil || parsed.Scheme == "" || parsed.Scheme == "view-source" || parsed.Scheme == "javascript":
		return fault.Input("%s is not the URL of a page", safetext.Quote(address, 120))
	case parsed.Scheme != "file":
		return nil
	}
	path, ok := filePath(parsed.String())
	if !ok {
		return fault.Input("%s is not the URL of a local file", safetext.Quote(address, 120))
	}
	_, err = r.folders.locate(path)
	return err
}

// filePath returns the path that a file: URL names on this machine.
func filePath(address string) (string, bool) {
	parsed, err := url.Parse(address)
	// A browser reads a backslash as a slash, and so would go elsewhere than the path that was checked.
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" && parsed.Host != "localhost" || strings.Contains(parsed.Path, `\`) {
		return "", false
	}
	path := parsed.Path
	if runtime.GOOS == "windows" {
		path = strings.TrimPrefix(path, "/")
	}
	path = filepath.Clean(filepath.FromSlash(path))
	return path, filepath.IsAbs(path)
}
