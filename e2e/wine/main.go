//go:build linux

// Wine runs a copy of a Go program for windows/amd64 under Wine 10, with UDP made to work. "go test -exec" can use it.
//
//	wine PROGRAM.exe ARGUMENT...
//
// run.sh, which is "make wine", runs the unit tests through it, and then the tests of the real programs in this folder.
package main

import (
	"bytes"
	"debug/pe"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// Go sets SIO_UDP_NETRESET on each UDP socket, which Wine lacks, and gives up when that fails.
// The copy sets SIO_UDP_CONNRESET a second time instead. Each is here as the instruction that loads it.
const (
	netReset  = "\xbb\x0f\x00\x00\x98"
	connReset = "\xbb\x0c\x00\x00\x98"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: wine PROGRAM.exe ARGUMENT...")
	}
	err := run(os.Args[1], os.Args[2:])
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		os.Exit(exit.ExitCode())
	} else if err != nil {
		log.Fatal(err)
	}
}

func run(program string, args []string) error {
	folder, err := os.MkdirTemp("", "berm-wine")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	patched, err := patchedCopy(program, folder)
	if err != nil {
		return err
	}
	wine := exec.Command("wine", append([]string{patched}, args...)...)
	wine.Stdin, wine.Stdout, wine.Stderr = os.Stdin, os.Stdout, os.Stderr
	return wine.Run()
}

// patchedCopy writes the copy into a folder, and returns its path. A program that uses no network has nothing to change.
func patchedCopy(program, folder string) (string, error) {
	data, err := os.ReadFile(program)
	if err != nil {
		return "", err
	}
	file, err := pe.NewFile(bytes.NewReader(data))
	if err != nil {
		return "", fmt.Errorf("%s: %w", program, err)
	}
	text := file.Section(".text") // the program's tables may hold the same bytes by chance
	code := data[text.Offset:][:text.Size]
	if n := bytes.Count(code, []byte(netReset)); n > 1 {
		return "", fmt.Errorf("%s has the bytes of SIO_UDP_NETRESET %d times, so it is unclear which to change", program, n)
	}
	if at := bytes.Index(code, []byte(netReset)); at >= 0 {
		copy(code[at:], connReset)
	}
	path := filepath.Join(folder, filepath.Base(program))
	return path, os.WriteFile(path, data, 0o700)
}
