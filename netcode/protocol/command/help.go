package command

import (
	"context"
	"strings"
)

// Help is the result of help: the commands that the caller may give.
type Help struct {
	Commands []HelpLine `json:"commands"`
}

// HelpLine explains one command.
type HelpLine struct {
	Name  string `json:"name"`
	Usage string `json:"usage"`
	Help  string `json:"help"`
	// Secret says that its arguments hold a password.
	Secret bool `json:"secret,omitempty"`
}

// Text implements [Result].
func (h Help) Text() string {
	lines := make([]string, len(h.Commands))
	for i, c := range h.Commands {
		lines[i] = Synopsis(c.Name, c.Usage) + ": " + c.Help
	}
	return strings.Join(lines, "\n")
}

// Synopsis returns a command's name followed by its usage, if it has one.
func Synopsis(name, usage string) string { return strings.TrimSpace(name + " " + usage) }

func (t *Table) help(_ context.Context, call Call) (Result, error) {
	var help Help
	for _, c := range t.Describe() {
		if !c.Admin || call.Caller.Role() == Admin {
			help.Commands = append(help.Commands, HelpLine{Name: c.Name, Usage: c.Usage, Help: c.Help, Secret: c.Secret})
		}
	}
	return help, nil
}
