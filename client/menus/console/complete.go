package console

import (
	"strings"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
)

// complete returns what a console offers for a line: the line with its command
// spelt out as far as is certain, and help on what it may still become.
func complete(line string, commands []action.Command) (completed, help string) {
	name, _, hasArguments := strings.Cut(strings.ToLower(line), " ")
	var names []string
	var only action.Command
	for _, known := range commands {
		if known.Name == name || !hasArguments && strings.HasPrefix(known.Name, name) {
			names, only = append(names, known.Name), known
		}
	}
	switch len(names) {
	case 0:
		return line, ""
	case 1:
		if !hasArguments {
			line = only.Name + " "
		}
		return line, command.Synopsis(only.Name, only.Usage) + ": " + only.Help
	}
	shared := names[0]
	for _, other := range names[1:] {
		for !strings.HasPrefix(other, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return strings.ToValidUTF8(shared, ""), strings.Join(names, "  ")
}
