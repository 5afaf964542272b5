package tools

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

// A Rule says which addresses tools may open and see.
type Rule struct {
	// AllowNonWeb is the user's flag. With it, a file must still lie in one of the folders.
	AllowNonWeb bool
	// Granted is the URL of the page that the user named.
	Granted string
	// Sites, unless nil, are the only hosts that the tab may go to.
	Sites Sites

	folders Folders
}

func (c *call) addressRule(ctx context.Context) (rule Rule, err error) {
	if rule = c.Rule(); rule.AllowNonWeb {
		rule.folders, err = c.Folders(ctx)
	}
	return rule, err
}

// isGranted reports whether an address is the page that the user named.
func (r Rule) isGranted(address string) bool {
	if path, isFile := FilePath(address); isFile {
		granted, _ := FilePath(r.Granted)
		return path == granted
	}
	return address != "" && strings.Split(address, "#")[0] == strings.Split(r.Granted, "#")[0]
}

// resolve turns what an agent gives for a page into a URL that it may open.
func (r Rule) resolve(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		return "", fault.Input(`"url" is missing`)
	}
	address, err := request.URL(text, func(name string) (string, error) {
		if !r.AllowNonWeb {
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
		"call open with a web URL, or ask the user to give --allow-file-urls"}
}

// check refuses an address that tools may not open.
func (r Rule) check(address string) error {
	if r.isGranted(address) {
		return nil
	}
	if webAddress.MatchString(address) {
		return r.Sites.check(address)
	}
	if !r.AllowNonWeb {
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
	path, ok := FilePath(parsed.String())
	if !ok {
		return fault.Input("%s is not the URL of a local file", safetext.Quote(address, 120))
	}
	_, err = r.folders.Locate(path)
	return err
}

// FilePath returns the path that a file: URL names on this machine.
func FilePath(address string) (string, bool) {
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
