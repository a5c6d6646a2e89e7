// Package command is the one pipeline for a server's commands. Each is
// registered once; the classic console, the compact dialect, the terminal and
// HTTP only call it, so that all give the same result and the same refusal.
package command

import (
	"context"
	"errors"

	"berm/netcode/protocol/action"
)

// Role is what a caller may do.
type Role uint8

// The roles, each with the rights of those before it.
const (
	Player Role = iota
	Admin
)

// Role makes a role a [Caller] that is nobody in particular.
func (r Role) Role() Role { return r }

// Caller is who gives a command. A connected player is a *server.Client.
type Caller interface {
	Role() Role
}

// Number identifies a command for good, and is what the compact dialect sends.
type Number = action.Kind

// NumberHelp is the number of the command that every table has.
const NumberHelp Number = action.KindCall

// FirstCustom is the first of the numbers that Berm's own commands will never take.
const FirstCustom Number = 2000

// Command is one entry of a [Table].
type Command struct {
	Number Number // action.KindCall or more
	Name   string // in lower case
	Role   Role   // the least that may call it
	// Usage names the arguments, such as "ID [DAYS]", and so sets how many are
	// taken. Those in brackets are optional. A last one that ends in "..." takes
	// the rest of the line.
	Usage  string
	Help   string
	Secret bool // the arguments hold a password
	Run    func(ctx context.Context, call Call) (Result, error)
}

// Call is one use of a command.
type Call struct {
	Caller Caller
	Args   []string // as many as Usage allows
}

// Result is a command's answer. Consoles show its text; HTTP sends it as JSON.
type Result interface {
	Text() string
}

// Message is a result that is only text.
type Message struct {
	Message string `json:"message"`
}

// Text implements [Result].
func (m Message) Text() string { return m.Message }

// The pipeline's own refusals.
var (
	ErrLogin   = errors.New("You must login first") //nolint:staticcheck // X-Moto's words, shown as they are
	ErrUnknown = errors.New("unknown command")
	ErrUsage   = errors.New("usage")
)

// Answer returns what a console shows for the outcome of a command.
func Answer(result Result, err error) string {
	if err != nil {
		return err.Error()
	}
	return result.Text()
}
