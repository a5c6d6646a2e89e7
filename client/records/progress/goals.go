package progress

import (
	"slices"
	"strings"

	"berm/client/records"
	"berm/game/world"
	"berm/ui/hud"
	"berm/ui/locale"
	"berm/ui/theme"
)

func clock(ticks int) string { return theme.Clock(world.Duration(ticks)) }

// Goal returns the time to beat for a player whose best is so many ticks, or 0: the next medal's, then the record, then their own.
func Goal(tr *locale.Translator, targets records.Targets, best int) hud.Goal {
	switch medal, next := targets.Next(best); {
	case medal != records.NoMedal:
		return hud.Goal{Text: tr.T("medal, and its time|%s %s", tr.T(Medal(medal).Name()), clock(next)), Colour: Medal(medal).Colour()}
	case next > 0:
		return hud.Goal{Text: tr.T("Record %s", clock(next)), Colour: theme.Note}
	case best > 0:
		return hud.Goal{Text: tr.T("Best %s", clock(best)), Colour: theme.Good}
	}
	return hud.Goal{}
}

// Intro opens a level with its name, the player's best, the next medal and the record.
func Intro(tr *locale.Translator, name string, targets records.Targets, best int) hud.Intro {
	facts := []string{tr.T("Not finished yet")}
	if best > 0 {
		facts[0] = tr.T("Your best is %s", clock(best))
	}
	if medal, next := targets.Next(best); medal != records.NoMedal {
		facts = append(facts, tr.T("medal, and the time to beat|%s takes %s", tr.T(Medal(medal).Name()), clock(next)))
	}
	if record := targets.Record; record.Ticks > 0 {
		facts = append(facts, tr.T("The record is %s, by %s", clock(record.Ticks), record.Player))
	}
	return hud.Intro{Title: name, Detail: strings.Join(facts, "  ·  ")}
}

// TenBest returns the best of some sorted times, with a new one among them if it is good enough.
func TenBest(placings []records.Placing, latest records.Placing) []hud.Placing {
	placings = slices.DeleteFunc(placings, func(p records.Placing) bool { return p.Player.ID == latest.Player.ID && p.Ticks == latest.Ticks })
	at, _ := slices.BinarySearchFunc(placings, latest.Ticks+1, func(p records.Placing, ticks int) int { return p.Ticks - ticks })
	placings = slices.Insert(placings, at, latest)
	var rows []hud.Placing
	for i, p := range placings[:min(len(placings), records.MaxPlacings)] {
		rows = append(rows, hud.Placing{Name: p.Player.Name, Time: world.Duration(p.Ticks), Latest: i == at})
	}
	return rows
}
