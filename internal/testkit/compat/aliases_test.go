package compat_test

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/printer"
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/underpaint/underpaint/internal/base/atomicfile"
)

// TestAliasCommentsAreKept holds the comment of each alias of an internal type to that type's
// declaration, since godoc shows nothing of a type behind an alias. With UNDERPAINT_RECORD=1 it rewrites them.
func TestAliasCommentsAreKept(t *testing.T) {
	internal, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedSyntax | packages.NeedFiles}, module+"/internal/...")
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range loaded(t) {
		for _, file := range p.Syntax {
			positions := p.Fset.File(file.Pos())
			old, err := os.ReadFile(positions.Name())
			if err != nil {
				t.Fatal(err)
			}
			text := slices.Clone(old)
			for _, declaration := range slices.Backward(file.Decls) {
				for _, spec := range typeSpecs(declaration) {
					target, isNamed := types.Unalias(p.TypesInfo.TypeOf(spec.Name)).(*types.Named)
					if !isNamed || !spec.Assign.IsValid() || !spec.Name.IsExported() {
						continue
					}
					home := slices.IndexFunc(internal, func(p *packages.Package) bool { return p.PkgPath == target.Obj().Pkg().Path() })
					group := declaration.(*ast.GenDecl)
					if home < 0 {
						continue
					} else if group.Lparen.IsValid() {
						t.Fatalf("declare the alias %s on its own, so that godoc shows its comment", spec.Name)
					}
					start := group.Pos()
					if group.Doc != nil {
						start = group.Doc.Pos()
					}
					comment := describe(internal[home], target.Obj().Name(), spec.Name.Name)
					text = slices.Replace(text, positions.Offset(start), positions.Offset(group.Pos()), []byte(comment)...)
				}
			}
			if text, err = format.Source(text); err != nil {
				t.Fatal(err)
			}
			switch {
			case bytes.Equal(text, old):
			case os.Getenv("UNDERPAINT_RECORD") != "1":
				t.Errorf("%s is out of date or not formatted (run make api)", positions.Name())
			case atomicfile.WriteBytes(positions.Name(), text) != nil:
				t.Errorf("cannot write %s", positions.Name())
			}
		}
	}
}

func typeSpecs(declaration ast.Decl) (specs []*ast.TypeSpec) {
	if group, ok := declaration.(*ast.GenDecl); ok {
		for _, spec := range group.Specs {
			if spec, ok := spec.(*ast.TypeSpec); ok {
				specs = append(specs, spec)
			}
		}
	}
	return specs
}

// describe returns a comment with a type's own comment, its exported fields and its exported methods, under another name.
func describe(p *packages.Package, name, alias string) string {
	var prose string
	var shape, methods strings.Builder
	for _, file := range p.Syntax {
		ast.FileExports(file)
		for _, declaration := range file.Decls {
			for _, spec := range typeSpecs(declaration) {
				if spec.Name.Name == name {
					prose = strings.Replace(declaration.(*ast.GenDecl).Doc.Text()+spec.Doc.Text(), name, alias, 1)
					_ = (&printer.Config{Mode: printer.UseSpaces | printer.TabIndent, Tabwidth: 8}).Fprint(&shape, p.Fset, spec.Type)
				}
			}
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil && strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*") == name {
				methods.WriteString("\n" + f.Name.Name + strings.TrimPrefix(types.ExprString(f.Type), "func"))
			}
		}
	}
	indent := func(code string) string { return strings.ReplaceAll(code, "\n", "\n\t") }
	text := prose + indent("\n"+shape.String())
	if methods.Len() > 0 {
		text += "\n\nIts methods:\n" + indent(methods.String())
	}
	return "// " + strings.ReplaceAll(text, "\n", "\n// ") + "\n"
}
