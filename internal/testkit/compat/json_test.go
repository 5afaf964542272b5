package compat_test

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/underpaint/underpaint/internal/testkit/compat"
)

// jsonFields lists the paths and kinds of the fields that a type has in JSON.
func jsonFields(spell func(types.Type) string, path string, t types.Type, outer []types.Type) (facts []string) {
	if slices.Contains(outer, t) {
		return nil
	}
	if own, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON"); own != nil {
		return []string{path + " " + spell(t)}
	}
	outer = append(outer, t)
	switch shape := t.Underlying().(type) {
	case *types.Pointer:
		return jsonFields(spell, path, shape.Elem(), outer)
	case *types.Slice:
		return jsonFields(spell, path+"[]", shape.Elem(), outer)
	case *types.Struct:
		for i := range shape.NumFields() {
			field := shape.Field(i)
			name, _, _ := strings.Cut(reflect.StructTag(shape.Tag(i)).Get("json"), ",")
			switch {
			case name == "" && field.Embedded():
				facts = append(facts, jsonFields(spell, path, field.Type(), outer)...)
			case name == "" && field.Exported():
				facts = append(facts, jsonFields(spell, path+"."+field.Name(), field.Type(), outer)...)
			case name != "-" && field.Exported():
				facts = append(facts, jsonFields(spell, path+"."+name, field.Type(), outer)...)
			}
		}
		return facts
	}
	return []string{path + " " + spell(t.Underlying())}
}

// TestJSONFieldsAreKept records the actions, and whatever each file of the command line prints through app.result.
func TestJSONFieldsAreKept(t *testing.T) {
	var facts []string
	spell := newRecorder(loaded(t)).spell
	for _, p := range loaded(t) {
		if p.Name == "executor" {
			facts = append(facts, jsonFields(spell, "action ", p.Types.Scope().Lookup("Action").Type(), nil)...)
		}
		for _, file := range p.Syntax {
			source := p.Fset.File(file.Pos()).Name()
			source = strings.TrimSuffix(source[strings.LastIndexAny(source, `/\`)+1:], ".go") + " "
			for node := range ast.Preorder(file) {
				call, isCall := node.(*ast.CallExpr)
				if p.Name != "main" || !isCall || types.ExprString(call.Fun) != "a.result" {
					continue
				}
				literal, isLiteral := call.Args[0].(*ast.CompositeLit)
				if _, isMap := p.TypesInfo.TypeOf(call.Args[0]).(*types.Map); !isLiteral || !isMap {
					facts = append(facts, jsonFields(spell, source, p.TypesInfo.TypeOf(call.Args[0]), nil)...)
					continue
				}
				for _, element := range literal.Elts {
					entry := element.(*ast.KeyValueExpr)
					facts = append(facts, jsonFields(spell, source+"."+strings.Trim(types.ExprString(entry.Key), `"`), p.TypesInfo.TypeOf(entry.Value), nil)...)
				}
			}
		}
	}
	compat.Check(t, "json.txt", facts)
}
