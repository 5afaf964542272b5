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
	"github.com/underpaint/underpaint/internal/session/request"
)

var (
	webAddress = regexp.MustCompile(`^(?i:https?://|about:blank([?#]|$))`)
	// webDerived matches the addresses that a web page can lead to without leaving the web.
	webDerived = regexp.MustCompile(`^(blob:https?://|chrome-error:|$)`)
)

// An addressRule says which addresses tools may open and see.
type addressRule struct {
	// allowNonWeb is the user's flag. With it, a file must still lie in one of the folders.
	allowNonWeb bool
	folders     folders
	// granted is the URL of the page that the user named on the command line.
	granted string
}

func (c *call) addressRule(ctx context.Context) (rule addressRule, err error) {
	config := c.server.config
	rule = addressRule{allowNonWeb: config.AllowFileURLs, granted: config.Options.URL}
	if rule.allowNonWeb {
		rule.folders, err = c.folders(ctx)
	}
	return rule, err
}

// isGranted reports whether an address is the page that the user named.
func (r addressRule) isGranted(address string) bool {
	if path, isFile := filePath(address); isFile {
		granted, _ := filePath(r.granted)
		return path == granted
	}
	return address != "" && address == r.granted
}

// resolve turns what an agent gives for a page into a URL that it may open.
func (r addressRule) resolve(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", fault.Input(`"url" is missing`)
	}
	address, err := request.URL(text, func(name string) (string, error) {
		if !r.allowNonWeb {
			return "", notWeb(name)
		}
		return r.folders.input(name)
	})
	if err != nil {
		return "", err
	}
	return address, r.check(address)
}

func notWeb(address string) error {
	return advised{fault.Input("%s is not an http or https URL", safetext.Quote(address, 120)),
		"call open with a web URL, or ask the user to start the server with --allow-file-urls"}
}

// check refuses an address that tools may not open.
func (r addressRule) check(address string) error {
	if webAddress.MatchString(address) || r.isGranted(address) {
		return nil
	}
	if !r.allowNonWeb {
		return notWeb(address)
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
