package action

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"berm/game/world"
)

// This file has all the English that a server sends to players. X-Moto shows it as it is, and Berm
// only for a reason that it does not know.

// The refusals that the classic codec recognises. X-Moto translates the first two, and its server
// spells the third this way.
const (
	TextVersion     = "Server protocol version incompatible"
	TextFull        = "Sorry, there are already too much clients connected"
	TextBanned      = "Connexion refused"
	TextBannedUntil = TextBanned + ": you are banned until " // and a time in TimeLayout
	TextServerOlder = TextVersion + ": it runs an older Berm, which its host has to update"
	TextServerNewer = TextVersion + ": it runs a newer Berm, so update yours"
	TextCrowded     = "Too many players are connected from your address"
	TextPassword    = "Wrong password"
	TextThrottled   = "Too many wrong passwords: try again in a minute"
	TextBermOnly    = "This game needs a password, which only Berm can give"
	TextShutdown    = "The server is shutting down"
	TextUninvited   = "this game is for invited players: ask the host for an invite"
	TextNoGame      = "no game runs here: this server only helps hosts and guests to meet, so ask your host for an invite"
)

// TimeLayout is how the English writes a time.
const TimeLayout = "2006-01-02 15:04 MST"

// Date returns a value that is a time, in UTC and in [TimeLayout].
func (v Value) Date() string { return time.Unix(v.Number, 0).UTC().Format(TimeLayout) }

func (n *Notice) english() string { return cmp.Or(n.refusalInEnglish(), n.noticeInEnglish()) }

func (n *Notice) refusalInEnglish() string {
	first, second := n.Values[0], n.Values[1]
	switch n.Reason {
	case ReasonVersion:
		return TextVersion
	case ReasonServerOlder:
		return TextServerOlder
	case ReasonServerNewer:
		return TextServerNewer
	case ReasonFull:
		return TextFull
	case ReasonCrowded:
		return TextCrowded
	case ReasonBanned:
		if first.Number == 0 {
			return TextBanned
		}
		return TextBannedUntil + first.Date()
	case ReasonSeatBanned:
		return first.Text + " is banned from this server until " + second.Date()
	case ReasonKicked:
		return withWords("You were kicked", first.Text)
	case ReasonSeatKicked:
		return withWords(first.Text+" was kicked", second.Text)
	case ReasonWrongPassword:
		return TextPassword
	case ReasonThrottled:
		return TextThrottled
	case ReasonBermOnly:
		return TextBermOnly
	case ReasonNoName:
		return "You gave no name"
	case ReasonShutdown:
		return TextShutdown
	case ReasonUninvited:
		return TextUninvited
	case ReasonNoGame:
		return TextNoGame
	case ReasonHostLeft:
		return "The host has ended the game"
	}
	return ""
}

func withWords(text, words string) string {
	if words == "" {
		return text
	}
	return text + ": " + words
}

func (n *Notice) noticeInEnglish() string {
	first, second := n.Values[0], n.Values[1]
	switch n.Reason {
	case ReasonMuted:
		return first.Text + ", you are muted: nobody sees what you write."
	case ReasonLineTooLong:
		return "That line is too long, and was not sent."
	case ReasonChatTooFast:
		return "You are writing too fast: that line was not sent."
	case ReasonRecipientLeft:
		return "A player you wrote to has left."
	case ReasonNameTaken:
		return "Somebody else here is called " + first.Text + ", so the others see you as " + second.Text + "."
	case ReasonNoRaces:
		return "This server runs no races."
	case ReasonRaceOpened:
		return first.Text + " has opened a race."
	case ReasonRaceFull:
		return fmt.Sprintf("The race is full: it takes %d riders.", first.Number)
	case ReasonRoundUnderWay:
		return "A round is under way. You ride in the next."
	case ReasonNoLevel:
		return "This server has no level to race on."
	case ReasonNoStockLevel:
		return "This race has no level that X-Moto has and can race, so you sit it out. Berm can race them all."
	case ReasonLevelSkipped:
		return fmt.Sprintf("The level %q cannot be raced, and is skipped.", first.Text)
	case ReasonLevelFailed:
		return "The level has failed, which ends your ride."
	case ReasonRecord:
		return fmt.Sprintf("%s has set the record on %s: %.2f s.", first.Text, second.Text, world.Duration(int(n.Values[2].Number)).Seconds())
	case ReasonLevelAccepted:
		return "This server has a new level: " + first.Text + ", from " + second.Text + "."
	case ReasonLevelOfWeek:
		return "The level of the week is now " + first.Text + "."
	}
	return ""
}

// RoundReport returns a round's finishers, which are in order of place, as a chat line. X-Moto has no screen for them.
func RoundReport(round, rounds int, finishers []Entrant) string {
	return report(fmt.Sprintf("Round %d of %d", round, rounds), finishers, func(e Entrant) string {
		return fmt.Sprintf("%.2f s", world.Duration(e.Ticks).Seconds())
	})
}

// TimeAttackReport tells X-Moto why its level keeps starting again.
func TimeAttackReport(minutes int) string {
	return fmt.Sprintf("Time attack: you start again after each crash or finish, and the best time within %d min wins.", minutes)
}

// KnockoutReport names those who have gone out in a round.
func KnockoutReport(names []string) string {
	return "Knocked out, and riding on for fun: " + cmp.Or(strings.Join(names, ", "), "nobody")
}

// KnockoutStandingsReport is like [StandingsReport] for a knockout.
func KnockoutStandingsReport(entrants []Entrant) string {
	return report("Final standings", entrants, func(e Entrant) string {
		switch {
		case !e.Out:
			return "(winner)"
		case e.OutIn == 0:
			return "(came late)"
		}
		return fmt.Sprintf("(out in round %d)", e.OutIn)
	})
}

// StandingsReport is like [RoundReport] for the end of a cup.
func StandingsReport(entrants []Entrant) string {
	return report("Final standings", entrants, func(e Entrant) string { return fmt.Sprintf("%d pts", e.Points) })
}

func report(title string, entrants []Entrant, result func(Entrant) string) string {
	const mostNamed = 8
	var rows []string
	for _, e := range entrants[:min(len(entrants), mostNamed)] {
		rows = append(rows, fmt.Sprintf("%d. %s %s", e.Place, e.Name, result(e)))
	}
	return title + ": " + cmp.Or(strings.Join(rows, ", "), "nobody finished")
}
