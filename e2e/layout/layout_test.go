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
		"cmd":     {"client", "ui", "netcode", "game", "assets", "config"},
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
	files   *token.FileSet
}

func (s source) top() string { return strings.Split(s.name, "/")[0] }

func (s source) isTest() bool { return strings.HasSuffix(s.name, "_test.go") }

const moduleRoot = "../.."

// sources parses the project's code for every platform, tests apart.
func sources(t *testing.T) []source {
	t.Helper()
	return slices.DeleteFunc(sourcesAndTests(t), source.isTest)
}

func sourcesAndTests(t *testing.T) []source {
	t.Helper()
	root := os.DirFS(moduleRoot)
	var all []source
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" {
			return err
		}
		text, err := fs.ReadFile(root, name)
		if err != nil {
			return err
		}
		s := source{name: name, files: token.NewFileSet()}
		s.syntax, err = parser.ParseFile(s.files, name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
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

func TestServerAndRecordsDoNotLinkEbitengine(t *testing.T) {
	imports := map[string][]string{}
	for _, s := range sources(t) {
		pkg := "berm/" + path.Dir(s.name)
		imports[pkg] = append(imports[pkg], s.imports...)
	}
	// Each comes with a package that it does link, which shows that the search has worked.
	for root, needed := range map[string]string{"berm/cmd/berm-server": "berm/netcode/server", "berm/client/records": "berm/game/replay"} {
		linked := []string{root}
		for i := 0; i < len(linked); i++ {
			for _, imported := range imports[linked[i]] {
				if strings.HasPrefix(imported, engine) {
					t.Errorf("%s links %s through %s", root, imported, linked[i])
				}
				if !slices.Contains(linked, imported) {
					linked = append(linked, imported)
				}
			}
		}
		if !slices.Contains(linked, needed) {
			t.Errorf("%s links only %v", root, linked)
		}
	}
}

func TestFoldersAreFewEnoughToTakeIn(t *testing.T) {
	for top, most := range map[string]int{"netcode": 12, "client": 16} {
		entries, err := fs.ReadDir(os.DirFS(moduleRoot), top)
		if err != nil {
			t.Fatal(err)
		}
		folders := slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !entry.IsDir() })
		if len(folders) > most {
			t.Errorf("%s has %d folders and may have %d: put a new package under the one that it serves", top, len(folders), most)
		}
	}
}

func TestEveryPackageHasOneComment(t *testing.T) {
	// A package that has only tests is described in one of them.
	comments, hasCode := map[string][]string{}, map[string]bool{}
	all := sourcesAndTests(t)
	for _, s := range all {
		folder := path.Dir(s.name)
		hasCode[folder] = hasCode[folder] || !s.isTest()
	}
	for _, s := range all {
		if folder := path.Dir(s.name); s.syntax.Doc.Text() != "" && s.isTest() != hasCode[folder] {
			comments[folder] = append(comments[folder], s.name)
		}
	}
	for folder := range hasCode {
		if len(comments[folder]) != 1 {
			t.Errorf("%s needs one package comment, and has them in %v", folder, comments[folder])
		}
	}
}
