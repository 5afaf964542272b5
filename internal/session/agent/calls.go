package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/underpaint/underpaint/executor"
	"github.com/underpaint/underpaint/internal/base/safetext"
	"github.com/underpaint/underpaint/internal/base/textfile"
	"github.com/underpaint/underpaint/internal/session/recording"
	"github.com/underpaint/underpaint/internal/session/tools"
)

var doneTool = Tool{
	Name:        "done",
	Description: "End the task, with the answer to its question or a line on what was done.",
	Schema: json.RawMessage(`{"type":"object","properties":{"answer":{"type":"string"},` +
		`"gave_up":{"type":"boolean","description":"True if the task could not be done; say why in answer"}},"required":["answer"]}`),
}

// offered are the tools that a model is given.
var offered = func() (list []Tool) {
	if err := json.Unmarshal(tools.List, &list); err != nil {
		panic(err)
	}
	return append(list, doneTool)
}()

func isTool(name string) bool {
	return slices.ContainsFunc(offered, func(t Tool) bool { return t.Name == name })
}

// A call is a well-formed use of a tool.
type call struct {
	name      string
	arguments map[string]any
}

// json returns the arguments. Equal arguments give equal text.
func (c call) json() json.RawMessage {
	data, _ := json.Marshal(c.arguments) // they came from JSON
	return data
}

func (c call) key() string { return c.name + string(c.json()) }

// actions returns those of an act, or an error if they are malformed.
func (c call) actions() ([]executor.Action, error) {
	var arguments struct{ Actions []executor.Action }
	err := tools.Decode(c.json(), &arguments, textfile.IgnoreUnknown)
	return arguments.Actions, cmp.Or(err, executor.Validate(arguments.Actions))
}

// String describes the call in a line. It leaves out what is typed, which may be a password.
func (c call) String() string {
	if c.name == "done" {
		return c.name
	}
	if c.name != "act" {
		return safetext.Cut(safetext.Line(c.name+" "+strings.TrimPrefix(string(c.json()), "{}")), 200)
	}
	actions, _ := c.actions()
	var steps []string
	for _, action := range actions {
		steps = append(steps, recording.Step{Action: action}.String())
	}
	return safetext.Cut(safetext.Line(cmp.Or(strings.Join(steps, "; "), c.name)), 400)
}

// ending returns what a done says. Models have several ways to say that they failed.
func (c call) ending() (answer string, gaveUp bool) {
	switch value := c.arguments["answer"].(type) {
	case nil:
	case string:
		answer = value
	default:
		data, _ := json.Marshal(value)
		answer = string(data)
	}
	is := func(field, word string) bool { return fmt.Sprint(c.arguments[field]) == word }
	return answer, is("gave_up", "true") || is("done", "false") || is("success", "false")
}

// callsOf returns what a reply asks for, or says what is wrong with it.
func callsOf(reply Reply) (calls []call, err error) {
	if reply.Cut {
		return nil, errors.New("the reply was cut off, so nothing of it was used")
	}
	for _, given := range reply.Calls {
		c := call{name: given.Name}
		if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(given.Arguments), "{}")), &c.arguments); err != nil {
			return nil, fmt.Errorf("the arguments of %s are not a JSON object", safetext.Quote(c.name, 40))
		}
		if c = asTool(c); !isTool(c.name) {
			return nil, fmt.Errorf("there is no tool %s", safetext.Quote(c.name, 40))
		}
		calls = append(calls, c)
	}
	if calls == nil {
		calls = callsIn(withoutThinking(reply.Text))
	}
	switch {
	case calls != nil:
		return calls, nil
	case strings.TrimSpace(withoutThinking(reply.Text)) == "":
		return nil, errors.New("the reply was empty")
	}
	return nil, errors.New("the reply had no tool call")
}

// thinking matches up to the end of the last thinking block, whose start a chat template may have written, or a block with no end.
var thinking = regexp.MustCompile(`(?is)^.*(</think(ing)?>|\[/think\])|(<think(ing)?>|\[think\]).*$`)

func withoutThinking(text string) string { return thinking.ReplaceAllString(text, "") }

// callsIn finds calls, or bare actions, among the JSON values in a text.
func callsIn(text string) (calls []call) {
	const mostTries = 200
	for range mostTries {
		start := strings.IndexAny(text, "{[")
		if start < 0 {
			break
		}
		decoder := json.NewDecoder(strings.NewReader(text[start:]))
		var value any
		switch {
		case decoder.Decode(&value) == nil:
			calls, text = append(calls, callsAmong(value)...), text[start+int(decoder.InputOffset()):]
		case startsJSON.MatchString(text[start:]):
			return nil // the parts of a broken batch must not be taken for all of it
		default:
			text = text[start+1:]
		}
	}
	return calls
}

var startsJSON = regexp.MustCompile(`^(\[\s*)?\{\s*"`)

func callsAmong(value any) (calls []call) {
	if list, isList := value.([]any); isList {
		for _, item := range list {
			calls = append(calls, callsAmong(item)...)
		}
		return calls
	}
	object, _ := value.(map[string]any)
	name, _ := first(object, "name", "tool").(string)
	arguments := first(object, "arguments", "parameters", "input", "args")
	if text, isText := arguments.(string); isText && json.Unmarshal([]byte(text), &arguments) != nil {
		return nil
	}
	fields, _ := arguments.(map[string]any)
	switch c := asTool(call{name, fields}); {
	case object["act"] == "done" || object["answer"] != nil:
		return []call{{"done", object}}
	case object["act"] != nil:
		return []call{{"act", map[string]any{"actions": []any{object}}}}
	case object["actions"] != nil:
		return []call{{"act", map[string]any{"actions": object["actions"]}}}
	case isTool(c.name):
		return []call{c}
	case object != nil:
		return callsAmong(first(object, "function", "tool_calls"))
	}
	return nil
}

func first(object map[string]any, names ...string) any {
	for _, name := range names {
		if object[name] != nil {
			return object[name]
		}
	}
	return nil
}

// asTool turns an action that was called as if it were a tool into a call of act.
func asTool(c call) call {
	if c.arguments == nil {
		c.arguments = map[string]any{}
	}
	isAction := !isTool(c.name) && slices.Contains(executor.Acts(), c.name)
	if isAction || c.name == "click" && first(c.arguments, "name") == nil && first(c.arguments, "ref", "selector", "text", "object", "at") != nil {
		c.arguments["act"] = c.name
		return call{"act", map[string]any{"actions": []any{c.arguments}}}
	}
	return c
}

// expand fills in the inputs in what a call enters or looks for. They apply to no address, so a model cannot send one away in that.
func (c call) expand(inputs recording.Inputs) json.RawMessage {
	var arguments map[string]any
	if c.name != "act" && c.name != "click" || len(inputs) == 0 || tools.Decode(c.json(), &arguments, textfile.IgnoreUnknown) != nil {
		return c.json()
	}
	actions, _ := arguments["actions"].([]any)
	for _, object := range slices.Concat(actions, []any{arguments}) {
		fields, _ := object.(map[string]any)
		for _, name := range []string{"text", "value", "name", "object", "to_object"} {
			if text, isText := fields[name].(string); isText {
				fields[name] = inputs.Expand(text)
			}
		}
	}
	return call{c.name, arguments}.json()
}
