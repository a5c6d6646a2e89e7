// Package boards is a server's leaderboards in the game: sending it runs and levels, each level's board with its ghosts,
// the ranking over all levels, and the server's own levels.
package boards

import (
	"errors"
	"time"

	"berm/assets/library"
	"berm/client/explain"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/window"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/replay"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
)

// refreshEvery is how old an answer on the screen may get. A server announces records, but not changes further down.
const refreshEvery = 10 * time.Second

// Menus is the boards of one game. Fill in its exported fields, and call Update in every frame.
type Menus struct {
	Window  *window.Window
	Seats   *seats.Seating
	Levels  *levels.Manager
	Records *progress.Tracker
	Game    *remote.Game
	// NeverAsk keeps the question about best runs from being put, for a game that the command line has gone straight into.
	NeverAsk bool

	// WithLevel finds a level, or fetches it from the server, and calls a function if it can.
	WithLevel func(level.Ref, func(*library.Loaded))
	// Where the boards lead. The rival may be nil.
	Ride  func(on *library.Loaded, rival *replay.Replay)
	Watch func(on *library.Loaded, recorded *replay.Replay)

	changes  int  // goes up when the answers that are kept may be out of date
	off      bool // the server has said that it keeps no boards
	boards   map[boardKey]*answer[*action.Board]
	listing  answer[*action.Levels]
	unsent   unsent
	bestRuns bestRuns
}

// Available reports whether there are boards to show.
func (m *Menus) Available() bool { return !m.Game.Private && !m.off && m.Game.Session.HasBoards() }

// Update takes in the server's news, and sends what is waiting. Home is the screen on which a question disturbs nobody, or nil.
func (m *Menus) Update(home *window.Screen) {
	news := m.Game.TakeBoardNews()
	if news.Changed {
		m.changes++
	}
	if news.Joined {
		m.off, m.boards, m.bestRuns.checked = false, nil, nil
	}
	if !m.Available() {
		return
	}
	for _, verdict := range news.Verdicts {
		m.takeRaceVerdict(verdict)
	}
	m.sendUnsent()
	if home != nil {
		m.offerBestRuns(home)
	}
}

// server returns what the players' histories know this server by.
func (m *Menus) server() string {
	key, _ := m.Game.Session.Status().ServerKey.MarshalText() // which cannot fail
	return string(key)
}

// players returns who sits at this machine.
func (m *Menus) players() (players []records.Profile) {
	occupied := m.Game.Occupied()
	for _, seat := range occupied.Indexes[:occupied.Count] {
		players = append(players, m.Seats.Player(seat))
	}
	return players
}

// await calls a function on the game's goroutine when an answer has come.
func await[T any](w *window.Window, pending *session.Pending[T], then func(T, error)) {
	w.Background(func() func() {
		value, err := pending.Wait(w.Context())
		return func() { then(value, err) }
	})
}

// answer is the latest that the server has said to a question that a screen keeps asking.
type answer[T any] struct {
	value T // stays when a later question fails
	err   error

	asked, waiting bool
	at             time.Duration
	changes        int
}

// refresh asks again if the answer is old. Call it in each frame that shows the answer.
func (a *answer[T]) refresh(m *Menus, ask func() *session.Pending[T]) {
	if a.waiting || a.asked && a.changes == m.changes && m.Window.Now-a.at < refreshEvery {
		return
	}
	a.asked, a.waiting, a.changes = true, true, m.changes
	await(m.Window, ask(), func(value T, err error) {
		a.waiting, a.at, a.err = false, m.Window.Now, err
		if err == nil {
			a.value = value
		}
		m.off = m.off || errors.Is(err, session.RefusedError{Ruling: action.BoardsOff})
	})
}

// whyEmpty says why there is no answer yet.
func (a *answer[T]) whyEmpty(tr *locale.Translator) (text string, loading bool) {
	if a.err != nil {
		return explain.Error(tr, a.err), false
	}
	return tr.T("Asking the server"), true
}

type boardKey struct {
	level  level.Ref
	player profile.ID
	skip   int
}

// board returns a page of a level's board, with a player's place.
func (m *Menus) board(key boardKey) *answer[*action.Board] {
	const most = 32
	if m.boards[key] == nil {
		if m.boards == nil || len(m.boards) >= most {
			m.boards = map[boardKey]*answer[*action.Board]{}
		}
		m.boards[key] = &answer[*action.Board]{}
	}
	m.boards[key].refresh(m, func() *session.Pending[*action.Board] {
		return m.Game.Session.Board(key.level, key.player, key.skip, action.MaxRows)
	})
	return m.boards[key]
}
