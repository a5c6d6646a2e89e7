package progress

import (
	"slices"

	"berm/assets/library"
	"berm/client/levels"
	"berm/client/records"
	"berm/game/level"
)

// Best is a player's time on a level as it is now or, failing that, on the last version that they finished.
type Best struct {
	Ticks int  // 0 if there is none, or the level's version is not known yet
	Older bool // it was set on another version
	Medal records.Medal
}

// Finished reports whether the level has been finished as it is now.
func (b Best) Finished() bool { return b.Ticks > 0 && !b.Older }

// Standing is how far a player has got with one level.
type Standing struct {
	*levels.Level
	Best                   Best
	Stats                  records.Stats
	Favourite, Blacklisted bool
}

// Career is all that one player has done, ready to be set beside levels.
type Career struct {
	Player  string
	Book    *records.Book
	History *records.History
	// Favourites are those of the settings. They count for every player who has not taken them off their own list.
	Favourites []string
	// Ref is [levels.Manager.Ref].
	Ref func(*library.Entry) (level.Ref, bool)
}

// Career returns a player's career, with the favourites of the settings.
func (t *Tracker) Career(player records.Profile, favourites []string) Career {
	return Career{Player: player.Name, Book: t.Book(player), History: t.History(player), Favourites: favourites, Ref: t.levels.Ref}
}

// Standing returns the player's standing on one level.
func (c Career) Standing(l *levels.Level) Standing {
	s := Standing{Level: l, Best: c.best(l), Stats: c.History.Stats(l.ID)}
	favourite, decided := c.History.Marked(records.Favourite, l.ID)
	s.Favourite = favourite || !decided && slices.Contains(c.Favourites, l.ID)
	s.Blacklisted, _ = c.History.Marked(records.Blacklisted, l.ID)
	return s
}

// Standings returns the player's standing on every level, in the order of [levels.Index.Levels].
func (c Career) Standings(index *levels.Index) []Standing {
	all := make([]Standing, len(index.Levels))
	for i, l := range index.Levels {
		all[i] = Standing{Level: l, Best: c.best(l), Stats: c.History.Stats(l.ID)}
	}
	c.Mark(index, all)
	return all
}

// Mark brings the favourites and the blacklist up to date in what [Career.Standings] has returned.
func (c Career) Mark(index *levels.Index, all []Standing) {
	for i := range all {
		all[i].Favourite, all[i].Blacklisted = false, false
	}
	for id := range c.History.Marks(records.Favourite, c.Favourites...) {
		if l := index.Level(id); l != nil {
			all[l.Place].Favourite = true
		}
	}
	for id := range c.History.Marks(records.Blacklisted) {
		if l := index.Level(id); l != nil {
			all[l.Place].Blacklisted = true
		}
	}
}

func (c Career) best(l *levels.Level) Best {
	times := c.Book.On(l.ID)
	if len(times) == 0 {
		return Best{}
	}
	ref, known := c.Ref(l.Entry)
	if !known {
		return Best{}
	}
	last := times[len(times)-1]
	// A time that has no version yet matches too, since it will be given that of the installed level.
	current := slices.DeleteFunc(times, func(t records.Time) bool { return !t.Ref().Matches(ref) })
	if len(current) == 0 {
		return Best{Ticks: last.Ticks, Older: true}
	}
	ticks := slices.MinFunc(current, func(a, b records.Time) int { return a.Ticks - b.Ticks }).Ticks
	return Best{Ticks: ticks, Medal: l.Targets.MedalOf(c.Player, ticks)}
}

// Edition changes whenever a player's standings may have, but for their marks, so that a menu knows when to count again.
type Edition struct {
	player           records.Profile
	index            *levels.Index
	changes, checked int
}

// Edition returns the present edition of a player's standings.
func (t *Tracker) Edition(player records.Profile) Edition {
	return Edition{player, t.levels.Index, t.Changes, t.levels.Checked}
}

// Placings returns the best times of some players on a version of a level, the quickest first.
func (t *Tracker) Placings(players []records.Profile, on level.Ref) (placings []records.Placing) {
	for _, player := range players {
		placings = t.Book(player).AppendPlacings(placings, player, on)
	}
	return placings
}
