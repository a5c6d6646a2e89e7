// Package desktop makes the calls into Windows, macOS and Linux for which Ebitengine has nothing:
// the clipboard, keeping the screen on, and showing a message or a folder without a window.
package desktop

import (
	"os/exec"
	"runtime"
)

// OpenFolder shows a folder, which must be an absolute path, in the system's file manager.
func OpenFolder(folder string) error {
	switch runtime.GOOS {
	case "windows":
		return launch("explorer", folder)
	case "darwin":
		return launch("open", folder)
	}
	return launch("xdg-open", folder)
}

// launch starts a program, which may outlive the game.
func launch(program string, args ...string) error {
	command := exec.Command(program, args...)
	if err := command.Start(); err != nil {
		return err
	}
	go func() { _ = command.Wait() }() // its status says nothing: Explorer's is 1 when all went well
	return nil
}
