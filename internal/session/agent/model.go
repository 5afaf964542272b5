// Package agent does a task with a model: it observes, asks, acts and tells the model what changed, until the task
// is done. It also replays a saved task, with a model only for the steps that no longer fit.
package agent

import (
	"context"
	"encoding/json"
	"errors"
)

// Model is a language model. With a council, Reply is called from several goroutines at once.
type Model interface {
	Reply(context.Context, Prompt) (Reply, error)
}

// ErrTooLong is what a Model's error matches when a prompt does not fit its context.
var ErrTooLong = errors.New("the prompt is too long for the model")

// Prompt is one question to a model. System and Tools are the same in every run, and Messages only grows until it is past its budget.
type Prompt struct {
	System   string
	Tools    []Tool
	Messages []Message
	// Temperature is 0, except for the further members of a council.
	Temperature float64
}

// Tool describes what a model may call.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Schema      json.RawMessage `json:"inputSchema"`
}

// Message is one side's turn. They alternate, and the user's is first and last.
type Message struct {
	// Role is "user" or "assistant".
	Role string
	// Results answer the Calls of the message before, and come before Text.
	Results []ToolResult
	Text    string
	// JPEGs are the screenshots that the model asked for.
	JPEGs [][]byte
	Calls []ToolCall
	// Native is that of the Reply from which the message came.
	Native any
}

// ToolCall is a model's use of a tool. Arguments are as the model wrote them, and may be malformed.
type ToolCall struct {
	ID, Name, Arguments string
}

// ToolResult is what the call with an ID returned.
type ToolResult struct {
	ID, Text string
	Failed   bool
}

// Reply is a model's answer. Without Calls, they are looked for in Text.
type Reply struct {
	Text  string
	Calls []ToolCall
	// Cut says that the reply ended at a limit on its length, and Refused that the model declined.
	Cut, Refused bool
	// InputTokens includes CachedTokens. Where both it and OutputTokens are 0, they are estimated.
	InputTokens, CachedTokens, OutputTokens int
	// Native is anything that the provider wants back in later prompts, such as signed thinking.
	Native any
}
