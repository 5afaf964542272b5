package compat_test

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// recorder writes down what a program can rely on, in words that no internal rename changes.
type recorder struct {
	packages []*types.Package
	current  *types.Package
	// unnamed holds the internal types that a program can reach but not name.
	unnamed []*types.Named
	facts   []string
}

func newRecorder(list []*packages.Package) *recorder {
	r := &recorder{}
	for _, p := range list {
		if p.Name != "main" {
			r.packages = append(r.packages, p.Types)
		}
	}
	slices.SortFunc(r.packages, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return r
}

func (r *recorder) add(format string, args ...any) {
	r.facts = append(r.facts, fmt.Sprintf(format, args...))
}

func (r *recorder) record() []string {
	for _, r.current = range r.packages {
		for _, name := range r.current.Scope().Names() {
			if object := r.current.Scope().Lookup(name); object.Exported() {
				r.object(r.current.Name()+"."+name, object)
			}
		}
	}
	// Listing one type's members can reach further types.
	for i := 0; i < len(r.unnamed); i++ { //nolint:intrange // the list grows
		r.members("internal", r.unnamed[i])
	}
	return r.facts
}

func (r *recorder) object(name string, object types.Object) {
	t := object.Type()
	switch object := object.(type) {
	case *types.Const:
		if !strings.HasSuffix(name, "Version") {
			r.add("const %s %s = %s", name, r.spell(t), object.Val().ExactString())
			return
		}
		// A file format's version may go up.
		latest, _ := constant.Int64Val(object.Val())
		for version := range latest {
			r.add("const %s %s >= %d", name, r.spell(t), version+1)
		}
	case *types.TypeName:
		if _, isStruct := t.Underlying().(*types.Struct); !isStruct {
			r.add("type %s %s", name, r.spell(t.Underlying()))
		} else if r.add("type %s struct", name); types.Comparable(t) {
			r.add("comparable %s", name)
		}
		r.members(name, t)
	case *types.Var:
		r.add("var %s %s", name, r.spell(t))
	default:
		r.add("func %s %s", name, r.spell(t))
	}
}

func (r *recorder) members(name string, t types.Type) {
	if structure, ok := t.Underlying().(*types.Struct); ok {
		for field := range structure.Fields() {
			if field.Exported() {
				r.add("field %s.%s %s", name, field.Name(), r.spell(field.Type()))
			}
		}
	}
	for receiver, t := range map[string]types.Type{name: t, "*" + name: types.NewPointer(t)} {
		for method := range types.NewMethodSet(t).Methods() {
			if method.Obj().Exported() {
				r.add("method %s.%s %s", receiver, method.Obj().Name(), r.spell(method.Type()))
			}
		}
	}
}

// spell writes a type as a program would, without the names of parameters.
func (r *recorder) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return r.name(t)
	case *types.Pointer:
		return "*" + r.spell(t.Elem())
	case *types.Slice:
		return "[]" + r.spell(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), r.spell(t.Elem()))
	case *types.Map:
		return fmt.Sprintf("map[%s]%s", r.spell(t.Key()), r.spell(t.Elem()))
	case *types.Chan:
		return []string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + r.spell(t.Elem())
	case *types.Signature:
		params, results := r.list(slices.Collect(t.Params().Variables())), r.list(slices.Collect(t.Results().Variables()))
		if t.Variadic() {
			params += "..."
		}
		return strings.TrimSuffix(fmt.Sprintf("func(%s) (%s)", params, results), " ()")
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
		// All the methods stand in one line, since one more breaks whoever implements the interface.
		var methods []string
		for method := range t.Methods() {
			methods = append(methods, method.Name()+strings.TrimPrefix(r.spell(method.Type()), "func"))
		}
		return "interface{" + strings.Join(methods, "; ") + "}"
	default:
		return types.TypeString(t, (*types.Package).Name)
	}
}

func (r *recorder) list(variables []*types.Var) string {
	var spelt []string
	for _, v := range variables {
		spelt = append(spelt, r.spell(v.Type()))
	}
	return strings.Join(spelt, ", ")
}

// name gives a type the name that a program knows it by: its own, or a public alias, for choice in the package at hand.
func (r *recorder) name(t *types.Named) string {
	home := t.Obj().Pkg()
	if home == nil || t.Obj().Exported() && !strings.Contains(home.Path(), "/internal/") {
		name := t.Obj().Name()
		if home != nil {
			name = home.Name() + "." + name
		}
		for argument := range t.TypeArgs().Types() {
			name += "[" + r.spell(argument) + "]"
		}
		return name
	}
	for _, p := range append([]*types.Package{r.current}, r.packages...) {
		if p == nil {
			continue
		}
		for _, name := range p.Scope().Names() {
			if alias, ok := p.Scope().Lookup(name).(*types.TypeName); ok && alias.Exported() && types.Identical(alias.Type(), t) {
				return p.Name() + "." + name
			}
		}
	}
	if !slices.Contains(r.unnamed, t) {
		r.unnamed = append(r.unnamed, t)
	}
	return "internal"
}
