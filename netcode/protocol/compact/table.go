package compact

import (
	"unicode/utf8"

	"berm/netcode/protocol/action"
)

// Limits of a packet's length, and of its fields.
const (
	small     = 64
	medium    = 512
	large     = 8192
	huge      = 64 << 10
	maxBundle = 1200
	maxName   = utf8.UTFMax * action.MaxName
)

// command is one row of the table: an action's limit and layout.
type command struct {
	kind  action.Kind
	limit int
	make  func() action.Action
	code  func(*coder, action.Action)
}

// commands is indexed by number, and never changes. To add an action, give it
// a Kind and define it in one of these lists.
var commands = index(xmotoCommands(), bermCommands(), raceCommands(), boardCommands())

// define makes the row of an action whose packets are at most limit bytes long.
func define[T any, A interface {
	*T
	action.Action
}](limit int, layout func(*coder, A)) command {
	return command{
		kind:  A(nil).Kind(),
		limit: limit,
		make:  func() action.Action { return A(new(T)) },
		code:  func(c *coder, a action.Action) { layout(c, a.(A)) },
	}
}

func index(lists ...[]command) (table [action.KindCall + 1]*command) {
	for _, commands := range lists {
		for i := range commands {
			table[commands[i].kind] = &commands[i]
		}
	}
	return table
}

func lookUp(number action.Kind) *command {
	if number < 0 {
		return nil
	}
	return commands[min(number, action.KindCall)]
}
