// Package provider reaches language models through their makers' SDKs: Anthropic's Messages API, and the
// chat completions of OpenAI and of the servers that copy them.
package provider

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"strings"
	"sync"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/base/safetext"
)

// retries is how often the SDKs repeat a request after a rate limit, an overload or a broken connection.
const retries = 3

// Variables are the environment variables that New reads.
var Variables = []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "OPENAI_API_KEY", "OPENAI_BASE_URL", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"}

// Config says which model to use.
type Config struct {
	// Provider is openai or anthropic. By default it is anthropic for a model whose name starts with claude.
	Provider string
	Model    string
	// BaseURL replaces the maker's address. A server there may need no key.
	BaseURL string
	// Env holds the values of the Variables.
	Env map[string]string
	// Log hears of each wait for a retry.
	Log func(line string)
}

// A feature is a part of a request that some models or servers refuse. Its value is the word by which they say so.
type feature string

const (
	temperature feature = "temperature"
	replyLimit  feature = "max_tokens"
	toolCalls   feature = "tool"
	images      feature = "image"
)

// A sender makes one request, without some features.
type sender func(ctx context.Context, prompt underpaint.Prompt, without map[feature]bool) (underpaint.Reply, error)

type model struct {
	Config
	host string
	// key is the value of keyVariable.
	key, keyVariable string
	send             sender
	// optional are the features that send can do without.
	optional []feature

	mu      sync.Mutex
	refused map[feature]bool
}

// New returns a model. It sends nothing.
func New(config Config) (underpaint.Model, error) {
	m := &model{Config: config, refused: map[feature]bool{}}
	if m.Provider == "" {
		if m.Provider = "openai"; strings.HasPrefix(m.Model, "claude") {
			m.Provider = "anthropic"
		}
	}
	var maker string
	var connect func(*model) sender
	switch m.Provider = strings.ToLower(m.Provider); m.Provider {
	case "openai":
		maker, connect, m.optional = "https://api.openai.com/v1", openAISender, []feature{temperature, replyLimit, toolCalls, images}
	case "anthropic":
		maker, connect, m.optional = "https://api.anthropic.com", anthropicSender, []feature{temperature, images}
	default:
		return nil, fault.Input("--provider is openai or anthropic, not %s; Ollama, llama.cpp and vLLM are openai with --base-url", safetext.Quote(m.Provider, 40))
	}
	prefix := strings.ToUpper(m.Provider)
	if m.keyVariable = prefix + "_API_KEY"; m.Env[m.keyVariable] == "" && m.Env[prefix+"_AUTH_TOKEN"] != "" {
		m.keyVariable = prefix + "_AUTH_TOKEN"
	}
	m.key = strings.TrimSpace(m.Env[m.keyVariable])
	if m.BaseURL = cmp.Or(m.BaseURL, m.Env[prefix+"_BASE_URL"]); m.BaseURL == "" && m.key == "" {
		return nil, fault.Input("%s needs a key in %s, or a server of your own with --base-url", safetext.Quote(m.Model, 80), m.keyVariable)
	}
	base, err := baseURL(cmp.Or(m.BaseURL, maker), m.Provider)
	if err != nil {
		return nil, err
	}
	m.BaseURL, m.host = base.String(), base.Host
	m.send = connect(m)
	return m, nil
}

// baseURL takes a server's address with or without /v1, or the whole address of its endpoint, and returns what the SDK wants.
func baseURL(text, provider string) (*url.URL, error) {
	base, err := url.Parse(text)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, fault.Input("--base-url must be an http or https URL, such as http://localhost:11434/v1")
	}
	path := strings.TrimSuffix(base.Path, "/")
	if provider == "anthropic" {
		base.Path = strings.TrimSuffix(strings.TrimSuffix(path, "/messages"), "/v1") + "/"
	} else {
		base.Path = strings.TrimSuffix(cmp.Or(path, "/v1"), "/chat/completions") + "/"
	}
	return base, nil
}

// Reply asks the model. A feature that the server refuses is left out from then on.
func (m *model) Reply(ctx context.Context, prompt underpaint.Prompt) (underpaint.Reply, error) {
	for {
		m.mu.Lock()
		e := &exchange{model: m, without: maps.Clone(m.refused)}
		m.mu.Unlock()
		reply, err := m.send(context.WithValue(ctx, exchangeKey{}, e), prompt, e.without)
		if err == nil || ctx.Err() != nil {
			return reply, cmp.Or(context.Cause(ctx), err)
		}
		refused := e.refusedFeature()
		if refused == "" {
			return reply, e.explain(err)
		}
		m.mu.Lock()
		m.refused[refused] = true
		m.mu.Unlock()
	}
}

// noPictures stands in for the screenshots that a model cannot take.
const noPictures = "\n(This model cannot see pictures. Use observe, read_chart or read_scene.)"
