package provider

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

const (
	// longestRetryWait is the most of a Retry-After that is waited for.
	longestRetryWait = time.Minute
	maxReplyBytes    = 16 << 20
)

// client is both SDKs' way out. It follows no redirect, which could take the key to another host.
var client = &http.Client{Transport: transport{}, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

type exchangeKey struct{}

// An exchange is one request with its retries. It keeps the last answer, since servers put their errors in more shapes than the SDKs read.
type exchange struct {
	*model
	without map[feature]bool

	tries      int
	status     int
	message    string
	retryAfter time.Duration
}

type transport struct{}

// RoundTrip notes each answer in the request's exchange, and tells the SDK when a retry is of no use.
func (transport) RoundTrip(request *http.Request) (*http.Response, error) {
	e := request.Context().Value(exchangeKey{}).(*exchange)
	e.tries, e.status, e.message = e.tries+1, 0, ""
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err = errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	e.status, e.message, e.retryAfter = response.StatusCode, messageIn(body), retryAfter(response.Header)
	switch {
	case e.retryAfter > longestRetryWait || e.tooLong() || e.refusedFeature() != "" || bytes.Contains(body, []byte(`"insufficient_quota"`)):
		response.Header.Set("X-Should-Retry", "false")
	case e.tries <= retries && (e.status == http.StatusTooManyRequests || e.status >= 500):
		if e.Log != nil {
			e.Log(fmt.Sprintf("%s answered %d; trying again", e.host, e.status))
		}
		// The SDKs' own wait cannot be cancelled, so they are left only their short backoff.
		select {
		case <-time.After(e.retryAfter):
		case <-request.Context().Done():
			return nil, context.Cause(request.Context())
		}
		if response.Header.Get("Retry-After") != "" {
			response.Header.Set("Retry-After-Ms", "0")
		}
	}
	return response, nil
}

func retryAfter(header http.Header) time.Duration {
	if when, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(when)
	}
	seconds, _ := strconv.ParseFloat(header.Get("Retry-After"), 64)
	return time.Duration(min(seconds, 1e6) * float64(time.Second))
}

// messageIn returns the words of an error: {"error":{"message":…}}, {"error":…}, {"message":…}, {"detail":…} or plain text.
func messageIn(body []byte) string {
	var fields struct{ Error, Message, Detail any }
	if json.Unmarshal(body, &fields) != nil {
		return string(body[:min(len(body), 2000)])
	}
	if inner, isObject := fields.Error.(map[string]any); isObject {
		fields.Error = inner["message"]
	}
	for _, field := range []any{fields.Error, fields.Message, fields.Detail} {
		if field != nil {
			return fmt.Sprint(field)
		}
	}
	return ""
}

var contextFull = regexp.MustCompile(`(?i)(prompt|input) is too long|context[ _](length|size|window|limit)|maximum model length`)

// isRefusal reports whether the server has found fault with the request. Local servers also say so with 500.
func (e *exchange) isRefusal() bool {
	return e.status == http.StatusBadRequest || e.status == http.StatusUnprocessableEntity || e.status == http.StatusInternalServerError
}

func (e *exchange) tooLong() bool {
	return e.status == http.StatusRequestEntityTooLarge || e.isRefusal() && contextFull.MatchString(e.message)
}

var unsupported = regexp.MustCompile(`(?i)support|requires|deprecated|not (allowed|permitted)|too large|not a multimodal`)

func (e *exchange) refusedFeature() feature {
	message := strings.ReplaceAll(strings.ToLower(e.message), "multimodal", "multimodal image")
	for _, f := range e.optional {
		if e.isRefusal() && !e.without[f] && strings.Contains(message, string(f)) && unsupported.MatchString(message) {
			return f
		}
	}
	return ""
}

// explain puts a failure in one line that never holds the key.
func (e *exchange) explain(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // the address may hold a password
	}
	said := cmp.Or(e.message, http.StatusText(e.status))
	if e.status/100 <= 2 {
		said = cmp.Or(e.message, err.Error())
	}
	if e.key != "" {
		said = strings.ReplaceAll(said, e.key, "…")
	}
	said = safetext.Cut(safetext.Line(said), 300)
	switch {
	case e.status == 0:
		return fault.Environment("cannot reach the model at %s: %s", e.host, said)
	case e.status == http.StatusUnauthorized && e.key == "":
		return fault.Input("%s wants a key: set %s", e.host, e.keyVariable)
	case e.status == http.StatusUnauthorized:
		// Servers repeat a part of a wrong key.
		return fault.Input("%s refused the key in %s (401)", e.host, e.keyVariable)
	case e.tooLong():
		return fmt.Errorf("%w: %s", underpaint.ErrPromptTooLong, said)
	case e.status == http.StatusNotFound:
		return fault.Input("%s answered 404: %s; check --model and --base-url", e.host, said)
	case e.status/100 == 2:
		return fault.Environment("%s did not answer as %s does: %s", e.host, e.Provider, said)
	case e.retryAfter > longestRetryWait:
		return fault.Environment("%s answered %d and asks for a wait of %s: %s", e.host, e.status, e.retryAfter.Round(time.Second), said)
	case e.tries > 1:
		return fault.Environment("%s answered %d, also after %d tries: %s", e.host, e.status, e.tries, said)
	}
	return fault.Environment("%s answered %d: %s", e.host, e.status, said)
}
