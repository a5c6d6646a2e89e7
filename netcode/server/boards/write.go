package boards

import (
	"context"
	"time"

	"berm/game/world"
	"berm/netcode/protocol/action"
)

// placePoints is what the first places of a board earn in the ranking, on top of the one point for being on it.
var placePoints = [...]int{24, 17, 14, 11, 9, 7, 5, 3, 2, 1}

// enrol returns a rider's number, and keeps their name up to date. No two players of the boards share a name, so that
// nobody can pass for another.
func (t *tx) enrol(who Rider) action.PlayerID {
	id, name := t.player(who), who.Name
	for n := 2; t.number(`SELECT 1 FROM players WHERE name_key = ? AND id != ?`, action.NameKey(name), id) > 0; n++ {
		if n == 10 { // so that a thousand namesakes cost no more than ten
			n += t.number(`SELECT max(id) FROM players`)
		}
		name = action.NumberedName(who.Name, n)
	}
	if id != 0 {
		t.exec(`UPDATE players SET name = ?1, name_key = ?2 WHERE id = ?3 AND name_key != ?2`, name, action.NameKey(name), id)
		return id
	}
	return action.PlayerID(t.number(`INSERT INTO players (key, profile, name, name_key) VALUES (?, ?, ?, ?) RETURNING id`,
		who.Key[:], who.Profile[:], name, action.NameKey(name)))
}

// enter puts a proved run on its board if it is the player's best. It returns the notice if a record has fallen.
func (t *tx) enter(player action.PlayerID, p *proof, v *action.Verdict) (fallen *action.Notice) {
	l := p.level
	t.exec(`INSERT OR IGNORE INTO boards (level, version, name, author) VALUES (?, ?, ?, ?)`, l.Level.ID, l.Level.Version[:], l.Name, l.Author)
	t.addRecord(&l)
	board, _ := t.board(l.Level)
	v.Ruling = action.RunNotFaster
	if best := t.best(board, player); best.Run == 0 || p.ticks < best.Ticks {
		t.fail(t.checkOrigin(board, player, p))
		v.Ruling = action.RunEntered
		t.change(board, player, func() {
			id := t.number(`INSERT INTO runs (board, player, ticks, date, live, state, digest) VALUES (?, ?, ?, ?, ?, 'beaten', ?) RETURNING id`,
				board, player, p.ticks, time.Now().Unix(), p.live, p.digest[:])
			t.exec(`INSERT INTO texts VALUES (?, ?)`, id, p.text)
		})
	}
	v.Above, v.Best, _ = t.around(board, player)
	_, v.Total = t.board(l.Level)
	if old := l.Record; p.ticks < old.Ticks {
		if old.Player == player {
			old.Name = ""
		}
		return action.NewNotice(action.ReasonRecord,
			action.Text(v.Best.Name), action.Text(l.Name), action.Number(int64(p.ticks)), action.Text(old.Name))
	}
	return nil
}

// checkOrigin refuses controls that an admin has removed, or that another player was first with. What was ridden live is neither.
func (t *tx) checkOrigin(board int, player action.PlayerID, p *proof) error {
	const same = `SELECT 1 FROM runs INDEXED BY runs_by_digest WHERE board = ? AND digest = ? AND `
	switch {
	case p.live:
	case t.number(same+`player = ? AND state = 'removed'`, board, p.digest[:], player) > 0:
		return refusal(action.RunRemoved)
	case p.distinctive && t.number(same+`player != ?`, board, p.digest[:], player) > 0:
		return refusal(action.RunCopied)
	}
	return nil
}

// change makes an edit to a player's runs on a board, and brings up to date all that follows from them.
func (t *tx) change(board int, player action.PlayerID, edit func()) {
	before := t.page(board, 0, len(placePoints))
	if old := t.best(board, player); old.Run != 0 {
		t.count(board, old, -1)
		t.exec(`UPDATE runs SET state = 'beaten' WHERE id = ?`, old.Run)
	}
	edit()
	t.exec(`UPDATE runs SET state = 'best' WHERE id = (SELECT id FROM runs INDEXED BY runs_of_player
		WHERE player = ? AND board = ? AND state = 'beaten' ORDER BY ticks, id LIMIT 1)`, player, board)
	if best := t.best(board, player); best.Run != 0 {
		t.count(board, best, +1)
	}
	now := t.page(board, 0, len(placePoints))
	t.award(before, now, -1)
	t.award(now, before, +1)
	t.exec(`UPDATE boards SET record = (SELECT id FROM runs WHERE state = 'best' AND board = ?1 ORDER BY ticks, id LIMIT 1)
		WHERE id = ?1`, board)
}

// count adds an entry to the sums, or with a sign of −1 takes it out.
func (t *tx) count(board int, e action.Entry, sign int) {
	t.exec(`INSERT INTO tallies VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET entries = entries + ?3`,
		board, e.Ticks/world.TicksPerSecond, sign)
	t.exec(`UPDATE boards SET riders = riders + ? WHERE id = ?`, sign, board)
	t.exec(`UPDATE players SET levels = levels + ?1, points = points + ?1 WHERE id = ?2`, sign, e.Player)
}

// award gives a board's first places their points, or with a sign of −1 takes them back. It leaves out those who have
// the same place in the other list, since most runs move nobody there.
func (t *tx) award(first, other []action.Entry, sign int) {
	for i, e := range first {
		if i < len(other) && other[i].Player == e.Player {
			continue
		}
		t.exec(`UPDATE players SET points = points + ?1 * ?2, records = records + ?1 * ?3 WHERE id = ?4`, sign, placePoints[i], i == 0, e.Player)
	}
}

// RemoveRun takes a run off its board for good. The player's best before it comes back.
func (s *Store) RemoveRun(ctx context.Context, id action.RunID) error {
	return s.write(ctx, func(t *tx) {
		var board int
		var player action.PlayerID
		t.require(t.scan(`SELECT board, player FROM runs WHERE id = ? AND state != 'removed'`, args{id}, &board, &player))
		t.change(board, player, func() {
			t.exec(`UPDATE runs SET state = 'removed' WHERE id = ?`, id)
			t.exec(`DELETE FROM texts WHERE run = ?`, id)
		})
	})
}

// RemoveRuns is like [Store.RemoveRun] for all that a player has. It returns on how many boards that was.
func (s *Store) RemoveRuns(ctx context.Context, player action.PlayerID) (int, error) {
	var boards []int
	err := s.write(ctx, func(t *tx) {
		boards = all(t, single[int], `SELECT DISTINCT board FROM runs WHERE player = ? AND state != 'removed'`, player)
		t.require(len(boards) > 0)
		for _, board := range boards {
			t.change(board, player, func() { t.exec(`UPDATE runs SET state = 'removed' WHERE player = ? AND board = ?`, player, board) })
		}
		t.exec(`DELETE FROM texts WHERE run IN (SELECT id FROM runs WHERE player = ?)`, player)
	})
	return len(boards), err
}
