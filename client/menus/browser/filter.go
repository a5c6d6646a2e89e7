package browser

import (
	"cmp"
	"fmt"
	"slices"

	"berm/client/records"
	"berm/ui/widget"
)

const (
	// recentLevels is how many levels count as played recently.
	recentLevels = 50
	// A level is short below the first of these lengths, in metres, and long from the second.
	shortLevel, longLevel = 100, 200
)

// criterion is one thing that levels can be filtered by.
type criterion struct {
	id    widget.ID
	label string
	// options starts with the one that lets every level through.
	options []option
}

type option struct {
	name  string
	keeps func(*row) bool
}

// filter is the option that is chosen for each of [finder.criteria]. The zero filter lets every level through.
type filter [criterionCount]int

// The criteria.
const (
	byProgress = iota
	byTime
	byMedal
	byLength
	byScript
	byPhysics
	criterionCount
)

// playedRecently is the option of byTime that also orders the levels.
const playedRecently = 1

func (f *finder) criteria() [criterionCount]criterion {
	medal := func(least, most records.Medal) func(*row) bool {
		return func(r *row) bool { return r.Targets.Gold > 0 && least <= r.Best.Medal && r.Best.Medal <= most }
	}
	length := func(from, below int) func(*row) bool {
		return func(r *row) bool {
			metres := f.metres(r.Level)
			return from <= metres && metres < below
		}
	}
	all := option{name: "Any"}
	return [...]criterion{
		byProgress: {"progress", "Progress", []option{
			all,
			{"Unfinished", func(r *row) bool { return !r.Best.Finished() }},
			{"Never played", func(r *row) bool { return r.Stats.Tries == 0 && r.Best.Ticks == 0 }},
			{"Finished", func(r *row) bool { return r.Best.Finished() }},
		}},
		byTime: {"when", "When", []option{
			all,
			playedRecently: {"Played recently", func(r *row) bool { return !r.Stats.Last.IsZero() }},
			{"New", func(r *row) bool { return f.isNew(r.Level) }},
		}},
		byMedal: {"medal", "Medal", []option{
			all,
			{"No medal yet", medal(records.NoMedal, records.NoMedal)},
			{"Bronze", medal(records.Bronze, records.Bronze)},
			{"Silver", medal(records.Silver, records.Silver)},
			{"Gold", medal(records.Gold, records.Gold)},
			{"Platinum", medal(records.Platinum, records.Platinum)},
			{"No gold yet", medal(records.NoMedal, records.Silver)},
		}},
		byLength: {"length", "Length", []option{
			all,
			{fmt.Sprintf("Under %d m", shortLevel), length(1, shortLevel)},
			{fmt.Sprintf("%d to %d m", shortLevel, longLevel), length(shortLevel, longLevel)},
			{fmt.Sprintf("Over %d m", longLevel), func(r *row) bool { return f.metres(r.Level) >= longLevel }},
		}},
		byScript: {"scripted", "Scripts", []option{
			all, {"Scripted", func(r *row) bool { return r.Scripted }}, {"Not scripted", func(r *row) bool { return !r.Scripted }},
		}},
		byPhysics: {"physics", "Physics blocks", []option{
			all, {"With physics", func(r *row) bool { return r.Physics }}, {"Without physics", func(r *row) bool { return !r.Physics }},
		}},
	}
}

// options returns what a filter has chosen, without those that let every level through.
func (f *finder) options(chosen filter) (options []option) {
	for i, c := range f.criteria() {
		if chosen[i] > 0 {
			options = append(options, c.options[chosen[i]])
		}
	}
	return options
}

// narrow removes the rows that a filter does not let through.
func (f *finder) narrow(rows []*row, chosen filter) []*row {
	for _, o := range f.options(chosen) {
		rows = slices.DeleteFunc(rows, func(r *row) bool { return !o.keeps(r) })
	}
	if chosen[byTime] == playedRecently {
		slices.SortFunc(rows, func(a, b *row) int { return cmp.Or(b.Stats.Last.Compare(a.Stats.Last), a.Place-b.Place) })
		rows = rows[:min(len(rows), recentLevels)]
	}
	return rows
}
