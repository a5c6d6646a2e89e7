package progress

import (
	"strings"

	"berm/client/records"
	"berm/game/level"
	"berm/game/world"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/theme"
)

// Medal returns a medal as the interface draws it.
func Medal(earned records.Medal) theme.Medal {
	return [...]theme.Medal{
		records.Bronze: theme.BronzeMedal, records.Silver: theme.SilverMedal, records.Gold: theme.GoldMedal,
		records.Platinum: theme.PlatinumMedal,
	}[earned]
}

// Banner announces a finish, beside the best time that a book has before it.
func Banner(tr *locale.Translator, on level.Ref, targets records.Targets, ticks int, book *records.Book) hud.Banner {
	best, hasBest := book.Best(on)
	banner := hud.Banner{Title: clock(ticks), Colour: theme.Good}
	remarks := []string{tr.T("Finished!")}
	if difference := theme.Difference(world.Duration(ticks - best)); hasBest && ticks < best {
		remarks[0] = tr.T("New best: %s", difference)
	} else if hasBest {
		banner.Colour, remarks[0] = theme.Text, tr.T("%s on your best", difference)
	} else if len(book.On(on.ID)) > 0 {
		remarks[0] = tr.T("Your first time on this version")
	}
	banner.Medal = Medal(targets.Medal(ticks))
	if medal, next := targets.Next(ticks); medal != records.NoMedal {
		remarks = append(remarks, tr.T("medal, and the time to beat|%s takes %s", tr.T(Medal(medal).Name()), clock(next)))
	} else if next > 0 {
		remarks = append(remarks, tr.T("The record is %s", clock(next)))
	} else if ticks < targets.Record.Ticks {
		remarks = append(remarks, tr.T("Faster than the world record!"))
	}
	banner.Detail = strings.Join(remarks, "  ·  ")
	return banner
}
