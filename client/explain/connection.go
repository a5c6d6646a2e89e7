package explain

import (
	"errors"
	"fmt"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/race/racer"
	"berm/netcode/session"
)

// PasswordUnused is the warning for a session whose [session.Status] has PasswordUnused set.
func PasswordUnused() string {
	return "This server did not ask for your password. It may not be the game that you meant."
}

// connection explains why a join failed, a connection ended, or something could not be sent or fetched over one.
func connection(err error) string {
	if refusal, ok := errors.AsType[conn.Refusal](err); ok {
		return refused(&refusal.Notice)
	}
	if e, ok := errors.AsType[racer.FetchError](err); ok {
		return fmt.Sprintf("Cannot get the level from the server: %s.", Phrase(e.Err))
	}
	if e, ok := errors.AsType[session.UnreachableError](err); ok {
		return fmt.Sprintf("The server does not answer at %v. Check the address, and that the host's firewall and router "+
			"let port %d through, both TCP and UDP.", e.Addr, e.Addr.Port)
	}
	if e, ok := errors.AsType[session.NameError](err); ok {
		return fmt.Sprintf("The server's name was not found: %s.", e.Name)
	}
	if e, ok := errors.AsType[session.KeyError](err); ok {
		return fmt.Sprintf("The server's key has changed from %v to %v.", e.Known, e.Offered)
	}
	return lookUp(err, []wording{
		{session.ErrRefused, "The connection was refused: no game runs at that address and port."},
		{session.ErrNoAnswer, "The server does not answer."},
		{session.ErrNotAServer, "What answers there is not a Berm or X-Moto server."},
		{session.ErrPasswordNeeded, "This game needs a password."},
		{session.ErrPasswordUnproved, "The server asked for the password, but does not know it. It may not be the game that you meant."},
		{session.ErrClassicOnly, "The server used to encrypt, and now offers only X-Moto's open protocol."},
		{session.ErrHungUp, "The server closed the connection."},
		{session.ErrReconnecting, "Reconnecting."},
		{session.ErrAddressChanged, "The router has changed our address, which this server cannot follow."},
		{session.ErrOverrun, "The server sends more than the game can take."},
		{session.ErrOffline, "Not connected to the server."},
		{session.ErrTooManyRecipients, fmt.Sprintf("A private message goes to at most %d players.", action.MaxRecipients)},
		{session.ErrLineTooLong, fmt.Sprintf("A line is at most %d bytes long.", action.MaxText)},
		{session.ErrNoSource, "No Berm player on that level can send it."},
		{session.ErrDamaged, "The level arrived damaged."},
		{racer.ErrOtherLevel, "The server has sent another level than the one it races."},
		{racer.ErrOtherOutcome, "The run ends differently here than on the server."},
	})
}

// refused explains a server's refusal. One whose reason is unknown is told in the server's own words.
func refused(n *action.Notice) string {
	first, second := n.Values[0], n.Values[1]
	switch n.Reason {
	case action.ReasonVersion:
		return "The server speaks another version of the protocol."
	case action.ReasonServerOlder:
		return "The server speaks another version of the protocol: it runs an older Berm, which its host has to update."
	case action.ReasonServerNewer:
		return "The server speaks another version of the protocol: it runs a newer Berm, so update yours."
	case action.ReasonFull:
		return "The server is full."
	case action.ReasonCrowded:
		return "Too many players are connected from your address."
	case action.ReasonBanned:
		if first.Number == 0 {
			return "You are banned from this server."
		}
		return fmt.Sprintf("You are banned from this server until %s.", first.Date())
	case action.ReasonSeatBanned:
		return fmt.Sprintf("%s is banned from this server until %s.", first.Text, second.Date())
	case action.ReasonKicked:
		if first.Text == "" {
			return "You were kicked."
		}
		return sentence(fmt.Sprintf("You were kicked: %s", first.Text))
	case action.ReasonSeatKicked:
		if second.Text == "" {
			return fmt.Sprintf("%s was kicked.", first.Text)
		}
		return sentence(fmt.Sprintf("%s was kicked: %s", first.Text, second.Text))
	case action.ReasonWrongPassword:
		return "The password is wrong."
	case action.ReasonThrottled:
		return "Too many wrong passwords: try again in a minute."
	case action.ReasonBermOnly:
		return "This game needs a password."
	case action.ReasonNoName:
		return "You gave no name."
	case action.ReasonShutdown:
		return "The server has shut down."
	case action.ReasonHostLeft:
		return "The host has ended the game."
	case action.ReasonUninvited:
		return "This game is for invited players: ask the host for an invite."
	case action.ReasonNoGame:
		return "No game runs here: this server only helps hosts and guests to meet, so ask your host for an invite."
	}
	if n.Text == "" {
		return "The server gave no reason."
	}
	return sentence(n.Text)
}
