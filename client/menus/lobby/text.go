package lobby

import (
	"fmt"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

// FateName says how a rider's round is going, or has ended.
func FateName(fate action.Fate) string {
	return [...]string{
		action.Waiting: "Next round", action.Riding: "Riding", action.Finished: "Finished", action.Crashed: "Crashed",
		action.Idled: "Stood still", action.TimedOut: "Out of time", action.Retired: "Left",
	}[fate]
}

// Seconds rounds up, as a countdown does.
func Seconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }

func (l *Lobby) roundName() string {
	v := l.View
	if v.Round == 0 || v.Plan.Rounds == 1 && v.Plan.Mode != action.Knockout {
		return l.Levels.Index.Name(v.Level.ID)
	}
	if v.Plan.Mode == action.Knockout {
		return fmt.Sprintf("Round %d: %s", v.Round, l.Levels.Index.Name(v.Level.ID))
	}
	return fmt.Sprintf("Round %d of %d: %s", v.Round, v.Plan.Rounds, l.Levels.Index.Name(v.Level.ID))
}

// status says what the race is waiting for.
func (l *Lobby) status() string {
	v := l.View
	switch {
	case l.Game.Session.Status().State != session.Connected:
		return "Connecting"
	case v.Left > 0 && (v.Phase == action.Lobby || v.Phase >= action.Results):
		return fmt.Sprintf("Going on in %d s", Seconds(v.Left))
	case v.Phase == action.Lobby && (v.Ready || v.Classic):
		return "Waiting for the others"
	}
	return ""
}
