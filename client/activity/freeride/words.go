package freeride

import (
	"berm/client/input"
	"berm/client/records/progress"
	"berm/client/window"
	"berm/ui/hud"
	"berm/ui/theme"
)

// words is what a seat's display says. Making sentences makes garbage, so they are kept for as long as their situation lasts.
type words struct {
	situation situation
	goal      hud.Goal
	intro     hud.Intro
	hints     []hud.Hint // along the bottom
	nextSteps []hud.Hint // on the banner of a rider who is down
}

// situation is all that a seat's words depend on.
type situation struct {
	top       *window.Screen // keys and the language are changed on other screens
	device    input.Device
	phone     bool
	levelName string
	best      int

	overview, started, practising, hasCheckpoint, allFinished, mayWatch bool
}

func (s *seatRide) currentWords() *words {
	a, r := s.activity, s.ride
	best, _ := a.Records.Book(s.player).Best(r.Track.Ref)
	now := situation{
		top: a.Window.Top(), device: a.Seats.Input.Device(s.seat), phone: a.Seats.Input.IsPhone(s.seat),
		levelName: a.Levels.Index.Name(a.Level.Loaded.ID), best: best,
		overview: a.overview, started: r.Started, practising: r.Practising(),
		hasCheckpoint: r.HasCheckpoint(), allFinished: a.allFinished(), mayWatch: s.mayWatch(),
	}
	if now != s.words.situation {
		s.words = words{situation: now, nextSteps: s.nextSteps(now)}
		s.wordAims(&s.words, now)
	}
	return &s.words
}

// wordAims tells the rider what there is to beat, and which keys help.
func (s *seatRide) wordAims(w *words, now situation) {
	a := s.activity
	w.goal = progress.Goal(a.Window.Translator, a.Level.Targets, now.best)
	overview := hud.Hint{Key: s.keyOrButton(input.Overview, input.PadOverview), Meaning: a.Window.T("Whole level")}
	switch {
	case now.overview:
		overview.Meaning = a.Window.T("Back to the bike")
		w.hints = []hud.Hint{overview}
	case !now.started:
		w.hints = a.Seats.Input.ControlHints(s.seat)
		if !now.phone {
			w.hints = append(w.hints, overview)
		}
		w.intro = progress.Intro(a.Window.Translator, now.levelName, a.Level.Targets, now.best)
	}
	if now.practising {
		w.goal = hud.Goal{Text: a.Window.T("Practice: hold %s to rewind", s.keyOrButton(input.Rewind, input.PadRewind)), Colour: theme.Note}
	}
}

// nextSteps tells a rider who is down what to press next.
func (s *seatRide) nextSteps(now situation) []hud.Hint {
	seating, retry := s.activity.Seats, s.keyOrButton(input.Retry, input.PadRetry)
	hints := []hud.Hint{{Key: retry, Meaning: seating.T("Retry")}}
	switch {
	case now.hasCheckpoint:
		hints = []hud.Hint{
			{Key: retry, Meaning: seating.T("Checkpoint")}, {Key: seating.T("hold a key down|Hold %s", retry), Meaning: seating.T("Start again")},
		}
	case now.allFinished:
		hints = append(hints, hud.Hint{Key: seating.Input.Label(s.seat, input.Turn), Meaning: seating.T("Next level")})
	}
	if now.mayWatch {
		hints = append(hints, hud.Hint{Key: seating.Input.Label(s.seat, input.Brake), Meaning: seating.T("Watch")})
	}
	if now.practising {
		hints = append(hints, hud.Hint{Key: s.keyOrButton(input.Rewind, input.PadRewind), Meaning: seating.T("Rewind")})
	}
	return hints
}

// keyOrButton names a shared key, or the button that the seat's gamepad has for it.
func (s *seatRide) keyOrButton(command input.Command, button input.Button) string {
	if in := s.activity.Seats.Input; in.Device(s.seat) != input.Gamepad {
		return in.KeyLabel(command)
	}
	return button.String()
}
