package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"

	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
)

const maxStateBytes = 64 << 20

//go:embed storage.js
var storageScript string

// StorageState is a login as Playwright saves it. All of it is secret, so no error quotes a name or a value.
type StorageState struct {
	Cookies []cookie `json:"cookies"`
	Origins []struct {
		Origin       string `json:"origin"`
		LocalStorage []struct {
			Name  string `json:"name"`
			Value string `json:"value"`
		} `json:"localStorage"`
		IndexedDB []json.RawMessage `json:"indexedDB"`
	} `json:"origins"`
}

type cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	URL    string `json:"url,omitempty"`
	Domain string `json:"domain,omitempty"`
	Path   string `json:"path,omitempty"`
	// Expires is in seconds since 1970, and -1 or absent for a session cookie.
	Expires  float64 `json:"expires,omitempty"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
	// Partition is the top-level site of a partitioned cookie.
	Partition string `json:"partitionKey,omitempty"`
	CrossSite *bool  `json:"_crHasCrossSiteAncestor,omitempty"`
}

// ReadStorageState reads the file that Playwright's storageState writes.
func ReadStorageState(path string) (*StorageState, error) {
	text, err := textfile.Read(path, nil, maxStateBytes)
	if err != nil {
		return nil, err
	}
	var state StorageState
	err = json.Unmarshal(text, &state)
	flaw := `it has neither "cookies" nor "origins"`
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		flaw = fmt.Sprintf("it is not valid JSON at byte %d", syntax.Offset)
	} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && kind.Field != "" {
		flaw = kind.Field + " has the wrong type"
	} else if err == nil && (state.Cookies != nil || state.Origins != nil) {
		if flaw = state.flaw(); flaw == "" {
			return &state, nil
		}
	}
	return nil, fault.Input("%s is not a storage state as Playwright saves it: %s", textfile.Name(path), flaw)
}

func (s *StorageState) flaw() string {
	for i, c := range s.Cookies {
		if c.Domain == "" && c.URL == "" {
			return fmt.Sprintf("cookie %d has no domain", i+1)
		}
	}
	for i, o := range s.Origins {
		if parsed, err := url.Parse(o.Origin); err != nil || parsed.Host == "" || (parsed.Scheme != "http" && parsed.Scheme != "https") {
			return fmt.Sprintf("origin %d is not an http or https address", i+1)
		}
	}
	return ""
}

// Restore puts a state into the browser. An attached browser gets it in a context of its own,
// which ends with the connection, so that its user's logins stay as they are.
func (b *Browser) Restore(ctx context.Context, state *StorageState) error {
	if b.Attached() {
		var created struct {
			ID string `json:"browserContextId"`
		}
		if err := b.Call(ctx, "", "Target.createBrowserContext", map[string]any{"disposeOnDetach": true}, &created); err != nil {
			return fault.Environment("the browser gives no separate context for --storage-state: %w", err)
		}
		b.context = created.ID
	}
	if err := b.setCookies(ctx, state.Cookies); err != nil {
		return err
	}
	return b.fillOrigins(ctx, state)
}

func (b *Browser) setCookies(ctx context.Context, cookies []cookie) error {
	replies := make([]*Reply, len(cookies))
	for i, c := range cookies {
		type partition struct {
			Site      string `json:"topLevelSite"`
			CrossSite bool   `json:"hasCrossSiteAncestor"`
		}
		param := struct {
			cookie
			Partition *partition `json:"partitionKey,omitempty"`
		}{cookie: c}
		if param.Expires = max(c.Expires, 0); c.Partition != "" {
			param.Partition = &partition{c.Partition, c.CrossSite == nil || *c.CrossSite}
		}
		replies[i] = b.Send("", "Storage.setCookies", inContext(b.context, map[string]any{"cookies": []any{param}}))
	}
	for i, reply := range replies {
		err := reply.Wait(ctx, nil)
		if _, refused := errors.AsType[*ProtocolError](err); refused {
			return fault.Input("the browser does not accept cookie %d of the storage state, for %s", i+1, safetext.Quote(cookies[i].Domain, 100))
		} else if err != nil {
			return err
		}
	}
	return nil
}

// fillOrigins visits each origin in a spare tab whose requests are answered here, so that no server or script is involved.
// The tab stays, as a browser that loses its last window forgets its session cookies.
func (b *Browser) fillOrigins(ctx context.Context, state *StorageState) error {
	tab, err := b.NewTab(ctx, false)
	if err != nil {
		return err
	}
	session, err := AttachTab(ctx, b.Conn, tab)
	if err != nil {
		return err
	}
	defer Detach(b.Conn, session)
	defer b.Subscribe(func(event Event) {
		var paused struct {
			ID string `json:"requestId"`
		}
		if event.Session == session && event.Method == "Fetch.requestPaused" && json.Unmarshal(event.Params, &paused) == nil {
			b.Send(session, "Fetch.fulfillRequest", map[string]any{
				"requestId": paused.ID, "responseCode": 200, "body": "", "responseHeaders": []map[string]string{{"name": "Content-Type", "value": "text/html"}},
			})
		}
	})()
	b.Send(session, "Network.enable", nil)
	b.Send(session, "Network.setBypassServiceWorker", map[string]any{"bypass": true})
	if err := b.Call(ctx, session, "Fetch.enable", nil, nil); err != nil {
		return err
	}
	for _, origin := range state.Origins {
		data, _ := json.Marshal(origin) // it was read from JSON
		quoted, _ := json.Marshal(string(data))
		var answer Evaluation
		err := b.Call(ctx, session, "Page.navigate", map[string]any{"url": origin.Origin}, nil)
		if err == nil {
			err = b.Call(ctx, session, "Runtime.evaluate", map[string]any{"expression": fmt.Sprintf("%s\nrestore(JSON.parse(%s))", storageScript, quoted), "awaitPromise": true}, &answer)
		}
		if err != nil {
			return err
		}
		if answer.Thrown != nil {
			return fault.Input("the browser does not accept the stored data of %s: it is malformed, or over the quota", safetext.Quote(origin.Origin, 100))
		}
	}
	return b.Call(ctx, session, "Page.navigate", map[string]any{"url": "about:blank"}, nil)
}
