// Package testkit holds the few helpers that tests in every folder share.
package testkit

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// Patience is how long anything may take on the real clock. It is generous, for a busy machine.
const Patience = 60 * time.Second

// Eventually waits until a condition holds, and fails the test if it never does.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

// Must returns the result of a step that only prepares a test, and panics if that failed.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Write writes a file, with any folders that it needs, and returns its path.
func Write[Content string | []byte](t testing.TB, path string, content Content) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// TempFile writes a file in a new folder, and returns its path.
func TempFile[Content string | []byte](t testing.TB, name string, content Content) string {
	t.Helper()
	return Write(t, filepath.Join(t.TempDir(), name), content)
}

// Symlink is [os.Symlink], but also fails under Wine, which reports success and makes nothing.
func Symlink(target, link string) error {
	if err := os.Symlink(target, link); err != nil {
		return err
	}
	_, err := os.Lstat(link)
	return err
}

// NeedGo skips a test under Wine, where there is no go command.
func NeedGo(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
}

// NeedInterfaces skips a test under Wine, where Go cannot list the network interfaces. ICE and TURN need that list.
func NeedInterfaces(t testing.TB) {
	t.Helper()
	if _, err := net.Interfaces(); err != nil && runtime.GOOS == "windows" {
		t.Skip("this system lists no network interfaces:", err)
	}
}
