package explain

import (
	"errors"

	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
)

// boardNotice is like [Notice] for the notices of the boards.
func boardNotice(tr *locale.Translator, n *action.Notice) string {
	first, second := n.Values[0].Text, n.Values[1].Text
	switch n.Reason {
	case action.ReasonRecord:
		second = tr.Content(locale.LevelContext, second)
		seconds := tr.Decimal(world.Duration(int(n.Values[2].Number)).Seconds(), 2)
		if holder := n.Values[3].Text; holder != "" {
			return tr.T("%s has taken the record on %s from %s: %s s.", first, second, holder, seconds)
		}
		return tr.T("%s has lowered the record on %s to %s s.", first, second, seconds)
	case action.ReasonLevelAccepted:
		return tr.T("This server has a new level: %s, from %s.", first, second)
	case action.ReasonLevelOfWeek:
		return tr.T("The level of the week is now %s.", tr.Content(locale.LevelContext, first))
	}
	return n.Text
}

// Ruling says what became of a run or an offered level.
func Ruling(tr *locale.Translator, ruling action.Ruling) string {
	text, known := map[action.Ruling]locale.Text{
		action.RunEntered:         "Your run is on the server's board.",
		action.RunNotFaster:       "You have this time or a better one on the server's board.",
		action.OfferWaiting:       "The server has your level. An admin has yet to accept it.",
		action.RunMalformed:       "The server could not read the run.",
		action.RunTooLong:         "The run is too long for the server's board.",
		action.RunUnknownLevel:    "The server does not have this level, so it keeps no board for it.",
		action.RunOtherVersion:    "The server has another version of this level.",
		action.RunOtherSimulation: "The server's Berm rides differently from yours. The older of the two needs an update.",
		action.RunUnfinished:      "The server rode the run again, and it did not reach the finish.",
		action.RunAssisted:        "A run with a respawn, or with strawberries that rivals took, does not count for the board.",
		action.RunCopied:          "Another player has already sent this very run.",
		action.RunRemoved:         "An admin has taken this run off the board.",
		action.RunTooSlow:         "The server gave up on checking the run, because that took too long.",
		action.RunGuest:           "Only a player with a profile can be on the board.",
		action.BoardsBusy:         "The server is busy checking runs. Try again in a moment.",
		action.BoardsFailed:       "The server cannot use its boards just now. Its disk may be full.",
		action.BoardsOff:          "This server keeps no boards.",
		action.OfferTooLarge:      "The level's file is too large to offer.",
		action.OfferUnreadable:    "The server could not read the level, or it needs script files beside it.",
		action.OfferIDTaken:       "The server already has another level with this id.",
		action.OfferKnown:         "The server already has this level.",
		action.OfferTooMany:       "Too many offered levels are waiting for an admin. Try again later.",
		action.RunGone:            "That run is no longer on the server.",
	}[ruling]
	if !known {
		return tr.T("The server has refused, for a reason that only a newer Berm knows.")
	}
	return tr.T(text)
}

// BoardFailure says why a question about the boards got no answer.
func BoardFailure(tr *locale.Translator, err error) string {
	if text := boardRefusal(tr, err); text != "" {
		return text
	}
	if errors.Is(err, session.ErrOffline) {
		return tr.T("There is no connection to the server.")
	}
	return tr.T("The server did not answer.")
}

func boardRefusal(tr *locale.Translator, err error) string {
	if refused, ok := errors.AsType[session.RefusedError](err); ok {
		return Ruling(tr, refused.Ruling)
	}
	return ""
}
