package desktop

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"testing/synctest"
)

// standIn puts a shell script in the place of a program.
func standIn(t *testing.T, program, script string) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("Windows runs no shell scripts")
	}
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, program), []byte("#!/bin/sh\n"+script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestOnlyAnEmptyClipboardIsNoError(t *testing.T) {
	for cause, want := range map[error]error{syscall.Errno(0): nil, syscall.Errno(5): syscall.Errno(5)} {
		if text, err := paste(func() (string, error) { return "", cause }); text != "" || !errors.Is(err, want) {
			t.Errorf("%q gives %q and %v", cause, text, err)
		}
	}
	for script, empty := range map[string]bool{"exit 1": true, "exit 127": false} {
		standIn(t, "pbpaste", script)
		if _, err := pbpaste(); meansEmpty(err) != empty {
			t.Errorf("%s: taken for an empty clipboard: %t", script, !empty)
		}
	}
}

func TestAHungClipboardDoesNotHangTheGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := paste(func() (string, error) {
			<-t.Context().Done()
			return "late", nil
		})
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("got %v", err)
		}
	})
}

func TestThePasteboardGetsUTF8WhateverTheLocale(t *testing.T) {
	t.Setenv("LANG", "")
	t.Setenv("LC_ALL", "C")
	t.Setenv("BOARD", filepath.Join(t.TempDir(), "board"))
	const onlyUTF8 = `case "$LANG $LC_ALL" in *.UTF-8\ *.UTF-8) ;; *) exit 2;; esac; `
	standIn(t, "pbcopy", onlyUTF8+`cat >"$BOARD"`)
	standIn(t, "pbpaste", onlyUTF8+`cat "$BOARD"`)
	const text = "Zoë 日本"
	if err := pbcopy(text); err != nil {
		t.Fatal(err)
	}
	if got, err := pbpaste(); got != text || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}
