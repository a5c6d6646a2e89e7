package remote

import (
	"slices"
	"strings"
	"time"

	"berm/client/remote/chat"
	"berm/client/viewport/livery"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/theme"
)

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

// Tell puts a line in the chat for this machine alone.
func (c *Company) Tell(text string, colour theme.Colour) { c.post(line(text, colour)) }

func (c *Company) post(l hud.Line) {
	l.At = time.Since(c.epoch)
	c.Said.add(l)
	c.log.Debug("chat", "text", l.Text)
}

func (c *Company) hear(e *session.Event, message *action.Chat) {
	if e.From.Client == action.Server {
		c.Tell(message.Text, theme.Note)
		return
	}
	player, _ := c.Player(e.From.Client)
	c.quote(e.Name, c.Livery(player, e.From.Seat), message)
}

func (c *Company) quote(author string, wears livery.Index, message *action.Chat) {
	l := hud.Line{Colour: theme.Text, AuthorColour: c.rack.Colour(wears)}
	if l.Text, l.Author = chat.Format(author, message); len(message.To) > 0 {
		l.Colour = theme.Warn
	}
	c.post(l)
}

// Say acts on a line that a seat has typed into the chat. It returns the new name, if the line
// asks for one. After an error, which is also in the chat, nothing has been sent.
func (c *Company) Say(seat int, typed string) (rename string, err error) {
	speaker := c.Own()[seat]
	request, err := chat.Parse(typed, speaker.Name, c.members())
	if err == nil && request.Say != nil && !slices.Contains(request.Say.To, thisMachine) {
		err = c.ChatAs(uint8(seat), request.Say.Text, request.Say.To...)
	}
	switch {
	case err != nil:
		c.Tell(err.Error(), theme.Bad)
	case request.Help:
		c.Tell(chat.Help, theme.Note)
	case request.Say != nil:
		c.quote(speaker.Name, livery.Index(speaker.Livery), request.Say)
	}
	return request.Rename, err
}

// thisMachine stands for the recipient of a private line to a neighbour, which need not go anywhere.
const thisMachine = action.Server

// members returns every seat that can be written to.
func (c *Company) members() (members []chat.Member) {
	for _, seat := range c.Own() {
		members = append(members, chat.Member{ID: thisMachine, Name: seat.Name})
	}
	for _, p := range c.Players() {
		for seat := range uint8(max(len(p.Seats), 1)) {
			members = append(members, chat.Member{ID: p.ID, Name: p.SeatName(seat)})
		}
	}
	return members
}

// Command sends a line typed into the console, and reports whether it may be kept in a history.
func (c *Company) Command(typed string) (public bool) {
	shown, public := typed, !c.Secret(typed)
	if !public {
		name, _ := command.Split(typed)
		shown = name + " ****"
	}
	c.Answers.add(line("> "+shown, theme.Accent))
	if err := c.Console(typed); err != nil {
		c.Answers.add(line(err.Error(), theme.Bad))
	}
	return public
}

// Secret reports whether a console's line holds a password. X-Moto's server sends no table to tell by.
func (c *Company) Secret(typed string) bool {
	name, arguments := command.Split(typed)
	if arguments == "" {
		return false
	}
	return slices.Contains([]string{"login", "changepassword", "addadmin"}, name) ||
		slices.ContainsFunc(c.Commands(), func(k action.Command) bool { return k.Name == name && k.Secret })
}
