package action

import "strings"

// MaxRecipients is how many clients a private [Chat] may name.
const MaxRecipients = 3

// PrivateMark follows the recipient's name at the start of a private line, as in X-Moto.
const PrivateMark = "*: "

// Chat is a chat line from its packet's seat. One from [Server] is an admin's words, or a [Notice] in the classic dialect.
type Chat struct {
	To   []ID // nobody for everybody
	Text string
}

// Signed returns the line with its author in the text, for a peer that knows only one name for each machine.
func (c *Chat) Signed(author string) *Chat {
	if strings.HasPrefix(c.Text, author+" ") {
		return c
	}
	signature := "[" + author + "] "
	if to, text, ok := strings.Cut(c.Text, PrivateMark); ok && len(c.To) > 0 {
		return &Chat{To: c.To, Text: to + PrivateMark + signature + text}
	}
	return &Chat{To: c.To, Text: signature + c.Text}
}

// Message is the public chat line of X-Moto's first three versions. Send [Chat]
// instead: the classic dialect turns it into this for a peer that needs it.
type Message struct{ Text string }

// ConsoleLine is a command as it was typed.
type ConsoleLine struct{ Line string }

// Call is a command by its number in the server's [Commands].
type Call struct {
	Number    Kind // KindCall or more
	Arguments string
}

// ConsoleAnswer answers a [ConsoleLine] or a [Call].
type ConsoleAnswer struct{ Text string }

// Commands is the server's command table.
type Commands struct{ Commands []Command }

// Command is what a console needs to complete, explain and send a command.
type Command struct {
	Number Kind
	Name   string
	Usage  string // its arguments, such as "ID [DAYS]"
	Help   string
	Admin  bool // refused before login
	Secret bool // its arguments hold a password: keep them out of any history
}
