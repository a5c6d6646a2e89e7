package servers

import (
	"berm/ui/screen"
)

// Games returns the rows that the screen shows now.
func (l *List) Games() []screen.Game { return l.games(l.found()) }
