package boards

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"berm/assets/levels"
	"berm/game/level"
	"berm/netcode/protocol/action"
)

// weekTime is how long an admin's choice lasts.
const weekTime = 7 * 24 * time.Hour

// week returns the level of the week, or zero. Unless an admin has chosen one, it is drawn each Monday from the
// server's own levels, or else from the campaign.
func (s *Store) week(ctx context.Context, own []action.ServerLevel) (action.ServerLevel, error) {
	var ids []string
	now := time.Now().UTC()
	if err := s.read(ctx, func(t *tx) { ids = all(t, single[string], `SELECT level FROM week WHERE until > ?`, now.Unix()) }); err != nil {
		return action.ServerLevel{}, err
	}
	var pool []string
	for _, l := range own {
		pool = append(pool, l.Level.ID)
	}
	if len(pool) == 0 {
		files, _ := fs.Glob(levels.FS(), "*.lvl") // the pattern is valid
		for _, file := range files {
			pool = append(pool, strings.TrimSuffix(file, ".lvl"))
		}
	}
	for _, id := range append(ids, draw(pool, now)) {
		if l, err := s.Level(ctx, level.Ref{ID: id}); !errors.Is(err, ErrNotFound) {
			return l, err
		}
	}
	return action.ServerLevel{}, nil
}

// draw picks an id for a calendar week. Each has a lot of its own, so that another level in the pool seldom changes the pick.
func draw(ids []string, now time.Time) string {
	year, week := now.ISOWeek()
	lot := func(id string) []byte {
		sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", year, week, id))
		return sum[:]
	}
	return slices.MinFunc(ids, func(a, b string) int { return slices.Compare(lot(a), lot(b)) })
}

// SetWeek makes one of the server's levels that of the week, for seven days.
func (s *Store) SetWeek(ctx context.Context, id string) (action.ServerLevel, error) {
	l, err := s.Level(ctx, level.Ref{ID: id})
	if err != nil {
		return l, err
	}
	if err := s.write(ctx, func(t *tx) { t.exec(`REPLACE INTO week VALUES (1, ?, ?)`, id, time.Now().Add(weekTime).Unix()) }); err != nil {
		return l, err
	}
	s.notify(action.NewNotice(action.ReasonLevelOfWeek, action.Text(l.Name)))
	return l, nil
}
