//go:build unix

package main

import (
	"io/fs"
	"os"

	"golang.org/x/term"
)

// attachConsole has nothing to do here, where a program has its terminal from the start.
func attachConsole() {}

// startedByDesktop reports whether standard error leads where a launcher sends it: to the system's journal, or to /dev/null.
func startedByDesktop() bool {
	info, err := os.Stderr.Stat()
	return err == nil && info.Mode()&(fs.ModeSocket|fs.ModeCharDevice) != 0 && !term.IsTerminal(int(os.Stderr.Fd()))
}
