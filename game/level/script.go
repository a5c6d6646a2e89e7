package level

import (
	"fmt"
	"io/fs"

	"berm/game/xmldoc"
)

// MaxScriptFiles is how many files a level's script may ask for.
const MaxScriptFiles = 16

// Script is a level's Lua code.
type Script struct {
	// Files run before Text, in order. Their code is missing until [Level.LoadScriptFiles].
	Files []Chunk
	Text  string
}

// Chunk is a file of Lua code.
type Chunk struct{ Path, Code string }

func parseScript(e *xmldoc.Element) Script {
	script := Script{Text: e.Text()}
	for library := range e.Children("require_library") {
		script.Files = append(script.Files, Chunk{Path: "LevelsLibraries/" + library.Attr("name")})
	}
	if source := e.Attr("source"); source != "" {
		script.Files = append(script.Files, Chunk{Path: "Levels/" + source})
	}
	return script
}

// LoadScriptFiles fetches the files that the script asks for. It never passes
// read a path that could leave a folder.
func (l *Level) LoadScriptFiles(read func(path string) ([]byte, error)) error {
	total := 0
	for i, file := range l.Script.Files {
		if !fs.ValidPath(file.Path) {
			return fmt.Errorf("the script file %.80q is outside the folder of levels", file.Path)
		}
		code, err := read(file.Path)
		if err != nil {
			return fmt.Errorf("the script file %.80q: %w", file.Path, err)
		}
		total += len(code)
		if total > MaxBytes {
			return fmt.Errorf("the script files are larger than %d MiB together", MaxBytes>>20)
		}
		l.Script.Files[i].Code = string(code)
	}
	return nil
}
