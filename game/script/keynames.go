package script

import (
	"fmt"
	"strconv"

	"berm/game/plain"
)

const (
	maxPlayers      = 4 // that a script can ask about
	maxKeyNameBytes = 64
)

// KeyNames is every answer of a [Keys], by the action as a script names it: "Drive", or
// "Drive 2" for the second player. A script can act on the answers, so a run keeps them.
type KeyNames map[string]string

// Names asks k about every action. It leaves out the answers that [KeyNames.Name] gives anyway.
func (k Keys) Names() KeyNames {
	names := KeyNames{}
	for player := range maxPlayers {
		for _, action := range [...]Action{Drive, Brake, PullBack, PushForward, ChangeDir} {
			if name := plain.Cut(k(action, player), maxKeyNameBytes); name != string(action) {
				names[actionText(action, player)] = name
			}
		}
	}
	return names
}

// Name is a [Keys]. A key that n does not name goes by its action.
func (n KeyNames) Name(action Action, player int) string {
	if name, ok := n[actionText(action, player)]; ok {
		return name
	}
	return string(action)
}

// Set names one key, unless [Keys.Names] could not have.
func (n KeyNames) Set(action, name string) error {
	if _, _, ok := parseAction(action); !ok {
		return fmt.Errorf("%.40q is not an action", action)
	}
	if len(name) > maxKeyNameBytes {
		return fmt.Errorf("a key's name has at most %d bytes", maxKeyNameBytes)
	}
	n[action] = name
	return nil
}

// actionText is the inverse of parseAction.
func actionText(action Action, player int) string {
	if player == 0 {
		return string(action)
	}
	return string(action) + " " + strconv.Itoa(player+1)
}
