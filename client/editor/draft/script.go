package draft

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"berm/config"
	"berm/game/level"
)

// ScriptFile is a level's script in a file of its own, for a text editor. Nothing of the level is in its path.
type ScriptFile struct{ Path string }

// NewScriptFile returns a file in a folder, which is not there until it is written.
func NewScriptFile(folder string) (ScriptFile, error) {
	path, err := filepath.Abs(filepath.Join(folder, "script-"+rand.Text()[:8]+".lua")) // so that it cannot be taken for an option
	return ScriptFile{path}, err
}

// Write puts code in the file.
func (f ScriptFile) Write(code string) error { return config.WriteFile(f.Path, []byte(code)) }

// Read returns the code in the file.
func (f ScriptFile) Read() (string, error) {
	data, err := level.ReadFile(os.DirFS(filepath.Dir(f.Path)), filepath.Base(f.Path))
	if err != nil {
		return "", err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return string(data), err
}

// Edit opens the file in the editor that VISUAL or EDITOR names or, if that fails, in the system's. No shell
// is asked. It returns when the program that it started has ended, or when ctx does, which leaves that running.
func (f ScriptFile) Edit(ctx context.Context) error {
	if chosen := chosenEditor(); len(chosen) > 0 && f.run(ctx, chosen) == nil {
		return nil
	}
	// What Windows and macOS have for a .lua file may be a program that runs it, and the script may be a stranger's.
	switch runtime.GOOS {
	case "windows":
		return f.run(ctx, []string{"notepad.exe"})
	case "darwin":
		return f.run(ctx, []string{"open", "-t"})
	}
	return f.run(ctx, []string{"xdg-open"})
}

// chosenEditor returns the user's editor, and any options that go with it.
func chosenEditor() []string {
	command := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	if _, err := exec.LookPath(command); err == nil { // its path may have spaces
		return []string{command}
	}
	return strings.Fields(command)
}

func (f ScriptFile) run(ctx context.Context, words []string) error {
	// The editor may hold other work of the user's, so it is not ended with the game.
	command := exec.CommandContext(context.WithoutCancel(ctx), words[0], append(words[1:], f.Path)...)
	command.Stdin, command.Stdout, command.Stderr = os.Stdin, os.Stdout, os.Stderr // for an editor that runs in the terminal
	ended := make(chan error, 1)
	go func() { ended <- command.Run() }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
		return nil
	}
}
