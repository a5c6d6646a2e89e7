package records

import (
	"fmt"
	"strings"

	"berm/assets/campaign"

	"berm/game/level"
	"berm/game/world"
	"berm/ui/hud"
	"berm/ui/theme"
)

// Medal returns what a time on a level earns, and the time that the next medal needs, or 0.
func Medal(on level.Ref, ticks int) (medal theme.Medal, next int) {
	times, ok := campaign.MedalTimes(on)
	if !ok {
		return theme.NoMedal, 0
	}
	for _, limit := range [...]int{times.Bronze, times.Silver, times.Gold} {
		if ticks > limit {
			return medal, limit
		}
		medal++
	}
	return medal, 0
}

// Banner announces a finish, beside the best time that a book has before it.
func Banner(on level.Ref, ticks int, book *Book) hud.Banner {
	best, hasBest := book.Best(on)
	banner := hud.Banner{Title: theme.Clock(world.Duration(ticks)), Colour: theme.Good}
	remarks := []string{"Finished!"}
	if difference := theme.Difference(world.Duration(ticks - best)); hasBest && ticks < best {
		remarks[0] = "New best: " + difference
	} else if hasBest {
		banner.Colour, remarks[0] = theme.Text, difference+" on your best"
	} else if len(book.On(on.ID)) > 0 {
		remarks[0] = "Your first time on this version"
	}
	var next int
	if banner.Medal, next = Medal(on, ticks); next > 0 {
		remarks = append(remarks, fmt.Sprintf("%s takes %s", banner.Medal+1, theme.Clock(world.Duration(next))))
	}
	banner.Detail = strings.Join(remarks, "  ·  ")
	return banner
}
