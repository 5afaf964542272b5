package provider

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"

	"github.com/underpaint/underpaint"
)

// longestMessage is the most that the SDK asks of every model without streaming.
const longestMessage = 8192

func anthropicSender(m *model) sender {
	options := []option.RequestOption{option.WithBaseURL(m.BaseURL), option.WithHTTPClient(client), option.WithMaxRetries(retries)}
	if strings.HasSuffix(m.keyVariable, "_TOKEN") {
		options = append(options, option.WithAuthToken(m.key))
	} else if m.key != "" {
		options = append(options, option.WithAPIKey(m.key))
	}
	service := anthropic.NewMessageService(options...)
	return func(ctx context.Context, prompt underpaint.Prompt, without map[feature]bool) (underpaint.Reply, error) {
		message, err := service.New(ctx, messageRequest(m.Model, prompt, without))
		if err != nil {
			return underpaint.Reply{}, err
		}
		if message == nil || !message.JSON.Content.Valid() {
			return underpaint.Reply{}, errors.New("the reply has no content")
		}
		return messageReply(message), nil
	}
}

// messageRequest marks two places for the cache: the end of what every run shares, and the end of the conversation.
func messageRequest(model string, prompt underpaint.Prompt, without map[feature]bool) anthropic.MessageNewParams {
	request := anthropic.MessageNewParams{
		Model: anthropic.Model(model), MaxTokens: longestMessage,
		System: []anthropic.TextBlockParam{{Text: prompt.System, CacheControl: anthropic.NewCacheControlEphemeralParam()}},
	}
	if !without[temperature] {
		request.Temperature = anthropic.Float(prompt.Temperature)
	}
	for _, tool := range prompt.Tools {
		var schema struct {
			Properties json.RawMessage
			Required   []string
		}
		_ = json.Unmarshal(tool.Schema, &schema) // the schemas are our own
		request.Tools = append(request.Tools, anthropic.ToolUnionParam{OfTool: &anthropic.ToolParam{
			Name: tool.Name, Description: anthropic.String(tool.Description),
			InputSchema: anthropic.ToolInputSchemaParam{Properties: schema.Properties, Required: schema.Required},
		}})
	}
	var blocks []anthropic.ContentBlockParamUnion
	for _, message := range prompt.Messages {
		blocks = blocksOf(message, without)
		request.Messages = append(request.Messages, anthropic.MessageParam{Role: anthropic.MessageParamRole(message.Role), Content: blocks})
	}
	if len(blocks) > 0 {
		*blocks[len(blocks)-1].GetCacheControl() = anthropic.NewCacheControlEphemeralParam()
	}
	return request
}

func blocksOf(message underpaint.Message, without map[feature]bool) (blocks []anthropic.ContentBlockParamUnion) {
	if native, ok := message.Native.([]anthropic.ContentBlockParamUnion); ok {
		return native
	}
	for _, result := range message.Results {
		blocks = append(blocks, anthropic.NewToolResultBlock(result.ID, result.Text, result.Failed))
	}
	if len(message.JPEGs) > 0 && without[images] {
		message.Text, message.JPEGs = message.Text+noPictures, nil
	}
	if message.Text != "" {
		blocks = append(blocks, anthropic.NewTextBlock(message.Text))
	}
	for _, jpeg := range message.JPEGs {
		blocks = append(blocks, anthropic.NewImageBlockBase64("image/jpeg", base64.StdEncoding.EncodeToString(jpeg)))
	}
	for _, call := range message.Calls {
		blocks = append(blocks, anthropic.NewToolUseBlock(call.ID, json.RawMessage(call.Arguments), call.Name))
	}
	return blocks
}

func messageReply(message *anthropic.Message) underpaint.Reply {
	usage, stop := message.Usage, message.StopReason
	reply := underpaint.Reply{
		InputTokens:  int(usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens),
		CachedTokens: int(usage.CacheReadInputTokens), OutputTokens: int(usage.OutputTokens),
		Cut:     stop == anthropic.StopReasonMaxTokens || stop == "model_context_window_exceeded",
		Refused: stop == anthropic.StopReasonRefusal,
	}
	thought := false
	for _, block := range message.Content {
		switch block.Type {
		case "text":
			reply.Text += block.Text
		case "tool_use":
			reply.Calls = append(reply.Calls, underpaint.ToolCall{ID: block.ID, Name: block.Name, Arguments: string(block.Input)})
		case "thinking", "redacted_thinking":
			thought = true
		}
	}
	// Thinking has to come back as it was sent. The API refuses empty text, even its own.
	if thought {
		reply.Native = slices.DeleteFunc(message.ToParam().Content, func(b anthropic.ContentBlockParamUnion) bool {
			return b.OfText != nil && strings.TrimSpace(b.OfText.Text) == ""
		})
	}
	return reply
}
