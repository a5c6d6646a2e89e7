package lobby

import (
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
)

// FateName says how a rider's round is going, or has ended.
func FateName(fate action.Fate) locale.Text {
	return [...]locale.Text{
		action.Waiting: "state of a racer|Next round", action.Riding: "state of a racer|Riding", action.Finished: "state of a racer|Finished", action.Crashed: "state of a racer|Crashed",
		action.Idled: "state of a racer|Stood still", action.TimedOut: "state of a racer|Out of time", action.Retired: "state of a racer|Left",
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
		return l.Window.T("Round %d: %s", v.Round, l.Levels.Index.Name(v.Level.ID))
	}
	return l.Window.T("Round %d of %d: %s", v.Round, v.Plan.Rounds, l.Levels.Index.Name(v.Level.ID))
}

// status says what the race is waiting for.
func (l *Lobby) status() string {
	v := l.View
	switch {
	case l.Game.Session.Status().State == session.Failed:
		return l.Window.T("Not connected")
	case l.Game.Session.Status().State != session.Connected:
		return l.Window.T("Connecting")
	case v.Left > 0 && (v.Phase == action.Lobby || v.Phase >= action.Results):
		return l.Window.T("Going on in %d s", Seconds(v.Left))
	case v.Phase == action.Lobby && (v.Ready || v.Classic):
		return l.Window.T("Waiting for the others")
	}
	return ""
}
