package browser

import "encoding/json"

// ExecutionContext is one JavaScript world of one document.
type ExecutionContext struct {
	ID     int    `json:"id"`
	Unique string `json:"uniqueId"`
	Name   string `json:"name"`
	Owner  struct {
		Frame string `json:"frameId"`
		Main  bool   `json:"isDefault"`
	} `json:"auxData"`
}

// Evaluation is the answer to Runtime.evaluate or Runtime.callFunctionOn.
type Evaluation struct {
	Result struct {
		Value  json.RawMessage `json:"value"`
		Object string          `json:"objectId"`
	} `json:"result"`
	Thrown *struct {
		Exception struct {
			Description string `json:"description"`
		} `json:"exception"`
	} `json:"exceptionDetails"`
}
