package records

import (
	"cmp"
	"slices"

	"berm/game/level"
)

// MaxPlacings is how many of the best times on a level are kept and shown.
const MaxPlacings = 10

// Placing is one of the best times at this machine.
type Placing struct {
	Player Profile
	Ticks  int
}

// AppendPlacings adds the book's best times on a version of a level to a list, which it keeps sorted.
func (b *Book) AppendPlacings(list []Placing, player Profile, on level.Ref) []Placing {
	if best, ok := b.find(on); ok {
		for _, ticks := range best.all() {
			list = append(list, Placing{player, ticks})
		}
	}
	slices.SortStableFunc(list, func(x, y Placing) int { return cmp.Compare(x.Ticks, y.Ticks) })
	return list
}
