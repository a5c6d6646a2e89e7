package remote

import (
	"strings"

	"berm/ui/hud"
	"berm/ui/theme"
)

// MaxTyped is how many characters a line that is typed into the chat or the console can have.
const MaxTyped = 500

// MaxLines is how many messages the chat keeps, and the console too.
const MaxLines = 1000

// Log is the latest lines, oldest first.
type Log struct{ Lines []hud.Line }

func (l *Log) add(line hud.Line) {
	if len(l.Lines) == MaxLines {
		l.Lines = l.Lines[1:]
	}
	l.Lines = append(l.Lines, line)
}

func line(text string, colour theme.Colour) hud.Line {
	return hud.Line{Text: strings.TrimRight(text, "\n"), Colour: colour}
}
