package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"berm/netcode/protocol/action"
)

// MaxArguments is how many bytes may follow a command's name, whoever calls it.
const MaxArguments = 4000

// Table holds a server's commands.
type Table struct {
	mu       sync.RWMutex
	commands []Command // by number
}

// NewTable returns a table that holds only help.
func NewTable() *Table {
	t := &Table{}
	t.commands = []Command{{Number: NumberHelp, Name: "help", Help: "list the commands", Run: t.help}}
	return t
}

// Register adds commands. Numbers and names must be new.
func (t *Table) Register(commands ...Command) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range commands {
		if name, _ := Split(c.Name); c.Number < action.KindCall || name == "" || name != c.Name || c.Run == nil {
			return fmt.Errorf("command %d %q needs a number from %d, a lower-case word and a handler", c.Number, c.Name, action.KindCall)
		}
		if slices.ContainsFunc(t.commands, func(old Command) bool { return old.Number == c.Number || old.Name == c.Name }) {
			return fmt.Errorf("command %d %q: its number or name is taken", c.Number, c.Name)
		}
		t.commands = append(t.commands, c)
		slices.SortFunc(t.commands, func(a, b Command) int { return int(a.Number - b.Number) })
	}
	return nil
}

// Describe returns the table as it is sent to clients.
func (t *Table) Describe() []action.Command {
	t.mu.RLock()
	defer t.mu.RUnlock()
	rows := make([]action.Command, len(t.commands))
	for i, c := range t.commands {
		rows[i] = action.Command{Number: c.Number, Name: c.Name, Usage: c.Usage, Help: c.Help, Admin: c.Role == Admin, Secret: c.Secret}
	}
	return rows
}

// Split returns the command's name, in lower case, and the rest of a typed line.
func Split(line string) (name, arguments string) {
	name, arguments = cutWord(line)
	return strings.ToLower(name), arguments
}

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// Line runs a typed line.
func (t *Table) Line(ctx context.Context, caller Caller, line string) (Result, error) {
	name, arguments := Split(line)
	return t.Named(ctx, caller, name, arguments)
}

// Named runs the command with a name.
func (t *Table) Named(ctx context.Context, caller Caller, name, arguments string) (Result, error) {
	return t.run(ctx, caller, arguments, func(c Command) bool { return strings.EqualFold(c.Name, name) })
}

// Call runs the command with a number.
func (t *Table) Call(ctx context.Context, caller Caller, number Number, arguments string) (Result, error) {
	return t.run(ctx, caller, arguments, func(c Command) bool { return c.Number == number })
}

func (t *Table) run(ctx context.Context, caller Caller, arguments string, wanted func(Command) bool) (Result, error) {
	c, found := t.find(wanted)
	switch {
	case !found && caller.Role() < Admin, caller.Role() < c.Role:
		return nil, ErrLogin
	case !found:
		return nil, fmt.Errorf("%w: help lists them", ErrUnknown)
	case len(arguments) > MaxArguments:
		return nil, fmt.Errorf("%w: the arguments are longer than %d bytes", ErrUsage, MaxArguments)
	}
	args, ok := parseArguments(c.Usage, arguments)
	if !ok {
		return nil, fmt.Errorf("%w: %s", ErrUsage, Synopsis(c.Name, c.Usage))
	}
	return c.Run(ctx, Call{Caller: caller, Args: args})
}

func (t *Table) find(wanted func(Command) bool) (Command, bool) {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if i := slices.IndexFunc(t.commands, wanted); i >= 0 {
		return t.commands[i], true
	}
	return Command{}, false
}

func parseArguments(usage, text string) (args []string, ok bool) {
	text = strings.TrimSpace(text)
	for parameter := range strings.FieldsSeq(usage) {
		if text == "" {
			return args, strings.HasPrefix(parameter, "[")
		}
		if strings.Contains(parameter, "...") {
			return append(args, text), true
		}
		var word string
		word, text = cutWord(text)
		args = append(args, word)
	}
	return args, text == ""
}
