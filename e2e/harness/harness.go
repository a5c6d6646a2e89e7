//go:build e2e && linux

// Package harness runs real programs for the end-to-end tests: Berm's binaries,
// stock X-Moto and X servers, in network namespaces that reach nothing outside.
// Whatever a test starts ends with that test.
package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// Require skips the test if a program is missing, or fails it if CI is set.
func Require(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Missing(t, program)
		}
	}
}

// Missing skips the test for want of something, or fails it if CI is set.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("this test needs %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Root returns the repository's folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// Binary returns the path of a program that `make build` put in bin/.
func Binary(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(), "bin", name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("run `make build` first: %v", err)
	}
	return path
}

func tool(name string) string { return filepath.Join(Root(), "e2e", "harness", "tools", name) }
