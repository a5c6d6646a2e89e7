package session

import (
	"errors"
	"fmt"

	"berm/game/level"
	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
)

// Why a chat line or a command is not sent.
var (
	ErrOffline           = errors.New("not connected to the server")
	ErrTooManyRecipients = fmt.Errorf("a private message goes to at most %d players", action.MaxRecipients)
	ErrLineTooLong       = fmt.Errorf("a line is at most %d bytes long", action.MaxText)
)

// Send sends an action reliably. It is dropped if there is no connection or the server would not understand it.
func (s *Session) Send(a action.Action) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch a := a.(type) { // the server clears the level of a client that changes its mode
	case *action.ClientMode:
		s.racing, s.level = a.Mode == action.ModeRace, level.Ref{}
	case *action.RaceEnter:
		s.racing, s.level = true, level.Ref{}
		s.setSeats(a.Seats)
	}
	s.send(a)
}

func (s *Session) send(a action.Action) { _ = s.sendAs(0, a) }

func (s *Session) sendAs(seat uint8, a action.Action) error {
	if s.current == nil {
		return ErrOffline
	}
	return s.current.conn.Send(action.Packet{From: action.Rider{Seat: seat}, Action: a})
}

// SendLossy is like Send for an action that may be lost or overtaken.
func (s *Session) SendLossy(a action.Action) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		_ = s.current.conn.SendLossy(action.Packet{Action: a})
	}
}

// SetLevel says which level is being ridden, or none by the zero value. Frames come only from riders of the same.
func (s *Session) SetLevel(ref level.Ref) {
	s.mu.Lock()
	defer s.mu.Unlock()
	ref = action.CleanLevel(ref)
	if ref != s.level {
		s.level = ref
		s.send(&action.PlayingLevel{Level: ref})
	}
}

// SendOutcome tells the level's other riders that a seat has crashed or finished.
func (s *Session) SendOutcome(seat int, outcome action.Outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.sendAs(uint8(seat), &outcome) // X-Moto's server has no use for it
}

// Chat sends a line from the first seat to some clients, or else to all. The server does not echo it.
func (s *Session) Chat(text string, to ...action.ID) error { return s.ChatAs(0, text, to...) }

// ChatAs is like Chat for any seat.
func (s *Session) ChatAs(seat uint8, text string, to ...action.ID) error {
	if len(to) > action.MaxRecipients {
		return ErrTooManyRecipients
	}
	line := &action.Chat{To: to, Text: plain.Text(text)}
	if own := s.Own(); seat > 0 && int(seat) < len(own) && !s.Can(action.KindSeats) {
		seat, line = 0, line.Signed(own[seat].Name)
	}
	return s.sendText(seat, text, line)
}

// Commands returns the server's command table, if it has sent one. The slice is shared and never changes.
func (s *Session) Commands() []action.Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

// Console sends a typed command: by its number if the server's table has it.
// The answer comes as one or more [action.ConsoleAnswer].
func (s *Session) Console(line string) error {
	line = plain.Text(line)
	name, arguments := command.Split(line)
	for _, c := range s.Commands() {
		if c.Name == name {
			return s.sendText(0, line, &action.Call{Number: c.Number, Arguments: arguments})
		}
	}
	return s.sendText(0, line, &action.ConsoleLine{Line: line})
}

func (s *Session) sendText(seat uint8, text string, a action.Action) error {
	if len(text) > action.MaxText {
		return ErrLineTooLong
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sendAs(seat, a)
}
