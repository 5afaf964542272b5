package page

import (
	"context"
	"encoding/json"
	"fmt"
)

// CallWithInstances calls a main-world method with an array of every live instance of a global
// constructor, and that constructor's name. It collects garbage and walks the heap, so it is slow.
//
// Deprecated: internal plumbing. Use the methods of underpaint.Session.
func (f *Frame) CallWithInstances(ctx context.Context, constructor, method string, out any) error {
	const group = "underpaint-heap"
	defer f.page.conn.Send(f.session, "Runtime.releaseObjectGroup", params{"objectGroup": group})
	name, err := json.Marshal(constructor)
	if err != nil {
		return err
	}
	var prototype, answer evaluation
	if err := f.command(ctx, "Runtime.evaluate", params{
		"expression": fmt.Sprintf("globalThis[%s].prototype", name), "uniqueContextId": f.contexts[Main].Unique, "objectGroup": group,
	}, &prototype); err != nil {
		return err
	}
	if err := prototype.decode(method, nil); err != nil {
		return err
	}
	var found struct {
		Objects struct {
			ID string `json:"objectId"`
		} `json:"objects"`
	}
	query := params{"prototypeObjectId": prototype.Result.Object, "objectGroup": group}
	if err := f.command(ctx, "Runtime.queryObjects", query, &found); err != nil {
		return err
	}
	if err := f.command(ctx, "Runtime.callFunctionOn", params{
		"objectId": found.Objects.ID, "functionDeclaration": embedded("with-instances"),
		"arguments": []params{{"value": method}, {"value": constructor}}, "returnByValue": true,
	}, &answer); err != nil {
		return err
	}
	return answer.decode(method, out)
}
