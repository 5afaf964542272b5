package provider

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"github.com/underpaint/underpaint"
)

// longestChatReply keeps a small model from going on until its context is full.
const longestChatReply = 4096

func openAISender(m *model) sender {
	options := []option.RequestOption{option.WithBaseURL(m.BaseURL), option.WithHTTPClient(client), option.WithMaxRetries(retries)}
	for variable, with := range map[string]func(string) option.RequestOption{"OPENAI_ORG_ID": option.WithOrganization, "OPENAI_PROJECT_ID": option.WithProject} {
		if value := m.Env[variable]; value != "" {
			options = append(options, with(value))
		}
	}
	if m.key != "" {
		options = append(options, option.WithAPIKey(m.key))
	}
	service := openai.NewChatCompletionService(options...)
	return func(ctx context.Context, prompt underpaint.Prompt, without map[feature]bool) (underpaint.Reply, error) {
		completion, err := service.New(ctx, chatRequest(m.Model, prompt, without))
		if err != nil {
			return underpaint.Reply{}, err
		}
		if completion == nil || !completion.JSON.Choices.Valid() {
			return underpaint.Reply{}, errors.New("the reply has no choices")
		}
		return chatReply(completion), nil
	}
}

func chatRequest(model string, prompt underpaint.Prompt, without map[feature]bool) openai.ChatCompletionNewParams {
	request := openai.ChatCompletionNewParams{Model: model}
	if !without[temperature] {
		request.Temperature = openai.Float(prompt.Temperature)
	}
	if !without[replyLimit] {
		request.MaxTokens = openai.Int(longestChatReply) //nolint:staticcheck // It is the name that every local server knows.
	}
	for _, tool := range prompt.Tools {
		if without[toolCalls] {
			prompt.System += fmt.Sprintf("\nTool %s: %s Arguments: %s", tool.Name, tool.Description, compact(tool.Schema))
			continue
		}
		function := openai.FunctionDefinitionParam{Name: tool.Name, Description: openai.String(tool.Description)}
		_ = json.Unmarshal(tool.Schema, &function.Parameters) // the schemas are our own
		request.Tools = append(request.Tools, openai.ChatCompletionFunctionTool(function))
	}
	request.Messages = append(request.Messages, openai.SystemMessage(prompt.System))
	for _, message := range prompt.Messages {
		request.Messages = append(request.Messages, chatMessages(message, without)...)
	}
	return request
}

func compact(schema json.RawMessage) []byte {
	data, _ := json.Marshal(schema)
	return data
}

func chatMessages(message underpaint.Message, without map[feature]bool) (messages []openai.ChatCompletionMessageParamUnion) {
	if message.Role == "assistant" {
		said := &openai.ChatCompletionAssistantMessageParam{}
		said.Content.OfString = openai.String(message.Text)
		for _, call := range message.Calls {
			said.ToolCalls = append(said.ToolCalls, openai.ChatCompletionMessageToolCallUnionParam{OfFunction: &openai.ChatCompletionMessageFunctionToolCallParam{
				ID: call.ID, Function: openai.ChatCompletionMessageFunctionToolCallFunctionParam{Name: call.Name, Arguments: call.Arguments},
			}})
		}
		return append(messages, openai.ChatCompletionMessageParamUnion{OfAssistant: said})
	}
	for _, result := range message.Results {
		messages = append(messages, openai.ToolMessage(result.Text, result.ID))
	}
	switch {
	case len(message.JPEGs) > 0 && without[images]:
		return append(messages, openai.UserMessage(message.Text+noPictures))
	case len(message.JPEGs) > 0:
		// A tool's message can hold only text.
		parts := []openai.ChatCompletionContentPartUnionParam{openai.TextContentPart(cmp.Or(message.Text, "The screenshot:"))}
		for _, jpeg := range message.JPEGs {
			parts = append(parts, openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{URL: "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg)}))
		}
		return append(messages, openai.UserMessage(parts))
	case message.Text != "":
		return append(messages, openai.UserMessage(message.Text))
	}
	return messages
}

func chatReply(completion *openai.ChatCompletion) underpaint.Reply {
	usage := completion.Usage
	reply := underpaint.Reply{InputTokens: int(usage.PromptTokens), CachedTokens: int(usage.PromptTokensDetails.CachedTokens), OutputTokens: int(usage.CompletionTokens)}
	if len(completion.Choices) == 0 {
		return reply
	}
	choice := completion.Choices[0]
	reply.Text = cmp.Or(choice.Message.Refusal, choice.Message.Content)
	reply.Cut, reply.Refused = choice.FinishReason == "length", choice.FinishReason == "content_filter" || choice.Message.Refusal != ""
	for _, call := range choice.Message.ToolCalls {
		reply.Calls = append(reply.Calls, underpaint.ToolCall{ID: call.ID, Name: call.Function.Name, Arguments: call.Function.Arguments})
	}
	return reply
}
