package browser

import (
	"cmp"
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
	all := option{name: f.tr.T("filter|Any")}
	return [...]criterion{
		byProgress: {"progress", f.tr.T("Progress"), []option{
			all,
			{f.tr.T("Unfinished"), func(r *row) bool { return !r.Best.Finished() }},
			{f.tr.T("Never played"), func(r *row) bool { return r.Stats.Tries == 0 && r.Best.Ticks == 0 }},
			{f.tr.T("filter|Finished"), func(r *row) bool { return r.Best.Finished() }},
		}},
		byTime: {"when", f.tr.T("When"), []option{
			all,
			playedRecently: {f.tr.T("Played recently"), func(r *row) bool { return !r.Stats.Last.IsZero() }},
			{f.tr.T("filter|New"), func(r *row) bool { return f.isNew(r.Level) }},
		}},
		byMedal: {"medal", f.tr.T("Medal"), []option{
			all,
			{f.tr.T("No medal yet"), medal(records.NoMedal, records.NoMedal)},
			{f.tr.T("Bronze"), medal(records.Bronze, records.Bronze)},
			{f.tr.T("Silver"), medal(records.Silver, records.Silver)},
			{f.tr.T("Gold"), medal(records.Gold, records.Gold)},
			{f.tr.T("Platinum"), medal(records.Platinum, records.Platinum)},
			{f.tr.T("No gold yet"), medal(records.NoMedal, records.Silver)},
		}},
		byLength: {"length", f.tr.T("Length"), []option{
			all,
			{f.tr.T("Under %d m", shortLevel), length(1, shortLevel)},
			{f.tr.T("%d to %d m", shortLevel, longLevel), length(shortLevel, longLevel)},
			{f.tr.T("Over %d m", longLevel), func(r *row) bool { return f.metres(r.Level) >= longLevel }},
		}},
		byScript: {"scripted", f.tr.T("Scripts"), []option{
			all, {f.tr.T("Scripted"), func(r *row) bool { return r.Scripted }}, {f.tr.T("Not scripted"), func(r *row) bool { return !r.Scripted }},
		}},
		byPhysics: {"physics", f.tr.T("Physics blocks"), []option{
			all, {f.tr.T("With physics"), func(r *row) bool { return r.Physics }},
			{f.tr.T("Without physics"), func(r *row) bool { return !r.Physics }},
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
