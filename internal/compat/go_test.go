package compat_test

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/underpaint/underpaint/internal/compat"
)

const module = "github.com/underpaint/underpaint"

var public = []string{"", "/artist", "/easel", "/executor", "/gl", "/page", "/pixels", "/tap", "/tap/chart"}

var load = sync.OnceValues(func() ([]*packages.Package, error) {
	patterns := []string{module + "/cmd/underpaint"}
	for _, path := range public {
		patterns = append(patterns, module+path)
	}
	mode := packages.NeedName | packages.NeedImports | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedSyntax
	return packages.Load(&packages.Config{Mode: mode}, patterns...)
})

func loaded(t *testing.T) []*packages.Package {
	t.Helper()
	list, err := load()
	if err != nil || packages.PrintErrors(list) > 0 {
		t.Fatalf("cannot load the packages: %v", err)
	}
	return list
}

// typeName leaves out the names of parameters, which may change.
func typeName(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		bare := func(tuple *types.Tuple) *types.Tuple {
			var unnamed []*types.Var
			for v := range tuple.Variables() {
				unnamed = append(unnamed, types.NewParam(0, nil, "", v.Type()))
			}
			return types.NewTuple(unnamed...)
		}
		t = types.NewSignatureType(nil, nil, nil, bare(signature.Params()), bare(signature.Results()), signature.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func members(name string, t types.Type) (facts []string) {
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() {
				facts = append(facts, fmt.Sprintf("field %s.%s %s", name, field.Name(), typeName(field.Type())))
			}
		}
	}
	if !types.IsInterface(t) {
		t = types.NewPointer(t)
	}
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() {
			facts = append(facts, fmt.Sprintf("method %s.%s %s", name, method.Obj().Name(), typeName(method.Type())))
		}
	}
	return facts
}

func TestGoAPIIsKept(t *testing.T) {
	var facts []string
	for _, p := range loaded(t) {
		for _, short := range p.Types.Scope().Names() {
			object, name := p.Types.Scope().Lookup(short), p.Name+"."+short
			if !object.Exported() || p.Name == "main" {
				continue
			}
			if _, isType := object.(*types.TypeName); isType {
				facts = append(append(facts, "type "+name), members(name, object.Type())...)
			} else {
				facts = append(facts, "value "+name+" "+typeName(object.Type()))
			}
		}
	}
	compat.Check(t, "go.txt", facts)
}

// jsonFields lists the paths and kinds of the fields that a type has in JSON.
func jsonFields(path string, t types.Type, outer []types.Type) (facts []string) {
	if slices.Contains(outer, t) {
		return nil
	}
	if own, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON"); own != nil {
		return []string{path + " " + typeName(t)}
	}
	outer = append(outer, t)
	switch shape := t.Underlying().(type) {
	case *types.Pointer:
		return jsonFields(path, shape.Elem(), outer)
	case *types.Slice:
		return jsonFields(path+"[]", shape.Elem(), outer)
	case *types.Struct:
		for i := range shape.NumFields() {
			field := shape.Field(i)
			name, _, _ := strings.Cut(reflect.StructTag(shape.Tag(i)).Get("json"), ",")
			switch {
			case name == "" && field.Embedded():
				facts = append(facts, jsonFields(path, field.Type(), outer)...)
			case name == "" && field.Exported():
				facts = append(facts, jsonFields(path+"."+field.Name(), field.Type(), outer)...)
			case name != "-" && field.Exported():
				facts = append(facts, jsonFields(path+"."+name, field.Type(), outer)...)
			}
		}
		return facts
	}
	return []string{path + " " + typeName(t.Underlying())}
}

// TestJSONFieldsAreKept records the actions, and whatever each file of the command line prints through app.result.
func TestJSONFieldsAreKept(t *testing.T) {
	var facts []string
	for _, p := range loaded(t) {
		if p.Name == "executor" {
			facts = append(facts, jsonFields("action ", p.Types.Scope().Lookup("Action").Type(), nil)...)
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
					facts = append(facts, jsonFields(source, p.TypesInfo.TypeOf(call.Args[0]), nil)...)
					continue
				}
				for _, element := range literal.Elts {
					entry := element.(*ast.KeyValueExpr)
					facts = append(facts, jsonFields(source+"."+strings.Trim(types.ExprString(entry.Key), `"`), p.TypesInfo.TypeOf(entry.Value), nil)...)
				}
			}
		}
	}
	compat.Check(t, "json.txt", facts)
}

func TestImportsRunOneWay(t *testing.T) {
	layers := map[string]int{"/pixels": 0, "/artist": 1, "/tap/chart": 1, "/internal/browser": 2, "/page": 3, "/tap": 4, "/gl": 4, "/executor": 5, "/easel": 6, "": 7, "/cmd/underpaint": 8}
	for _, p := range loaded(t) {
		for path := range p.Imports {
			below, ours := layers[strings.TrimPrefix(path, module)]
			if ours && below >= layers[strings.TrimPrefix(p.PkgPath, module)] {
				t.Errorf("%s imports %s", p.PkgPath, path)
			}
		}
	}
}
