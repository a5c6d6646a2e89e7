package remote

import (
	"slices"
	"time"

	"berm/client/explain"
	"berm/client/remote/chatline"
	"berm/client/viewport/livery"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/theme"
)

// Tell puts a line in the chat for this machine alone.
func (g *Game) Tell(text string, colour theme.Colour) { g.post(line(text, colour)) }

func (g *Game) post(l hud.Line) {
	l.At = time.Since(g.epoch)
	g.Chat.add(l)
	g.log.Debug("chat", "text", l.Text)
}

func (g *Game) hear(e *session.Event, message *action.Chat) {
	if e.From.Client == action.Server {
		g.Tell(message.Text, theme.Note)
		return
	}
	player, _ := g.Session.Player(e.From.Client)
	g.quote(e.Name, g.Livery(player, e.From.Seat), message)
}

func (g *Game) quote(author string, wears livery.Index, message *action.Chat) {
	l := hud.Line{Colour: theme.Text, AuthorColour: g.palette.Colour(wears)}
	l.Text, l.Author = chatline.Format(g.Translator, author, message)
	if len(message.To) > 0 {
		l.Colour = theme.Warn
	}
	g.post(l)
}

// Say acts on a line that a seat has typed into the chat. It returns the new name, if the line
// asks for one. After an error, which is also in the chat, nothing has been sent.
func (g *Game) Say(seat int, typed string) (rename string, err error) {
	speaker := g.Session.Own()[seat]
	request, err := chatline.Parse(typed, speaker.Name, g.recipients())
	if err == nil && request.Say != nil && !slices.Contains(request.Say.To, thisMachine) {
		err = g.Session.ChatAs(uint8(seat), request.Say.Text, request.Say.To...)
	}
	if request.Kick != nil {
		err = errOwnSeat
		if who := request.Kick.Who; who.ID != thisMachine {
			err = g.Kick(action.Rider{Client: who.ID, Seat: who.Seat}, request.Kick.Reason)
		}
	}
	switch {
	case err != nil:
		g.Tell(explain.Error(g.Translator, err), theme.Bad)
	case request.Help:
		g.Tell(g.T(chatline.Help), theme.Note)
	case request.Say != nil:
		g.quote(speaker.Name, livery.Index(speaker.Livery), request.Say)
	}
	return request.Rename, err
}

var errOwnSeat = locale.Errorf("that player sits at this machine, and leaves by giving up the seat")

// thisMachine stands for the recipient of a private line to a neighbour, which need not go anywhere.
const thisMachine = action.Server

// recipients returns every seat that can be written to.
func (g *Game) recipients() (recipients []chatline.Recipient) {
	for _, seat := range g.Session.Own() {
		recipients = append(recipients, chatline.Recipient{ID: thisMachine, Name: seat.Name})
	}
	for _, p := range g.Session.Players() {
		for seat := range uint8(max(len(p.Seats), 1)) {
			recipients = append(recipients, chatline.Recipient{ID: p.ID, Seat: seat, Name: p.SeatName(seat)})
		}
	}
	return recipients
}
