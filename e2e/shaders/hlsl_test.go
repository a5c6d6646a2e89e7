//go:build e2e && linux

// Package shaders_test compiles what Ebitengine makes of the game's shaders for DirectX, which no test here draws with.
package shaders_test

import (
	"encoding/json"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

const collector = "github.com/hajimehoshi/ebiten/v2/internal/shadercollector"

func TestEveryShaderCompilesAsHLSL(t *testing.T) {
	harness.Require(t, "glslangValidator")
	var files []string
	for _, folder := range foldersWithShaders(t) {
		found := shadersIn(t, folder)
		if len(found) == 0 {
			t.Errorf("%s compiles a shader that is neither a constant nor a .kage file, so it cannot be checked", folder)
		}
		files = append(files, found...)
	}
	manifest := testkit.TempFile(t, "manifest.json", testkit.Must(json.Marshal(map[string][]string{"ShaderFiles": files})))
	collect := harness.Local(t).Command("go", "run", collector, "-target", "hlsl", "-manifest", manifest)
	collect.Stderr = t.Output()
	var shaders []struct {
		KageFile string
		HLSL     struct{ Vertex, Pixel string }
	}
	if err := json.Unmarshal(testkit.Must(collect.Output()), &shaders); err != nil || len(shaders) != len(files) || len(files) == 0 {
		t.Fatalf("%d of %d shaders were translated: %v", len(shaders), len(files), err)
	}
	for _, shader := range shaders {
		t.Run(filepath.Base(shader.KageFile), func(t *testing.T) {
			compile(t, "vert", "VSMain", shader.HLSL.Vertex)
			compile(t, "frag", "PSMain", shader.HLSL.Pixel)
		})
	}
}

func compile(t *testing.T, stage, entry, hlsl string) {
	source := testkit.TempFile(t, "shader.hlsl", hlsl)
	output := harness.Local(t).Run("glslangValidator", "-D", "-V", "-S", stage, "-e", entry, "-o", source+".spv", source)
	if strings.Contains(output, "Entry point not found") { // only a warning, after which nothing is compiled
		t.Error(output)
	}
}

// foldersWithShaders returns the game's packages that compile a shader.
func foldersWithShaders(t *testing.T) (folders []string) {
	seen := map[string]bool{}
	err := filepath.WalkDir(harness.Root(), func(path string, _ fs.DirEntry, err error) error {
		if folder := filepath.Dir(path); err == nil && isCode(path) && !seen[folder] {
			seen[folder] = strings.Contains(string(testkit.Must(os.ReadFile(path))), "ebiten.NewShader(")
			if seen[folder] {
				folders = append(folders, folder)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return folders
}

func isCode(path string) bool {
	return filepath.Ext(path) == ".go" && !strings.HasSuffix(path, "_test.go")
}

// shadersIn returns a file for each shader of a package: its .kage files, and its constants that hold a whole shader.
func shadersIn(t *testing.T, folder string) []string {
	positions := token.NewFileSet()
	var syntax []*ast.File
	for _, path := range testkit.Must(filepath.Glob(filepath.Join(folder, "*"))) {
		if isCode(path) {
			syntax = append(syntax, testkit.Must(parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)))
		}
	}
	// Without an importer much of the package is in error, but its constant strings are still worked out.
	checked, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(folder, positions, syntax, nil)
	files := testkit.Must(filepath.Glob(filepath.Join(folder, "*.kage")))
	for _, name := range checked.Scope().Names() {
		if c, ok := checked.Scope().Lookup(name).(*types.Const); ok && c.Val().Kind() == constant.String {
			text := strings.TrimSpace(constant.StringVal(c.Val()))
			if strings.HasPrefix(text, "//kage:unit") && strings.Contains(text, "func Fragment(") && strings.HasSuffix(text, "}") {
				files = append(files, testkit.TempFile(t, checked.Name()+"."+name+".kage", text))
			}
		}
	}
	return files
}
