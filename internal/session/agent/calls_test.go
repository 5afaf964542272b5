package agent

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCallsInReplies(t *testing.T) {
	const click, act = `click{"name":"Go"}`, `act{"actions":[{"act":"click","ref":"e1"}]}`
	for text, want := range map[string]string{
		`{"name":"click","arguments":{"name":"Go"}}`:                                           click,
		"Sure [1]:\n```json\n{\"tool\":\"click\",\"parameters\":{\"name\":\"Go\"}}\n```":       click,
		`<tool_call>{"function":{"name":"click","arguments":"{\"name\":\"Go\"}"}}</tool_call>`: click,
		`<think>maybe {"act":"click","ref":"e9"}</think> {x} [{"act":"click","ref":"e1"}]`:     act,
		`maybe {"act":"click","ref":"e9"}</think>{"actions":[{"act":"click","ref":"e1"}]}`:     act,
		`{"name":"click","arguments":{"ref":"e1"}}`:                                            act,
		`{"name":"press","arguments":{"key":"a"}}`:                                             `act{"actions":[{"act":"press","key":"a"}]}`,
		`{"answer":12}`:                                    `done{"answer":12}`,
		`<think>so {"act":"click","ref":"e9"}`:             "the reply was empty",
		`[{"act":"click","ref":"e1"},{"act":"click","ref"`: "the reply had no tool call",
		`It is East. {"name":"East"}`:                      "the reply had no tool call",
	} {
		calls, err := callsOf(Reply{Text: text})
		got := fmt.Sprint(err)
		if len(calls) == 1 {
			got = calls[0].key()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
	for _, reply := range []Reply{
		{Cut: true, Calls: []ToolCall{{Name: "observe"}}}, {Calls: []ToolCall{{Name: "fly"}}}, {Calls: []ToolCall{{Name: "click", Arguments: `{"name":`}}},
	} {
		if calls, err := callsOf(reply); err == nil {
			t.Errorf("%v gave %v", reply, calls)
		}
	}
}

func TestNoTextBreaksTheParserOrLeavesTheData(t *testing.T) {
	pieces := []string{"{", "}", "[", "]", `"name":`, `"act":`, `"arguments":`, `"click"`, `"done"`, "null", ",", "</think>", "<", "/", " ", "page>", "</PAGE>"}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "text"), "")
		calls, err := callsOf(Reply{Text: text})
		if (err == nil) != (len(calls) > 0) || len(pageTag.FindAllString(asData(text), -1)) != 2 {
			t.Fatalf("%v, %v, %s", calls, err, asData(text))
		}
	})
}
