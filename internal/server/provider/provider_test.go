package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/underpaint/underpaint"
	"github.com/underpaint/underpaint/internal/base/fault"
	"github.com/underpaint/underpaint/internal/testkit/modelserver"
)

type answer = modelserver.Answer

var (
	both     = []string{"anthropic", "openai"}
	clicking = answer{Text: "I click.", Thinking: "hm", Tool: "click", Arguments: `{"name":"Go"}`}
	question = underpaint.Prompt{
		System:   "Be brief.",
		Tools:    []underpaint.Tool{{Name: "click", Description: "Click.", Schema: []byte(`{"type":"object","properties":{"name":{"type":"string"}},"required":["name"]}`)}},
		Messages: []underpaint.Message{{Role: "user", Text: "Task"}},
	}
)

func connect(t *testing.T, name, key string, script ...answer) (underpaint.Model, *modelserver.Server) {
	server := modelserver.Serve(script...)
	t.Cleanup(server.Close)
	m, err := New(Config{Provider: name, Model: "m", BaseURL: server.URL, Env: map[string]string{strings.ToUpper(name) + "_API_KEY": key}})
	if err != nil {
		t.Fatal(err)
	}
	return m, server
}

func failure(status int, retryAfter, kind, message string) answer {
	return answer{Status: status, RetryAfter: retryAfter, Body: fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q}}`, kind, message)}
}

func TestAConversationWithAToolAndAPicture(t *testing.T) {
	for name, wanted := range map[string][]string{
		"anthropic": {`"temperature":0`, `"signature":"signed"`, `"media_type":"image/jpeg"`, `"is_error":true`, `"cache_control":{"type":"ephemeral"}`, `"required":["name"]`},
		"openai":    {`"temperature":0`, `"url":"data:image/jpeg;base64,anBlZw=="`, `"tool_call_id":"call_0"`, `"required":["name"]`},
	} {
		m, server := connect(t, name, modelserver.Key, clicking)
		reply, err := m.Reply(t.Context(), question)
		want := underpaint.ToolCall{ID: "call_0", Name: "click", Arguments: `{"name":"Go"}`}
		if err != nil || reply.Text != "I click." || len(reply.Calls) != 1 || reply.Calls[0] != want || reply.InputTokens != 100 || reply.CachedTokens != 70 || reply.OutputTokens != 5 {
			t.Fatalf("%s: %+v, %v", name, reply, err)
		}
		next := question
		next.Messages = append(next.Messages, underpaint.Message{Role: "assistant", Text: reply.Text, Calls: reply.Calls, Native: reply.Native},
			underpaint.Message{Role: "user", Results: []underpaint.ToolResult{{ID: "call_0", Text: "no", Failed: true}}, JPEGs: [][]byte{[]byte("jpeg")}})
		if _, err := m.Reply(t.Context(), next); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, part := range wanted {
			if sent := server.Requests()[1]; !strings.Contains(sent, part) {
				t.Errorf("%s: no %s in %s", name, part, sent)
			}
		}
	}
}

func TestFailuresEndInARetryOrOneLine(t *testing.T) {
	for _, c := range []struct {
		name           string
		script         []answer
		requests, exit int
		says           string
	}{
		{"a rate limit passes", []answer{failure(429, "0", "rate_limit_error", "slow down"), clicking}, 2, 0, "<nil>"},
		{"overload passes", []answer{failure(529, "0", "overloaded_error", "Overloaded"), failure(503, "0", "server_error", "busy"), clicking}, 3, 0, "<nil>"},
		{"overload lasts", []answer{failure(529, "0", "overloaded_error", "Overloaded")}, 4, 3, "529, also after 4 tries: Overloaded"},
		{"a long wait", []answer{failure(429, "3600", "rate_limit_error", "slow down")}, 1, 3, "asks for a wait of 1h"},
		{"no credit", []answer{failure(429, "", "insufficient_quota", "You exceeded your current quota")}, 1, 3, "current quota"},
		{"no such model", []answer{failure(404, "", "not_found_error", "model: m")}, 1, 2, "check --model"},
		{"the key in a message", []answer{failure(403, "", "permission_error", "not for\n"+modelserver.Key)}, 1, 3, "403: not for …"},
		{"Anthropic's context", []answer{failure(400, "", "invalid_request_error", "prompt is too long: 210000 tokens > 200000 maximum")}, 1, 1, "too long for the model"},
		{"OpenAI's context", []answer{failure(400, "", "invalid_request_error", "This model's maximum context length is 8192 tokens.")}, 1, 1, "too long for the model"},
		{"llama.cpp's context", []answer{failure(400, "", "exceed_context_size_error", "the request exceeds the available context size")}, 1, 1, "too long for the model"},
		{"too many bytes", []answer{{Status: 413, Body: "<html>too large</html>"}}, 1, 1, "too long for the model"},
		{"a web page", []answer{{Status: 200, Body: "<html>Welcome</html>"}}, 1, 3, "did not answer as"},
		{"no body", []answer{{Status: 200}}, 1, 3, "did not answer as"},
		{"cut JSON", []answer{{Status: 200, Body: `{"id":"1","content":[{"ty`}}, 1, 3, "did not answer as"},
		{"an error under 200", []answer{{Status: 200, Body: `{"error":"model is loading"}`}}, 1, 3, "model is loading"},
	} {
		for _, name := range both {
			m, server := connect(t, name, modelserver.Key, c.script...)
			_, err := m.Reply(t.Context(), question)
			if said := fmt.Sprint(err); !strings.Contains(said, c.says) || strings.Contains(said, "\n") || fault.ExitCode(err) != c.exit || len(server.Requests()) != c.requests {
				t.Errorf("%s, %s: %d requests, exit %d: %v", c.name, name, len(server.Requests()), fault.ExitCode(err), err)
			}
		}
	}
}

func TestRetryAfterIsWaitedForAndCanBeCancelled(t *testing.T) {
	for _, name := range both {
		m, server := connect(t, name, modelserver.Key, failure(429, "0.2", "rate_limit_error", "a"), failure(429, "59", "rate_limit_error", "b"))
		ctx, cancel := context.WithCancel(t.Context())
		started := time.Now()
		m.(*model).Log = func(string) {
			if len(server.Requests()) == 2 {
				time.AfterFunc(20*time.Millisecond, cancel)
			}
		}
		if _, err := m.Reply(ctx, question); !errors.Is(err, context.Canceled) || time.Since(started) < 200*time.Millisecond || time.Since(started) > 58*time.Second {
			t.Errorf("%s: %v after %s", name, err, time.Since(started))
		}
		cancel()
	}
}

func TestABadKeyIsNotRepeated(t *testing.T) {
	for _, name := range both {
		m, server := connect(t, name, "sk-wrong", clicking)
		_, err := m.Reply(t.Context(), question)
		if said := fmt.Sprint(err); !strings.Contains(said, "refused the key in "+strings.ToUpper(name)) || strings.Contains(said, "sk-") || len(server.Requests()) != 1 {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestHowRepliesEnd(t *testing.T) {
	for _, c := range []struct {
		name, stop   string
		cut, refused bool
	}{
		{"anthropic", "max_tokens", true, false}, {"anthropic", "model_context_window_exceeded", true, false}, {"anthropic", "refusal", false, true},
		{"openai", "length", true, false}, {"openai", "content_filter", false, true}, {"openai", "refusal", false, true},
	} {
		m, _ := connect(t, c.name, modelserver.Key, answer{Text: "No", Stop: c.stop}, answer{})
		if reply, err := m.Reply(t.Context(), question); err != nil || reply.Cut != c.cut || reply.Refused != c.refused || reply.Text != "No" {
			t.Errorf("%v: %+v, %v", c, reply, err)
		}
		if reply, err := m.Reply(t.Context(), question); err != nil || reply.Text != "" || reply.Calls != nil {
			t.Errorf("an empty reply of %s: %+v, %v", c.name, reply, err)
		}
	}
}

func TestWhatAModelRefusesIsLeftOut(t *testing.T) {
	pictured := question
	pictured.Messages = []underpaint.Message{{Role: "user", Text: "Task", JPEGs: [][]byte{{1}}}}
	for _, c := range []struct {
		name          string
		status        int
		message, gone string
	}{
		{"anthropic", 400, "`temperature` is deprecated for this model.", `"temperature"`},
		{"openai", 400, "Unsupported value: 'temperature' does not support 0 with this model.", `"temperature"`},
		{"openai", 400, "Unsupported parameter: 'max_tokens' is not supported with this model.", `"max_tokens"`},
		{"openai", 400, "gemma does not support tools", `"tools"`},
		{"openai", 500, "tools param requires --jinja flag", `"tools"`},
		{"openai", 500, "image input is not supported", `"image_url"`},
	} {
		m, server := connect(t, c.name, modelserver.Key, failure(c.status, "", "invalid_request_error", c.message), clicking)
		_, first := m.Reply(t.Context(), pictured)
		_, second := m.Reply(t.Context(), pictured)
		sent := server.Requests()
		if first != nil || second != nil || len(sent) != 3 || !strings.Contains(sent[0], c.gone) || strings.Contains(sent[1]+sent[2], c.gone) || !strings.Contains(sent[2], "Click.") {
			t.Errorf("%s: %v, %v, after %s", c.message, first, second, sent)
		}
	}
}

func TestBaseURLs(t *testing.T) {
	for _, c := range [][3]string{
		{"openai", "", "/v1/"}, {"openai", "/v1/", "/v1/"}, {"openai", "/api/v2/chat/completions", "/api/v2/"}, {"anthropic", "/v1", "/"}, {"anthropic", "/a/v1/messages", "/a/"},
	} {
		if base, err := baseURL("http://127.0.0.1:1"+c[1], c[0]); err != nil || base.Path != c[2] {
			t.Errorf("%v: %v, %v", c, base, err)
		}
	}
	for _, config := range []Config{{Model: "claude-x"}, {Model: "m", BaseURL: "127.0.0.1:1"}, {Model: "m", Provider: "ollama"}} {
		if _, err := New(config); !errors.Is(err, fault.ErrInput) {
			t.Errorf("%v: %v", config, err)
		}
	}
}
