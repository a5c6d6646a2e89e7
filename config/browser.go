package config

import "cmp"

// MaxRating is the best quality and the greatest difficulty that X-Moto's players give a level. The least is 1.
const MaxRating = 5

// Browser is what the level browser remembers.
type Browser struct {
	List bool `toml:"list"` // in place of the cards
	// The ratings that a quick start draws from.
	MinQuality    int `toml:"min_quality"`
	MaxQuality    int `toml:"max_quality"`
	MinDifficulty int `toml:"min_difficulty"`
	MaxDifficulty int `toml:"max_difficulty"`
}

// Validate checks every range.
func (b Browser) Validate() error {
	return cmp.Or(
		InRange("browser.min_quality", b.MinQuality, 1, MaxRating),
		InRange("browser.max_quality", b.MaxQuality, 1, MaxRating),
		InRange("browser.min_difficulty", b.MinDifficulty, 1, MaxRating),
		InRange("browser.max_difficulty", b.MaxDifficulty, 1, MaxRating),
	)
}
