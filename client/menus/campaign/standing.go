package campaign

import (
	"slices"

	"berm/assets/campaign"
	"berm/client/records"
)

// standing is how far a player has got in the campaign.
type standing struct {
	levels map[string]result
	medals int
}

// result is a player's best on one level.
type result struct {
	ticks   int // 0 if they have not finished it
	targets records.Targets
}

func (r result) medal() records.Medal {
	if r.ticks == 0 {
		return records.NoMedal
	}
	return r.targets.Medal(r.ticks)
}

func newStanding(book *records.Book) standing {
	s := standing{levels: map[string]result{}}
	for _, id := range campaign.Levels() {
		shipped := campaign.Ref(id)
		times, _ := campaign.MedalTimes(shipped)
		r := result{targets: records.Targets{Gold: times.Gold, Silver: times.Silver, Bronze: times.Bronze}}
		r.ticks, _ = book.Best(shipped)
		s.levels[id] = r
		if r.medal() != records.NoMedal {
			s.medals++
		}
	}
	return s
}

// missing returns how many more medals it takes to open the world of a level.
func (s standing) missing(id string) int {
	for _, world := range campaign.Worlds() {
		if slices.Contains(world.Levels, id) {
			return max(world.Medals-s.medals, 0)
		}
	}
	return 0
}

// next returns the first open level that is not finished or, if there is none, the first of those with the worst medal.
func (s standing) next() string {
	open := slices.DeleteFunc(campaign.Levels(), func(id string) bool { return s.missing(id) > 0 })
	rank := func(id string) int { return min(s.levels[id].ticks, 1) + int(s.levels[id].medal()) }
	return slices.MinFunc(open, func(a, b string) int { return rank(a) - rank(b) })
}
