package theme

import "berm/ui/locale"

// Medal is a reward for a time or a place.
type Medal uint8

// The medals, from worst to best.
const (
	NoMedal Medal = iota
	BronzeMedal
	SilverMedal
	GoldMedal
	PlatinumMedal
)

// Colour returns the medal's metal.
func (m Medal) Colour() Colour { return [...]Colour{Muted, Bronze, Silver, Gold, Platinum}[m] }

// Name returns what the medal is called.
func (m Medal) Name() locale.Text {
	return [...]locale.Text{"", "Bronze", "Silver", "Gold", "Platinum"}[m]
}

// MedalFor returns the medal for a place, counted from 1.
func MedalFor(place int) Medal {
	if place < 1 || place > int(GoldMedal) {
		return NoMedal
	}
	return GoldMedal + 1 - Medal(place)
}
