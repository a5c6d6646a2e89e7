package boards

import (
	"errors"
	"time"

	"berm/client/explain"
	"berm/client/records"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/theme"
)

// retryEvery is how long a run waits after the server has been too busy for it.
const retryEvery = 3 * time.Second

// finish is a run on its way to the server.
type finish struct {
	player   records.Profile
	recorded *replay.Replay
	panel    *hud.FinishBoard
}

// unsent is the finishes that found no connection, or a busy server: each player's best on each level.
type unsent struct {
	finishes map[boardKey]finish
	next     time.Duration
}

// Submit sends a free ride's finish to the server, and keeps a panel up with what comes of it. Recorded is nil for a run
// that was too long to record.
func (m *Menus) Submit(player records.Profile, recorded *replay.Replay, panel *hud.FinishBoard) {
	connected := m.Game.Session.Status().State == session.Connected
	switch {
	case connected && !m.Available():
	case player.Guest:
		*panel = hud.FinishBoard{Text: explain.Ruling(m.Window.Translator, action.RunGuest), Colour: theme.Muted}
	case recorded == nil:
		*panel = hud.FinishBoard{Text: explain.Ruling(m.Window.Translator, action.RunTooLong), Colour: theme.Warn}
	default:
		*panel = hud.FinishBoard{Text: m.Window.T("The server is checking this run."), Colour: theme.Muted}
		m.send(finish{player, recorded, panel})
	}
}

func (m *Menus) send(f finish) {
	await(m.Window, m.Game.Session.Submit(f.player.ID, f.recorded.Run), func(verdict *action.Verdict, err error) {
		switch {
		case errors.Is(err, session.ErrOffline):
			m.postpone(f, m.Window.T("This run goes to the board when the connection is back."))
		case errors.Is(err, session.RefusedError{Ruling: action.BoardsOff}) || err == nil && verdict.Ruling == action.BoardsOff:
			m.off, *f.panel = true, hud.FinishBoard{}
		case err != nil:
			*f.panel = hud.FinishBoard{Text: explain.Error(m.Window.Translator, err), Colour: theme.Warn}
		case verdict.Ruling == action.BoardsBusy:
			m.postpone(f, m.Window.T("The server is busy. This run goes to the board in a moment."))
		default:
			m.takeVerdict(f.player, verdict)
			m.showVerdict(f, verdict)
		}
	})
}

func (m *Menus) postpone(f finish, why string) {
	*f.panel = hud.FinishBoard{Text: why, Colour: theme.Warn}
	u, key := &m.unsent, boardKey{level: f.recorded.Ref(), player: f.player.ID}
	if u.finishes == nil {
		u.finishes = map[boardKey]finish{}
	}
	if old, ok := u.finishes[key]; !ok || f.recorded.Time <= old.recorded.Time {
		u.finishes[key] = f
	}
	u.next = m.Window.Now + retryEvery
}

func (m *Menus) sendUnsent() {
	if m.Window.Now < m.unsent.next {
		return
	}
	for _, f := range m.unsent.finishes {
		m.send(f)
	}
	clear(m.unsent.finishes)
}

// takeVerdict notes that the server has judged a player's run.
func (m *Menus) takeVerdict(player records.Profile, verdict *action.Verdict) {
	m.changes++
	m.Window.Log.Debug("verdict", "name", player.Name, "ruling", int(verdict.Ruling), "place", verdict.Best.Place, "of", verdict.Total)
	if !verdict.Ruling.Refused() {
		m.Records.History(player).NoteSent(m.server(), verdict.Level, verdict.Best.Ticks)
		m.Records.SaveHistory(player)
	}
}

// takeRaceVerdict tells what a finish in a race has come to, if that is news.
func (m *Menus) takeRaceVerdict(verdict *action.Verdict) {
	player, known := m.Seats.Profiles.Get(verdict.Profile)
	if !known {
		return
	}
	m.takeVerdict(player, verdict)
	switch {
	case verdict.Ruling.Refused():
		m.Game.Tell(m.Window.T("The run of %s is not on the board. %s", player.Name, explain.Ruling(m.Window.Translator, verdict.Ruling)),
			theme.Muted)
	case verdict.Ruling == action.RunEntered && verdict.Best.Place > 1: // the server announces a record
		const format locale.Text = "%s is now number %d of %d on this level's board, %s behind %s."
		best, above := verdict.Best, verdict.Above
		m.Game.Tell(m.Window.T(format, player.Name, best.Place, verdict.Total, gap(m.Window.Translator, best, above), above.Name), theme.Good)
	}
}

func (m *Menus) showVerdict(f finish, verdict *action.Verdict) {
	switch verdict.Ruling {
	case action.RunEntered, action.RunNotFaster:
	case action.RunUnknownLevel: // nothing has gone wrong
		*f.panel = hud.FinishBoard{Text: explain.Ruling(m.Window.Translator, verdict.Ruling), Colour: theme.Muted}
		return
	default:
		*f.panel = hud.FinishBoard{Text: explain.Ruling(m.Window.Translator, verdict.Ruling), Colour: theme.Warn}
		m.Game.Tell(m.Window.T("The run of %s is not on the board. %s", f.player.Name, f.panel.Text), theme.Warn) // it outlasts a retry
		return
	}
	*f.panel = standing(m.Window.Translator, verdict)
	f.panel.Places = places(&action.Board{Above: verdict.Above, Own: verdict.Best})
	await(m.Window, m.Game.Session.Board(verdict.Level, f.player.ID, 0, topEntries), func(board *action.Board, err error) {
		if err == nil && board.Own == verdict.Best { // or else it has changed since, and would contradict the text
			f.panel.Places = places(board)
		}
	})
}

// standing words a good run's verdict.
func standing(tr *locale.Translator, v *action.Verdict) hud.FinishBoard {
	entered := v.Ruling == action.RunEntered
	switch {
	case v.Best.Place == 1 && entered:
		return hud.FinishBoard{Text: tr.T("A new record on this server!"), Colour: theme.Gold}
	case v.Best.Place == 1:
		return hud.FinishBoard{Text: tr.T("You still hold this server's record."), Colour: theme.Gold}
	case entered:
		const format locale.Text = "You are number %d of %d on this server, %s behind %s."
		return hud.FinishBoard{Text: tr.T(format, v.Best.Place, v.Total, gap(tr, v.Best, v.Above), v.Above.Name), Colour: theme.Good}
	}
	const format locale.Text = "You stay number %d of %d on this server, %s behind %s."
	return hud.FinishBoard{Text: tr.T(format, v.Best.Place, v.Total, gap(tr, v.Best, v.Above), v.Above.Name), Colour: theme.Text}
}

func places(board *action.Board) (rows []hud.Placing) {
	for _, e := range excerpt(board) {
		rows = append(rows, hud.Placing{Place: e.Place, Name: e.Name, Time: world.Duration(e.Ticks), Live: e.Live, Latest: e == board.Own})
	}
	return rows
}

// gap says how far one entry is behind another.
func gap(tr *locale.Translator, behind, ahead action.Entry) string {
	return tr.T("seconds|%s s", tr.Decimal(world.Duration(behind.Ticks-ahead.Ticks).Seconds(), 2))
}
