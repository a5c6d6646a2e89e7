package records

import (
	"berm/assets/campaign"
	"berm/game/level"
)

// Medal is what a time on a level of the campaign earns.
type Medal uint8

// The medals, from worst to best.
const (
	NoMedal Medal = iota
	Bronze
	Silver
	Gold
)

// String returns the word that [WriteTimes] prints. Scripts read it, so it is never translated.
func (m Medal) String() string { return [...]string{none, "bronze", "silver", "gold"}[m] }

// MedalFor returns what a time on a level earns, and the time that the next medal needs, or 0.
func MedalFor(on level.Ref, ticks int) (medal Medal, next int) {
	times, ok := campaign.MedalTimes(on)
	if !ok {
		return NoMedal, 0
	}
	for _, limit := range [...]int{times.Bronze, times.Silver, times.Gold} {
		if ticks > limit {
			return medal, limit
		}
		medal++
	}
	return medal, 0
}
