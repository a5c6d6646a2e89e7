package progress

import (
	"time"

	"berm/client/records"
	"berm/client/ride"
)

// History returns a player's statistics, favourites and blacklist.
func (t *Tracker) History(player records.Profile) *records.History {
	if t.histories[player.ID] == nil {
		history, err := records.OpenHistory(t.dirs, player)
		t.window.Complain(err)
		t.histories[player.ID] = history
	}
	return t.histories[player.ID]
}

// SetMark puts a level on one of a player's lists, or takes it off. That shows at once, and is stored in the background.
func (t *Tracker) SetMark(player records.Profile, mark records.Mark, id string, on bool) {
	t.History(player).SetMark(mark, id, on)
	t.Marks++
	t.SaveHistory(player)
}

// SaveHistory stores the changes to a player's history, in the background.
func (t *Tracker) SaveHistory(player records.Profile) {
	history := t.History(player)
	t.window.Background(func() func() {
		err := history.Save()
		return func() { t.window.Complain(err) }
	})
}

// statsOf returns what one try adds to the statistics.
func statsOf(result ride.Result, when time.Time) records.Stats {
	try := records.Stats{Tries: 1, Ticks: result.Ridden, Last: when.Truncate(time.Second)}
	switch {
	case result.Finished:
		try.Finishes = 1
	case result.Crashed:
		try.Crashes = 1
	case result.Restarted:
		try.Restarts = 1
	}
	return try
}
