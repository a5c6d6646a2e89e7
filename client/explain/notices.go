package explain

import (
	"berm/netcode/protocol/action"
	"berm/ui/locale"
)

// Notice returns the chat line for a server's notice. One whose reason is unknown, as from a
// newer server, is told in that server's English.
func Notice(tr *locale.Translator, n *action.Notice) string {
	first, second := n.Values[0], n.Values[1]
	switch n.Reason {
	case action.ReasonMuted:
		return tr.T("%s, you are muted: nobody sees what you write.", first.Text)
	case action.ReasonLineTooLong:
		return tr.T("That line is too long, and was not sent.")
	case action.ReasonChatTooFast:
		return tr.T("You are writing too fast: that line was not sent.")
	case action.ReasonRecipientLeft:
		return tr.T("A player you wrote to has left.")
	case action.ReasonNameTaken:
		return tr.T("Somebody else here is called %s, so the others see you as %s.", first.Text, second.Text)
	case action.ReasonNoRaces:
		return tr.T("This server runs no races.")
	case action.ReasonRaceOpened:
		return tr.T("%s has opened a race.", first.Text)
	case action.ReasonRaceFull:
		return tr.N("The race is full: it takes %d rider.", "The race is full: it takes %d riders.", int(first.Number))
	case action.ReasonRoundUnderWay:
		return tr.T("A round is under way. You ride in the next.")
	case action.ReasonNoLevel:
		return tr.T("This server has no level to race on.")
	case action.ReasonLevelSkipped:
		return tr.T("The level %q cannot be raced, and is skipped.", first.Text)
	case action.ReasonLevelFailed:
		return tr.T("The level has failed, which ends your ride.")
	}
	return boardNotice(tr, n)
}
