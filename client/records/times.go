package records

import (
	"cmp"
	"maps"
	"slices"

	"berm/game/level"
)

const (
	timesName    = "times.json"
	timesVersion = 2
)

// Time is a best time on one version of a level.
type Time struct {
	Level   string        `json:"level"`
	Version level.Version `json:"level_version,omitzero"` // zero until the level is found: see [Book.Adopt]
	Ticks   int           `json:"hundredths"`
	// Slower is the next best times, the quickest first.
	Slower []int `json:"slower,omitempty"`
	// File is where the level was, if it was opened by name and so is in no folder of levels.
	File string `json:"file,omitempty"`
	// Adopted is set if the time once named only the id. Its run may still be filed so.
	Adopted bool `json:"adopted,omitempty"`
}

// Ref returns the level that the time was set on.
func (t Time) Ref() level.Ref { return level.Ref{ID: t.Level, Version: t.Version} }

// all returns the best time and the next best.
func (t Time) all() []int { return append([]int{t.Ticks}, t.Slower...) }

// with returns t with another's times among its own. A time counts once, so that importing it again doubles nothing.
func (t Time) with(other Time) Time {
	all := slices.Compact(slices.Sorted(slices.Values(append(t.all(), other.all()...))))
	all = slices.DeleteFunc(all, func(ticks int) bool { return ticks < 1 })
	t.Ticks, t.Slower = all[0], all[1:min(len(all), MaxPlacings)]
	t.Adopted, t.File = t.Adopted || other.Adopted, cmp.Or(other.File, t.File)
	return t
}

// timesFile is one player's times.json.
type timesFile struct {
	Version int    `json:"version"`
	Player  string `json:"player"` // for whoever opens the file, and to rebuild a lost list of profiles
	Best    []Time `json:"best"`
	// ByID is all that version 1 has, and is never written.
	ByID map[string]int `json:"hundredths,omitempty"`
}

func newTimesFile(player string, t times) timesFile {
	file := timesFile{Version: timesVersion, Player: player, Best: []Time{}}
	for _, id := range slices.Sorted(maps.Keys(t)) {
		file.Best = append(file.Best, t[id]...)
	}
	return file
}

func (f *timesFile) times() times {
	t := make(times, len(f.Best)+len(f.ByID))
	for _, best := range f.Best {
		t.improve(best)
	}
	for id, ticks := range f.ByID {
		t.improve(Time{Level: id, Ticks: ticks})
	}
	return t
}

// times holds, by a level's id, the best time on each of its versions.
type times map[string][]Time

func (t times) index(on level.Ref) int {
	return slices.IndexFunc(t[on.ID], func(best Time) bool { return best.Version == on.Version })
}

func (t times) find(on level.Ref) (Time, bool) {
	if at := t.index(on); at >= 0 {
		return t[on.ID][at], true
	}
	return Time{}, false
}

// improve keeps a time if it is the best so far.
func (t times) improve(offered Time) {
	at := t.index(offered.Ref())
	switch {
	case offered.Ticks < 1:
	case at < 0:
		t[offered.Level] = append(t[offered.Level], offered.with(Time{}))
	default:
		t[offered.Level][at] = t[offered.Level][at].with(offered)
	}
}

func (t times) merge(other times) {
	for _, versions := range other {
		for _, best := range versions {
			t.improve(best)
		}
	}
}

func (t times) remove(on level.Ref) {
	if at := t.index(on); at >= 0 {
		t[on.ID] = slices.Delete(t[on.ID], at, at+1)
	}
	if len(t[on.ID]) == 0 {
		delete(t, on.ID)
	}
}

// adopt gives a version to the level's time that has none.
func (t times) adopt(ref level.Ref) {
	if old, ok := t.find(level.Ref{ID: ref.ID}); ok {
		t.remove(old.Ref())
		t.improve(Time{Level: ref.ID, Version: ref.Version, Ticks: old.Ticks, Slower: old.Slower, Adopted: true})
	}
}
