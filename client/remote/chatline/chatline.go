// Package chatline reads what a player types and writes what they read.
package chatline

import (
	"regexp"
	"strings"

	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/paint/bidi"
)

// Help lists the chat's commands.
const Help locale.Text = "/me waves: an action\n/msg NAME text: a private message\n/name NAME: rename yourself\n" +
	"/kick NAME: send a player away, if you host or are an admin\n//text: a line that starts with /"

// numbered matches what tells "Ann #2" or "Ann (2)" from Ann, who must not get their lines once they have left.
var numbered = regexp.MustCompile(`^ (#\d+|\(\d\)) `)

// Recipient is somebody who can be written to.
type Recipient struct {
	ID   action.ID // of their machine
	Seat uint8
	Name string
}

// Kick is a player to send away, with a reason that may be empty.
type Kick struct {
	Who    Recipient
	Reason string
}

// Request is what a typed line asks for. One field is set.
type Request struct {
	Say    *action.Chat
	Kick   *Kick
	Rename string
	Help   bool
}

// Parse reads a line that the player called self has typed.
func Parse(line, self string, recipients []Recipient) (Request, error) {
	command, rest, _ := strings.Cut(line, " ")
	rest = strings.TrimSpace(rest)
	switch strings.ToLower(command) {
	case "/help":
		return Request{Help: true}, nil
	case "/me":
		return Request{Say: &action.Chat{Text: self + " " + rest}}, nil
	case "/name":
		if rest == "" {
			return Request{}, locale.Errorf("type /name and then the new name")
		}
		return Request{Rename: rest}, nil
	case "/kick":
		return kick(rest, recipients)
	case "/msg", "/w":
		return private(rest, " ", recipients)
	}
	if strings.HasPrefix(line, "/") && !strings.HasPrefix(line, "//") {
		return Request{}, locale.Errorf("there is no command %s; try /help", command)
	}
	// A line that was meant for one person must never go to all.
	if strings.Contains(line, action.PrivateMark) {
		return private(line, action.PrivateMark, recipients)
	}
	return Request{Say: &action.Chat{Text: strings.TrimPrefix(line, "/")}}, nil
}

// named returns those whose name starts a line, before a separator. Names may hold spaces, so the longest that fits is the one meant.
func named(line, separator string, recipients []Recipient) (to []Recipient) {
	for _, recipient := range recipients {
		prefix := recipient.Name + separator
		if len(line) < len(prefix) || !strings.EqualFold(line[:len(prefix)], prefix) || numbered.MatchString(line[len(recipient.Name):]) {
			continue
		}
		if len(to) == 0 || len(recipient.Name) > len(to[0].Name) {
			to = []Recipient{recipient}
		} else if len(recipient.Name) == len(to[0].Name) {
			to = append(to, recipient)
		}
	}
	return to
}

// kick reads a name, and any reason after it.
func kick(line string, recipients []Recipient) (Request, error) {
	who := named(line+" ", " ", recipients)
	if len(who) != 1 {
		return Request{}, locale.Errorf("type /kick and then the name of a player who is here")
	}
	return Request{Kick: &Kick{who[0], strings.TrimSpace(line[len(who[0].Name):])}}, nil
}

// private reads a name, a separator and a text.
func private(line, separator string, recipients []Recipient) (Request, error) {
	to := named(line, separator, recipients)
	switch {
	case len(to) == 0 || len(line) == len(to[0].Name+separator):
		return Request{}, locale.Errorf("not sent: a private message needs the name of somebody here, and then a text")
	case len(to) == 1:
		text := to[0].Name + action.PrivateMark + line[len(to[0].Name+separator):]
		return Request{Say: &action.Chat{To: []action.ID{to[0].ID}, Text: text}}, nil
	}
	return Request{}, locale.Errorf("not sent: several players are called %s", to[0].Name)
}

// Format returns a message as it is shown, and the start of that which names
// its author.
func Format(tr *locale.Translator, author string, message *action.Chat) (text, named string) {
	// Indenting keeps a second line from passing for somebody else's.
	text = strings.ReplaceAll(strings.TrimSpace(plain.Text(message.Text)), "\n", "\n    ")
	name := bidi.Isolate(author)
	if len(message.To) > 0 {
		if to, rest, ok := strings.Cut(text, action.PrivateMark); ok {
			return tr.T("%s to %s (private): %s", author, to, rest), name
		}
		return tr.T("%s (private): %s", author, text), name
	}
	if deed, ok := strings.CutPrefix(text, author+" "); ok {
		return "* " + name + " " + bidi.Isolate(deed), "* " + name
	}
	return name + ": " + bidi.Isolate(text), name + ":"
}
