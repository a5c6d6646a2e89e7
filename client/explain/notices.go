package explain

import (
	"fmt"

	"berm/netcode/protocol/action"
)

// Notice returns the chat line for a server's notice. One whose reason is unknown, as from a
// newer server, is told in that server's English.
func Notice(n *action.Notice) string {
	first, second := n.Values[0], n.Values[1]
	switch n.Reason {
	case action.ReasonMuted:
		return fmt.Sprintf("%s, you are muted: nobody sees what you write.", first.Text)
	case action.ReasonLineTooLong:
		return "That line is too long, and was not sent."
	case action.ReasonChatTooFast:
		return "You are writing too fast: that line was not sent."
	case action.ReasonRecipientLeft:
		return "A player you wrote to has left."
	case action.ReasonNameTaken:
		return fmt.Sprintf("Somebody else here is called %s, so the others see you as %s.", first.Text, second.Text)
	case action.ReasonNoRaces:
		return "This server runs no races."
	case action.ReasonRaceOpened:
		return fmt.Sprintf("%s has opened a race.", first.Text)
	case action.ReasonRaceFull:
		return fmt.Sprintf("The race is full: it takes %d riders.", first.Number)
	case action.ReasonRoundUnderWay:
		return "A round is under way. You ride in the next."
	case action.ReasonNoLevel:
		return "This server has no level to race on."
	case action.ReasonLevelSkipped:
		return fmt.Sprintf("The level %q cannot be raced, and is skipped.", first.Text)
	case action.ReasonLevelFailed:
		return "The level has failed, which ends your ride."
	}
	return boardNotice(n)
}
