package desktop

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/atotto/clipboard"
)

// pasteTimeout is how long the program that owns the clipboard may take to hand its text over.
const pasteTimeout = 2 * time.Second

// Paste returns the text on the clipboard. One that is empty, or holds something else, gives "" and no error.
func Paste() (string, error) {
	if runtime.GOOS == "darwin" {
		return paste(pbpaste)
	}
	return paste(clipboard.ReadAll)
}

// Copy puts text on the clipboard.
func Copy(text string) error {
	if runtime.GOOS == "darwin" {
		return pbcopy(text)
	}
	return clipboard.WriteAll(text)
}

func paste(read func() (string, error)) (string, error) {
	type result struct {
		text string
		err  error
	}
	done := make(chan result, 1)
	go func() {
		text, err := read()
		done <- result{text, err}
	}()
	select {
	case got := <-done:
		if meansEmpty(got.err) {
			return "", nil
		}
		return got.text, got.err
	case <-time.After(pasteTimeout): // that program hangs, and the game must not hang with it
		return "", os.ErrDeadlineExceeded
	}
}

// meansEmpty recognises how a clipboard without text is reported. On Windows it is error 0,
// "The operation completed successfully". xclip and wl-paste exit with status 1.
func meansEmpty(err error) bool {
	exit, exited := errors.AsType[*exec.ExitError](err)
	return errors.Is(err, syscall.Errno(0)) || exited && exit.ExitCode() == 1
}

func pbpaste() (string, error) {
	text, err := inUTF8("pbpaste").Output()
	return string(text), err
}

func pbcopy(text string) error {
	command := inUTF8("pbcopy")
	command.Stdin = strings.NewReader(text)
	return command.Run()
}

// inUTF8 returns a command of macOS with a locale. A game that Finder starts has none, and text is then taken for Mac OS Roman.
func inUTF8(program string) *exec.Cmd {
	command := exec.Command(program)
	command.Env = append(os.Environ(), "LANG=en_US.UTF-8", "LC_ALL=en_US.UTF-8")
	return command
}
