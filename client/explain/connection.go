package explain

import (
	"errors"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/race/racer"
	"berm/netcode/session"
	"berm/ui/locale"
)

// PasswordUnused is the warning for a session whose [session.Status] has PasswordUnused set.
func PasswordUnused(tr *locale.Translator) string {
	return tr.T("This server did not ask for your password. It may not be the game that you meant.")
}

// connection explains why a join failed, a connection ended, or something could not be sent or fetched over one.
func connection(tr *locale.Translator, err error) string {
	if refusal, ok := errors.AsType[conn.Refusal](err); ok {
		return refused(tr, &refusal.Notice)
	}
	if e, ok := errors.AsType[racer.FetchError](err); ok {
		return tr.T("Cannot get the level from the server: %s.", Phrase(tr, e.Err))
	}
	if e, ok := errors.AsType[session.UnreachableError](err); ok {
		return tr.T("The server does not answer at %s. Check the address, and that the host's firewall and router "+
			"let port %d through, both TCP and UDP.", e.Addr, e.Addr.Port)
	}
	if e, ok := errors.AsType[session.NameError](err); ok {
		return tr.T("The server's name was not found: %s.", e.Name)
	}
	if e, ok := errors.AsType[session.KeyError](err); ok {
		return tr.T("The server's key has changed from %s to %s.", e.Known, e.Offered)
	}
	return lookUp(err, []wording{
		{session.ErrRefused, tr.T("The connection was refused: no game runs at that address and port.")},
		{session.ErrNoAnswer, tr.T("The server does not answer.")},
		{session.ErrNotAServer, tr.T("What answers there is not a Berm or X-Moto server.")},
		{session.ErrPasswordNeeded, tr.T("This game needs a password.")},
		{session.ErrPasswordUnproved, tr.T("The server asked for the password, but does not know it. It may not be the game that you meant.")},
		{session.ErrClassicOnly, tr.T("The server used to encrypt, and now offers only X-Moto's open protocol.")},
		{session.ErrHungUp, tr.T("The server closed the connection.")},
		{session.ErrReconnecting, tr.T("Reconnecting.")},
		{session.ErrAddressChanged, tr.T("The router has changed our address, which this server cannot follow.")},
		{session.ErrOverrun, tr.T("The server sends more than the game can take.")},
		{session.ErrOffline, tr.T("Not connected to the server.")},
		{session.ErrTooManyRecipients, tr.T("A private message goes to at most %d players.", action.MaxRecipients)},
		{session.ErrLineTooLong, tr.T("A line is at most %d bytes long.", action.MaxText)},
		{session.ErrNoSource, tr.T("No Berm player on that level can send it.")},
		{session.ErrDamaged, tr.T("The level arrived damaged.")},
		{racer.ErrOtherLevel, tr.T("The server has sent another level than the one it races.")},
		{racer.ErrOtherOutcome, tr.T("The run ends differently here than on the server.")},
	})
}

// refused explains a server's refusal. One whose reason is unknown is told in the server's own words.
func refused(tr *locale.Translator, n *action.Notice) string {
	first, second := n.Values[0], n.Values[1]
	switch n.Reason {
	case action.ReasonVersion:
		return tr.T("The server speaks another version of the protocol.")
	case action.ReasonServerOlder:
		return tr.T("The server speaks another version of the protocol: it runs an older Berm, which its host has to update.")
	case action.ReasonServerNewer:
		return tr.T("The server speaks another version of the protocol: it runs a newer Berm, so update yours.")
	case action.ReasonFull:
		return tr.T("The server is full.")
	case action.ReasonCrowded:
		return tr.T("Too many players are connected from your address.")
	case action.ReasonBanned:
		if first.Number == 0 {
			return tr.T("You are banned from this server.")
		}
		return tr.T("You are banned from this server until %s.", day(tr, first))
	case action.ReasonSeatBanned:
		return tr.T("%s is banned from this server until %s.", first.Text, day(tr, second))
	case action.ReasonKicked:
		if first.Text == "" {
			return tr.T("You were kicked.")
		}
		return sentence(tr, tr.T("You were kicked: %s", first.Text))
	case action.ReasonSeatKicked:
		if second.Text == "" {
			return tr.T("%s was kicked.", first.Text)
		}
		return sentence(tr, tr.T("%s was kicked: %s", first.Text, second.Text))
	case action.ReasonWrongPassword:
		return tr.T("The password is wrong.")
	case action.ReasonThrottled:
		return tr.T("Too many wrong passwords: try again in a minute.")
	case action.ReasonBermOnly:
		return tr.T("This game needs a password.")
	case action.ReasonNoName:
		return tr.T("You gave no name.")
	case action.ReasonShutdown:
		return tr.T("The server has shut down.")
	case action.ReasonHostLeft:
		return tr.T("The host has ended the game.")
	case action.ReasonUninvited:
		return tr.T("This game is for invited players: ask the host for an invite.")
	case action.ReasonNoGame:
		return tr.T("No game runs here: this server only helps hosts and guests to meet, so ask your host for an invite.")
	}
	if n.Text == "" {
		return tr.T("The server gave no reason.")
	}
	return sentence(tr, n.Text)
}

// day words a notice's value that is a moment, by this machine's clock.
func day(tr *locale.Translator, v action.Value) string { return tr.DateTime(time.Unix(v.Number, 0)) }
