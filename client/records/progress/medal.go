package progress

import (
	"fmt"
	"strings"

	"berm/client/records"
	"berm/game/level"
	"berm/game/world"
	"berm/ui/hud"
	"berm/ui/theme"
)

// Medal is [records.MedalFor], with the medal as the interface draws it.
func Medal(on level.Ref, ticks int) (medal theme.Medal, next int) {
	drawn := [...]theme.Medal{records.Bronze: theme.BronzeMedal, records.Silver: theme.SilverMedal, records.Gold: theme.GoldMedal}
	earned, next := records.MedalFor(on, ticks)
	return drawn[earned], next
}

// Banner announces a finish, beside the best time that a book has before it.
func Banner(on level.Ref, ticks int, book *records.Book) hud.Banner {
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
	banner.Medal, next = Medal(on, ticks)
	if next > 0 {
		remarks = append(remarks, fmt.Sprintf("%s takes %s", banner.Medal+1, theme.Clock(world.Duration(next))))
	}
	banner.Detail = strings.Join(remarks, "  ·  ")
	return banner
}
