package compat_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// layers lists the folders from the bottom up. A package may import its own folder and the layers below it.
var layers = [][]string{
	{"internal/base"},
	{"pixels"},
	{"artist", "tap/chart"},
	{"internal/browser"},
	{"page"},
	{"tap"},
	{"gl"},
	{"internal/locate"},
	{"executor"},
	{"easel"},
	{"internal/builtin"},
	{"internal/session"},
	{"."},
	{"internal/server"},
	{"cmd"},
	{"internal/testkit"},
	{"bench", "demos"},
}

// place returns the innermost listed folder that holds a package, and its layer.
func place(importPath string) (folder string, layer int, ok bool) {
	path := strings.TrimPrefix(strings.TrimPrefix(importPath, module), "/")
	for i, folders := range layers {
		for _, f := range folders {
			if (f == "." && path == "" || strings.HasPrefix(path+"/", f+"/")) && len(f) > len(folder) {
				folder, layer, ok = f, i, true
			}
		}
	}
	return folder, layer, ok
}

func TestImportsRunOneWay(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports}, module+"/...")
	if err != nil || !slices.ContainsFunc(all, func(p *packages.Package) bool { return p.PkgPath == module }) {
		t.Fatalf("cannot list the packages: %v", err)
	}
	for _, p := range all {
		from, above, ok := place(p.PkgPath)
		if !ok {
			t.Errorf("%s is in no layer", p.PkgPath)
			continue
		}
		for path := range p.Imports {
			if to, below, _ := place(path); strings.HasPrefix(path, module) && to != from && below >= above {
				t.Errorf("%s imports %s, which is not below it", p.PkgPath, path)
			}
		}
	}
}
