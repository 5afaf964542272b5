// Package modelserver stands in for a model's provider on loopback. It speaks Anthropic's Messages API and OpenAI's chat
// completions, refuses the requests that those refuse, and answers from a script.
package modelserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// Key is the only key that the server takes.
const Key = "sk-test-0123456789"

// An Answer is one entry of a script.
type Answer struct {
	// Text, Thinking and a call of Tool make the reply. Stop replaces its stop_reason or finish_reason.
	Text, Thinking, Tool, Arguments, Stop string
	// Status, if set, sends Body and RetryAfter instead.
	Status           int
	Body, RetryAfter string
}

// Server answers each request with the next entry of its script, and then repeats the last.
type Server struct {
	*httptest.Server

	mu       sync.Mutex
	script   []Answer
	requests []string
}

// Serve starts a server. Close it when done.
func Serve(script ...Answer) *Server {
	s := &Server{script: script}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/messages", s.handler(anthropic{}))
	routes.HandleFunc("POST /v1/chat/completions", s.handler(openAI{}))
	s.Server = httptest.NewServer(routes)
	return s
}

// Requests returns the bodies that have come.
func (s *Server) Requests() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

type object = map[string]any

type request struct {
	Model     string
	MaxTokens int `json:"max_tokens"`
	Messages  []struct {
		Role       string
		Content    json.RawMessage
		ToolCallID string                `json:"tool_call_id"`
		ToolCalls  []struct{ ID string } `json:"tool_calls"`
	}
}

type protocol interface {
	key(http.Header) string
	// check returns what the API would find wrong with a request.
	check(http.Header, request) string
	failure(kind, message string) object
	reply(answer Answer, id string) object
}

func (s *Server) handler(p protocol) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		number := len(s.requests)
		s.requests = append(s.requests, string(body))
		answer := s.script[min(number, len(s.script)-1)]
		s.mu.Unlock()
		send := func(status int, value object) {
			w.WriteHeader(status)
			_ = json.NewEncoder(w).Encode(value)
		}
		w.Header().Set("Content-Type", "application/json")
		var asked request
		_ = json.Unmarshal(body, &asked)
		switch fault := p.check(r.Header, asked); {
		case p.key(r.Header) != Key:
			send(http.StatusUnauthorized, p.failure("authentication_error", "Incorrect API key provided: "+p.key(r.Header)))
		case fault != "":
			send(http.StatusBadRequest, p.failure("invalid_request_error", fault))
		case answer.Status != 0:
			if answer.RetryAfter != "" {
				w.Header().Set("Retry-After", answer.RetryAfter)
			}
			w.WriteHeader(answer.Status)
			_, _ = io.WriteString(w, answer.Body)
		default:
			send(http.StatusOK, p.reply(answer, fmt.Sprintf("call_%d", number)))
		}
	}
}

type anthropic struct{}

func (anthropic) key(h http.Header) string { return h.Get("X-Api-Key") }

func (anthropic) failure(kind, message string) object {
	return object{"type": "error", "error": object{"type": kind, "message": message}}
}

func (anthropic) check(h http.Header, r request) string {
	if h.Get("Anthropic-Version") == "" || r.Model == "" || r.MaxTokens < 1 || len(r.Messages)%2 == 0 {
		return "anthropic-version, model, max_tokens and a last message from the user are needed"
	}
	var open []string
	marks := 0
	for i, message := range r.Messages {
		var blocks []struct {
			Type, ID, Text string
			Input          object
			ToolUseID      string  `json:"tool_use_id"`
			CacheControl   *object `json:"cache_control"`
		}
		if json.Unmarshal(message.Content, &blocks) != nil || len(blocks) == 0 || message.Role != []string{"user", "assistant"}[i%2] {
			return fmt.Sprintf("messages.%d: roles must alternate, and content must not be empty", i)
		}
		for _, block := range blocks {
			if block.CacheControl != nil {
				marks++
			}
			switch {
			case len(open) > 0 || block.Type == "tool_result":
				if message.Role == "user" && (len(open) == 0 || block.ToolUseID != open[0]) {
					return fmt.Sprintf("messages.%d: each tool_use must have its tool_result at the start of the next message", i)
				} else if message.Role == "user" {
					open = open[1:]
				}
			case block.Type == "text" && strings.TrimSpace(block.Text) == "" || marks > 4 || block.Type == "tool_use" && block.Input == nil:
				return fmt.Sprintf("messages.%d: empty text, no input, or too many cache_control blocks", i)
			}
			if block.Type == "tool_use" {
				open = append(open, block.ID)
			}
		}
	}
	return ""
}

func (anthropic) reply(a Answer, id string) object {
	content, stop := []object{}, "end_turn"
	if a.Thinking != "" {
		content = append(content, object{"type": "thinking", "thinking": a.Thinking, "signature": "signed"})
	}
	if a.Text != "" {
		content = append(content, object{"type": "text", "text": a.Text})
	}
	if a.Tool != "" {
		content, stop = append(content, object{"type": "tool_use", "id": id, "name": a.Tool, "input": json.RawMessage(a.Arguments)}), "tool_use"
	}
	return object{
		"id": "msg_1", "type": "message", "role": "assistant", "model": "m", "content": content, "stop_reason": cmp.Or(a.Stop, stop), "stop_sequence": nil,
		"usage": object{"input_tokens": 20, "cache_creation_input_tokens": 10, "cache_read_input_tokens": 70, "output_tokens": 5},
	}
}

type openAI struct{}

func (openAI) key(h http.Header) string { return strings.TrimPrefix(h.Get("Authorization"), "Bearer ") }

func (openAI) failure(kind, message string) object {
	return object{"error": object{"type": kind, "message": message, "param": nil, "code": nil}}
}

func (openAI) check(_ http.Header, r request) string {
	if r.Model == "" || len(r.Messages) == 0 {
		return "model and messages are needed"
	}
	var open []string
	for i, message := range r.Messages {
		if (message.Role == "tool") != (len(open) > 0) || len(open) > 0 && message.ToolCallID != open[0] {
			return fmt.Sprintf("messages[%d]: each of tool_calls must be followed by its tool message, and no other", i)
		}
		open = open[min(len(open), 1):]
		for _, call := range message.ToolCalls {
			open = append(open, call.ID)
		}
	}
	return ""
}

func (openAI) reply(a Answer, id string) object {
	message, stop := object{"role": "assistant", "content": nil, "refusal": nil}, "stop"
	if a.Stop == "refusal" {
		message["refusal"], a.Stop = a.Text, ""
	} else if a.Text != "" {
		message["content"] = a.Text
	}
	if a.Tool != "" {
		message["tool_calls"], stop = []object{{"id": id, "type": "function", "function": object{"name": a.Tool, "arguments": a.Arguments}}}, "tool_calls"
	}
	return object{
		"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "m",
		"choices": []object{{"index": 0, "message": message, "finish_reason": cmp.Or(a.Stop, stop)}},
		"usage":   object{"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105, "prompt_tokens_details": object{"cached_tokens": 70}},
	}
}
