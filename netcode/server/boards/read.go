package boards

import (
	"context"
	"errors"

	"berm/game/level"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

const (
	entryColumns = `runs.id, player, players.name, ticks, date, live`
	// selectEntries is followed by more conditions.
	selectEntries   = `SELECT ` + entryColumns + ` FROM runs JOIN players ON players.id = player WHERE state = 'best' AND board = ? `
	selectStandings = `SELECT id, name, points, records, levels FROM players WHERE levels > 0 `
)

func entryFields(e *action.Entry) args {
	return args{&e.Run, &e.Player, &e.Name, &e.Ticks, &e.Date, &e.Live}
}

func standingFields(s *action.Standing) args {
	return args{&s.Player, &s.Name, &s.Points, &s.Records, &s.Levels}
}

// board returns the number of a level's board and how many are on it, or zeros.
func (t *tx) board(ref level.Ref) (id, riders int) {
	t.scan(`SELECT id, riders FROM boards WHERE level = ? AND version = ?`, args{ref.ID, ref.Version[:]}, &id, &riders)
	return id, riders
}

// player returns a rider's number, or 0.
func (t *tx) player(who Rider) action.PlayerID {
	return action.PlayerID(t.number(`SELECT id FROM players WHERE key = ? AND profile = ?`, who.Key[:], who.Profile[:]))
}

// page returns some of a board's entries. It skips whole seconds by their tallies.
func (t *tx) page(board, skip, count int) []action.Entry {
	var second, before int
	if skip > 0 && !t.scan(`SELECT second, sum - entries FROM
		(SELECT second, entries, sum(entries) OVER (ORDER BY second) AS sum FROM tallies WHERE board = ?) WHERE sum > ? LIMIT 1`,
		args{board, skip}, &second, &before) {
		return nil
	}
	entries := all(t, entryFields, `SELECT `+entryColumns+` FROM runs JOIN players ON players.id = player WHERE runs.id IN
		(SELECT id FROM runs WHERE state = 'best' AND board = ? AND ticks >= ? ORDER BY ticks, id LIMIT ? OFFSET ?) ORDER BY ticks, runs.id`,
		board, second*world.TicksPerSecond, count, skip-before)
	for i := range entries {
		entries[i].Place = skip + i + 1
	}
	return entries
}

// place returns where an entry stands.
func (t *tx) place(board int, e action.Entry) int {
	second := e.Ticks / world.TicksPerSecond
	return 1 + t.number(`SELECT (SELECT coalesce(sum(entries), 0) FROM tallies WHERE board = ?1 AND second < ?2) +
		(SELECT count(*) FROM runs WHERE state = 'best' AND board = ?1 AND ticks >= ?3 AND ticks < ?4) +
		(SELECT count(*) FROM runs WHERE state = 'best' AND board = ?1 AND ticks = ?4 AND id < ?5)`,
		board, second, second*world.TicksPerSecond, e.Ticks, e.Run)
}

// best returns a player's entry without its place, or zero.
func (t *tx) best(board int, player action.PlayerID) (e action.Entry) {
	t.scan(`SELECT `+entryColumns+` FROM runs INDEXED BY runs_of_player JOIN players ON players.id = player
		WHERE state = 'best' AND board = ? AND player = ?`, args{board, player}, entryFields(&e)...)
	return e
}

// around returns a player's entry and its neighbours. Each is zero if there is none.
func (t *tx) around(board int, player action.PlayerID) (above, own, below action.Entry) {
	own = t.best(board, player)
	if own.Run == 0 {
		return above, own, below
	}
	own.Place = t.place(board, own)
	values := args{board, own.Ticks, own.Run}
	if t.scan(selectEntries+`AND (ticks, runs.id) < (?, ?) ORDER BY ticks DESC, runs.id DESC LIMIT 1`, values, entryFields(&above)...) {
		above.Place = own.Place - 1
	}
	if t.scan(selectEntries+`AND (ticks, runs.id) > (?, ?) ORDER BY ticks, runs.id LIMIT 1`, values, entryFields(&below)...) {
		below.Place = own.Place + 1
	}
	return above, own, below
}

// Board returns count entries of a level's board, after the first skip. A ref without a version is the server's usual copy.
func (s *Store) Board(ctx context.Context, ref level.Ref, skip, count int) (*action.Board, error) {
	return s.BoardFor(ctx, Rider{}, ref, skip, count)
}

// BoardFor is like [Store.Board], with a rider's own place.
func (s *Store) BoardFor(ctx context.Context, who Rider, ref level.Ref, skip, count int) (*action.Board, error) {
	b := &action.Board{Level: ref}
	if loaded, refusal := s.load(ctx, ref); refusal == nil {
		b.Level, b.Known = loaded.track.Ref, true
	}
	return b, s.read(ctx, func(t *tx) {
		var board int
		board, b.Total = t.board(b.Level)
		b.Entries = t.page(board, skip, count)
		b.Above, b.Own, b.Below = t.around(board, t.player(who))
	})
}

// standing returns a player's row of the ranking, or zero.
func (t *tx) standing(player action.PlayerID) (s action.Standing) {
	if t.scan(selectStandings+`AND id = ?`, args{player}, standingFields(&s)...) {
		s.Place = 1 + t.number(`SELECT (SELECT count(*) FROM players WHERE levels > 0 AND points > ?1) +
			(SELECT count(*) FROM players WHERE levels > 0 AND points = ?1 AND id < ?2)`, s.Points, player)
	}
	return s
}

// Ranking returns count rows of the ranking over all levels, after the first skip.
func (s *Store) Ranking(ctx context.Context, skip, count int) (*action.Ranking, error) {
	return s.RankingFor(ctx, Rider{}, skip, count)
}

// RankingFor is like [Store.Ranking], with a rider's own place.
func (s *Store) RankingFor(ctx context.Context, who Rider, skip, count int) (*action.Ranking, error) {
	r := &action.Ranking{}
	return r, s.read(ctx, func(t *tx) {
		r.Total, r.Own = t.number(`SELECT count(*) FROM players WHERE levels > 0`), t.standing(t.player(who))
		r.Standings = all(t, standingFields, selectStandings+`ORDER BY points DESC, id LIMIT ? OFFSET ?`, count, skip)
		for i := range r.Standings {
			r.Standings[i].Place = skip + i + 1
		}
	})
}

// Player is somebody's row of the ranking, with some of their entries.
type Player struct {
	action.Standing
	Results []Result
}

// Result is a player's entry on one board.
type Result struct {
	Level     level.Ref
	LevelName string
	Total     int // entries on the board
	action.Entry

	board int
}

// Player returns a player with count of their entries, newest first, after the first skip.
func (s *Store) Player(ctx context.Context, id action.PlayerID, skip, count int) (p Player, err error) {
	fields := func(r *Result) args {
		return append(entryFields(&r.Entry), &r.board, &r.Level.ID, blob(r.Level.Version[:]), &r.LevelName, &r.Total)
	}
	err = s.read(ctx, func(t *tx) {
		p.Standing = t.standing(id)
		t.require(p.Place > 0)
		p.Results = all(t, fields, `SELECT `+entryColumns+`, board, level, version, boards.name, riders
			FROM runs INDEXED BY runs_of_player JOIN players ON players.id = player JOIN boards ON boards.id = board
			WHERE state = 'best' AND player = ? ORDER BY runs.id DESC LIMIT ? OFFSET ?`, id, count, skip)
		for i := range p.Results {
			p.Results[i].Place = t.place(p.Results[i].board, p.Results[i].Entry)
		}
	})
	return p, err
}

const selectLevels = `SELECT level, version, name, author FROM `

func levelFields(l *action.ServerLevel) args {
	return args{&l.Level.ID, blob(l.Level.Version[:]), &l.Name, &l.Author}
}

// addRecord fills in a level's riders and record.
func (t *tx) addRecord(l *action.ServerLevel) {
	var board int
	board, l.Riders = t.board(l.Level)
	if top := t.page(board, 0, 1); len(top) > 0 {
		l.Record = top[0]
	}
}

// Boards lists the levels that have entries, the one with the newest record first, and says how many there are.
func (s *Store) Boards(ctx context.Context, skip, count int) (levels []action.ServerLevel, total int, err error) {
	err = s.read(ctx, func(t *tx) {
		total = t.number(`SELECT count(*) FROM boards WHERE record IS NOT NULL`)
		levels = all(t, levelFields, selectLevels+`boards WHERE record IS NOT NULL ORDER BY record DESC LIMIT ? OFFSET ?`, count, skip)
		for i := range levels {
			t.addRecord(&levels[i])
		}
	})
	return levels, total, err
}

// Level describes a level that the server has, or has a board of. A ref without a version is the server's usual copy.
func (s *Store) Level(ctx context.Context, ref level.Ref) (l action.ServerLevel, err error) {
	loaded, refusal := s.load(ctx, ref)
	err = s.read(ctx, func(t *tx) {
		if refusal == nil {
			l = describe(loaded.track)
		} else {
			t.require(t.scan(selectLevels+`boards WHERE level = ? AND version = ?`, args{ref.ID, ref.Version[:]}, levelFields(&l)...))
		}
		t.addRecord(&l)
	})
	return l, err
}

// RunText returns the text of a run that has not been removed, and the name of its player.
func (s *Store) RunText(ctx context.Context, id action.RunID) (text []byte, player string, err error) {
	err = s.read(ctx, func(t *tx) {
		t.require(t.scan(`SELECT text, name FROM texts JOIN runs ON runs.id = run JOIN players ON players.id = player WHERE run = ?`,
			args{id}, &text, &player))
	})
	return text, player, err
}

// Replay rides a run into a replay. It waits in the queue of the checks, and has their limit on time.
func (s *Store) Replay(ctx context.Context, id action.RunID) (*replay.Replay, error) {
	text, player, err := s.RunText(ctx, id)
	if err != nil {
		return nil, err
	}
	controls, err := run.Parse(text)
	if err != nil {
		return nil, err
	}
	loaded, err := s.load(ctx, controls.Level)
	if err != nil {
		return nil, errors.Join(ErrNotFound, err)
	}
	if err := s.riding.take(ctx); err != nil {
		return nil, err
	}
	defer s.riding.release()
	ctx, cancel := context.WithTimeout(ctx, CheckTime)
	defer cancel()
	return replay.FromRun(ctx, controls, loaded.track, player)
}
