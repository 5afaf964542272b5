package tools

import (
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/page"
)

// Sites are hosts, each with its subdomains. One that has a port stands for that port alone.
type Sites []*url.URL

// NewSites returns the site of a starting page with those that a user named, or nil if one of them is "*".
func NewSites(start string, others []string) (Sites, error) {
	sites := Sites{}
	if home, err := url.Parse(start); err == nil && home.Host != "" {
		sites = append(sites, home)
	}
	for _, name := range others {
		if name == "*" {
			return nil, nil
		}
		if !strings.Contains(name, "://") {
			name = "//" + strings.TrimPrefix(name, "*.")
		}
		site, err := url.Parse(name)
		if err != nil || site.Hostname() == "" || strings.ContainsAny(site.Host, "*,") {
			return nil, fault.Input("%s takes one host, such as example.com, or * for all; not %s", fault.Option("allow-site"), safetext.Quote(strings.TrimPrefix(name, "//"), 80))
		}
		sites = append(sites, site)
	}
	return sites, nil
}

func (s Sites) check(address string) error {
	target, err := url.Parse(address)
	if s == nil || strings.HasPrefix(address, "about:") || err == nil && slices.ContainsFunc(s, func(site *url.URL) bool { return covers(site, target) }) {
		return nil
	}
	if err == nil {
		address = target.Host
	}
	return advised{fmt.Errorf("%s is another site, which the user has not allowed with --allow-site", safetext.Quote(address, 120)),
		"go on without it, or give up"}
}

func covers(site, target *url.URL) bool {
	domain := "." + strings.TrimPrefix(strings.ToLower(site.Hostname()), "www.")
	// A URL with no port means the usual one, and a bare host any.
	samePort := site.Port() == target.Port() || site.Scheme == "" && site.Port() == ""
	return samePort && strings.HasSuffix("."+strings.ToLower(target.Hostname()), domain)
}

// confine cancels a tab's navigations to other sites before their requests are sent, so the page stays as it is.
// The result ends that, and returns the refusal if there was one.
func (s Sites) confine(tab *page.Page) (release func() error) {
	if s == nil {
		return func() error { return nil }
	}
	var refusal atomic.Value
	unsubscribe := tab.Subscribe(func(method string, params json.RawMessage) {
		var paused struct {
			RequestID, FrameID string
			Request            struct{ URL string }
		}
		if method != "Fetch.requestPaused" || json.Unmarshal(params, &paused) != nil {
			return
		}
		if err := s.check(paused.Request.URL); err != nil && paused.FrameID == tab.ID() {
			refusal.Store(err)
			tab.Send("Fetch.failRequest", map[string]string{"requestId": paused.RequestID, "errorReason": "Aborted"})
		} else {
			tab.Send("Fetch.continueRequest", map[string]string{"requestId": paused.RequestID})
		}
	})
	tab.Send("Fetch.enable", map[string]any{"patterns": []map[string]string{{"urlPattern": "http*", "resourceType": "Document"}}})
	return func() error {
		tab.Send("Fetch.disable", nil)
		unsubscribe()
		err, _ := refusal.Load().(error)
		return err
	}
}
