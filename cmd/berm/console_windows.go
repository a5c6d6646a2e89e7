package main

import (
	"math"
	"os"

	"golang.org/x/sys/windows"
)

// attachConsole connects the streams that are not redirected to the terminal
// that started the game, if one did. A release is linked as a windowed program,
// to which Windows gives no console.
func attachConsole() {
	unconnected := map[**os.File]string{}
	for stream, device := range map[**os.File]string{&os.Stdin: "CONIN$", &os.Stdout: "CONOUT$", &os.Stderr: "CONOUT$"} {
		if _, err := (*stream).Stat(); err != nil {
			unconnected[stream] = device
		}
	}
	const parentProcess = math.MaxUint32
	if attached, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("AttachConsole").Call(parentProcess); attached == 0 {
		return
	}
	for stream, device := range unconnected {
		if console, err := os.OpenFile(device, os.O_RDWR, 0); err == nil {
			*stream = console
		}
	}
}

// startedByDesktop needs no guess here: such a program has no standard error, and printing fails.
func startedByDesktop() bool { return false }
