// Package layout_test holds the project to its layout. It needs nothing but the
// source, so unlike its neighbours it runs with the unit tests.
package layout_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const (
	engine  = "github.com/hajimehoshi/ebiten"
	testkit = "berm/e2e/testkit"
)

// mayImport says which other top-level folders each one may import.
func mayImport() map[string][]string {
	return map[string][]string{
		"cmd":     {"client", "netcode", "game", "assets", "config"},
		"client":  {"ui", "netcode", "game", "assets", "config"},
		"ui":      {},
		"netcode": {"game", "assets", "config"},
		"assets":  {"game"},
		"game":    {},
		"config":  {},
		"e2e":     {"client", "ui", "netcode", "game", "assets", "config"},
	}
}

type source struct {
	name    string // from the module's root
	imports []string
	syntax  *ast.File
}

func (s source) top() string { return strings.Split(s.name, "/")[0] }

// sources parses the project's code for every platform, tests apart.
func sources(t *testing.T) []source {
	t.Helper()
	root := os.DirFS("../..")
	var all []source
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		s := source{name: name}
		if s.syntax, err = parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution); err != nil {
			return err
		}
		for _, spec := range s.syntax.Imports {
			s.imports = append(s.imports, strings.Trim(spec.Path.Value, `"`))
		}
		all = append(all, s)
		return nil
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("found %d files: %v", len(all), err)
	}
	return all
}

func TestImportsRunOneWay(t *testing.T) {
	for _, s := range sources(t) {
		allowed, known := mayImport()[s.top()]
		if !known {
			t.Errorf("%s: this folder should hold no code", s.name)
		}
		for _, imported := range s.imports {
			if imported == testkit && strings.HasSuffix(s.syntax.Name.Name, "test") {
				continue // a package of helpers for tests
			}
			inner, ours := strings.CutPrefix(imported, "berm/")
			if top := strings.Split(inner, "/")[0]; ours && top != s.top() && !slices.Contains(allowed, top) {
				t.Errorf("%s must not import %s", s.name, imported)
			}
		}
	}
}

func TestGameHasNoGraphicsNetworkOrWallClock(t *testing.T) {
	for _, s := range sources(t) {
		if s.top() != "game" {
			continue
		}
		for _, imported := range s.imports {
			if strings.HasPrefix(imported, engine) || strings.Split(imported, "/")[0] == "net" {
				t.Errorf("%s must not import %s", s.name, imported)
			}
		}
		for node := range ast.Preorder(s.syntax) {
			if call, ok := node.(*ast.SelectorExpr); ok && slices.Contains([]string{"Now", "Since", "Sleep", "After"}, call.Sel.Name) {
				if from, ok := call.X.(*ast.Ident); ok && from.Name == "time" {
					t.Errorf("%s must not call time.%s", s.name, call.Sel.Name)
				}
			}
		}
	}
}

func TestServerDoesNotLinkEbitengine(t *testing.T) {
	imports := map[string][]string{}
	for _, s := range sources(t) {
		pkg := "berm/" + path.Dir(s.name)
		imports[pkg] = append(imports[pkg], s.imports...)
	}
	linked := []string{"berm/cmd/berm-server"}
	for i := 0; i < len(linked); i++ {
		for _, imported := range imports[linked[i]] {
			if strings.HasPrefix(imported, engine) {
				t.Errorf("berm-server links %s through %s", imported, linked[i])
			}
			if !slices.Contains(linked, imported) {
				linked = append(linked, imported)
			}
		}
	}
	if !slices.Contains(linked, "berm/netcode/server") {
		t.Errorf("berm-server links only %v", linked)
	}
}
