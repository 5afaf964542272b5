package tools

import (
	"bytes"
	"encoding/json"
	"maps"

	"github.com/underpaint/underpaint/internal/base/textfile"
)

// Decode reads a call's arguments as clients send them. Many fill in every field of a schema, with an empty
// value where it does not apply; some write 500.0 for 500, or a list of actions as a string of JSON.
func Decode(raw json.RawMessage, out any, unknown textfile.Fields) error {
	if len(bytes.TrimSpace(raw)) == 0 {
		return nil
	}
	// A round trip through float64 is what turns 500.0 into 500.
	var arguments map[string]any
	if json.Unmarshal(raw, &arguments) == nil {
		if text, isText := arguments["actions"].(string); isText && json.Valid([]byte(text)) {
			var list any
			_ = json.Unmarshal([]byte(text), &list)
			arguments["actions"] = list
		}
		actions, _ := arguments["actions"].([]any)
		for _, action := range actions {
			if fields, isObject := action.(map[string]any); isObject {
				given := maps.Clone(fields)
				maps.DeleteFunc(fields, func(name string, value any) bool { return isEmpty(value) && !emptyCounts(given, name) })
			}
		}
		maps.DeleteFunc(arguments, func(_ string, value any) bool { return isEmpty(value) })
		raw, _ = json.Marshal(arguments) // it came from JSON
	}
	return textfile.DecodeJSON("arguments", raw, out, unknown)
}

func isEmpty(value any) bool {
	if list, isList := value.([]any); isList {
		return len(list) == 0
	}
	return value == nil || value == "" || value == false || value == 0.0
}

// emptyCounts reports whether an empty field of an action means something, as the text of a fill that clears its field does.
func emptyCounts(action map[string]any, field string) bool {
	lacks := func(name string) bool { return isEmpty(action[name]) }
	if action[field] == nil {
		return false
	}
	switch action["act"] {
	case "fill", "select":
		return lacks("text") && lacks("value") && lacks("values") &&
			(field == "value" || field == "text" && action["value"] == nil || field == "values" && action["value"] == nil && action["text"] == nil)
	case "wait", "expect":
		// Beside another condition, an empty value is padding if other fields are padded too.
		padded := action["text"] == "" || action["url"] == "" || action["state"] == "" || action["ref"] == "" || action["selector"] == ""
		return field == "value" && (!lacks("ref") || !lacks("selector")) && (!padded || lacks("text") && lacks("state"))
	case "dialog":
		return field == "accept" || field == "text"
	case "follow":
		return field == "tab"
	}
	return false
}
