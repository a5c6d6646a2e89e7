package records

import (
	"berm/assets/campaign"
	"berm/assets/xmoto/lists"
	"berm/game/level"
	"berm/game/level/maker"
)

// Medal is what a time on a level earns.
type Medal uint8

// The medals, from worst to best.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
	Platinum // for the holder of the world record
)

// String returns the word that [WriteTimes] prints. Scripts read it, so it is never translated.
func (m Medal) String() string { return [...]string{none, "bronze", "silver", "gold", "platinum"}[m] }

// Targets are the times to beat on a level, in ticks. The zero value has none.
type Targets struct {
	// Gold, Silver and Bronze are the slowest times that earn each medal.
	Gold, Silver, Bronze int
	// Record is the world record. It is zero if X-Moto has none for this version of the level.
	Record lists.Record
}

// TargetsOf returns the times to beat on a level, given its maker's finish and its world record, either of which may be zero.
// The medal times are the campaign's, or else the maker's, or else follow from the record by X-Moto's rule.
func TargetsOf(on level.Ref, made maker.Finish, record lists.Record) Targets {
	if own, ok := campaign.MedalTimes(on); ok {
		return Targets{Gold: own.Gold, Silver: own.Silver, Bronze: own.Bronze, Record: record}
	}
	if made.Gold > 0 {
		return Targets{Gold: made.Gold, Silver: made.Silver, Bronze: made.Bronze, Record: record}
	}
	within := func(percent int) int { return record.Ticks * 100 / percent }
	return Targets{Gold: within(95), Silver: within(90), Bronze: within(80), Record: record}
}

// Medal returns what a time earns, whoever sets it. That is never platinum.
func (t Targets) Medal(ticks int) Medal {
	medal := NoMedal
	for _, limit := range [...]int{t.Bronze, t.Silver, t.Gold} {
		if ticks > 0 && ticks <= limit {
			medal++
		}
	}
	return medal
}

// MedalOf returns the medal of a player with a best time, which is 0 if they have not finished.
func (t Targets) MedalOf(player string, best int) Medal {
	if best > 0 && t.Record.Ticks > 0 && t.Record.Player == player {
		return Platinum
	}
	return t.Medal(best)
}

// Next returns the time to beat after a best time, which is 0 before the first finish, and the medal that it
// earns. After gold it is the world record, with NoMedal. When nothing is left to beat, ticks is 0.
func (t Targets) Next(best int) (medal Medal, ticks int) {
	earned := t.Medal(best)
	switch {
	case t.Gold == 0:
		return NoMedal, 0
	case earned < Gold:
		return earned + 1, [...]int{t.Bronze, t.Silver, t.Gold}[earned]
	case best > t.Record.Ticks:
		return NoMedal, t.Record.Ticks
	}
	return NoMedal, 0
}
