package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Limits of the settings of races.
const (
	MaxRounds       = 100
	MaxRoundSeconds = 3600
	MaxMinutes      = 60
	MaxBots         = 15
)

// Plan is what a race consists of.
type Plan struct {
	Mode        Mode     `toml:"mode"`
	Levels      []string `toml:"levels"` // the rotation; empty for all that every racer can ride
	Rounds      int      `toml:"rounds"` // of a cup; 0 for one on each of Levels, or else five
	Rules       Rules    `toml:"rules"`
	Vote        bool     `toml:"vote"`
	Minutes     int      `toml:"minutes"` // of a round of time attack
	OneLife     bool     `toml:"one_life"`
	Bots        int      `toml:"bots"`
	BotStrength Strength `toml:"bot_strength"`
}

// Race is how a server runs its races.
type Race struct {
	Plan
	TimeLimit   int `toml:"time_limit"`   // seconds of a round
	AfterWinner int `toml:"after_winner"` // seconds left to the others after the first finish

	// Where berm-server finds levels. An empty folder means the usual one.
	XMotoFolder string `toml:"xmoto_folder"`
	OwnFolder   string `toml:"own_folder"`
}

// DefaultRace returns the races of a fresh installation.
func DefaultRace() Race {
	return Race{Plan: defaultPlan(), TimeLimit: 300, AfterWinner: 45}
}

func defaultPlan() Plan {
	return Plan{Mode: ModeCup, Rules: RulesPlaces, Minutes: 3, BotStrength: StrengthMatched}
}

// Validate checks every range.
func (r Race) Validate() error {
	return cmp.Or(
		r.Plan.Validate(),
		InRange("race.time_limit", r.TimeLimit, 1, MaxRoundSeconds),
		InRange("race.after_winner", r.AfterWinner, 0, MaxRoundSeconds),
	)
}

// Validate checks every range.
func (p Plan) Validate() error {
	return cmp.Or(
		InRange("race.rounds", p.Rounds, 0, MaxRounds),
		InRange("race.minutes", p.Minutes, 1, MaxMinutes),
		InRange("race.bots", p.Bots, 0, MaxBots),
	)
}

// Lobby is the race that the game's lobby offers to its host: the one that they planned last.
type Lobby struct {
	Plan
	// AnyLevel leaves the levels to the server, if the plan has none. Otherwise they are the campaign's first world.
	AnyLevel bool `toml:"any_level"`
}

// defaultLobby has enough bots for one player to get a race.
func defaultLobby() Lobby {
	lobby := Lobby{Plan: defaultPlan()}
	lobby.Bots = 3
	return lobby
}

// Rules names a way of winning points.
type Rules string

// The rule sets.
const (
	RulesPlaces Rules = "places" // each rider has its own strawberries
	RulesPot    Rules = "pot"    // X-Moto's
)

// UnmarshalText reads a rule set's name in any letter case.
func (r *Rules) UnmarshalText(text []byte) error { return readName(r, text, RulesPlaces, RulesPot) }

// Mode names what decides a race.
type Mode string

// The modes.
const (
	ModeCup        Mode = "cup"
	ModeTimeAttack Mode = "time-attack"
	ModeKnockout   Mode = "knockout"
)

// Modes returns the modes in the order in which the protocol numbers them.
func Modes() []Mode { return []Mode{ModeCup, ModeTimeAttack, ModeKnockout} }

// UnmarshalText reads a mode's name in any letter case.
func (m *Mode) UnmarshalText(text []byte) error { return readName(m, text, Modes()...) }

// MarshalText returns the mode's name.
func (m Mode) MarshalText() ([]byte, error) { return []byte(m), nil }

// Strength names how well bots ride.
type Strength string

// The strengths.
const (
	StrengthMatched Strength = "matched" // to the pace of the people in the race
	StrengthEasy    Strength = "easy"
	StrengthMedium  Strength = "medium"
	StrengthHard    Strength = "hard"
)

// Strengths returns the strengths in the order in which the protocol numbers them.
func Strengths() []Strength {
	return []Strength{StrengthMatched, StrengthEasy, StrengthMedium, StrengthHard}
}

// UnmarshalText reads a strength's name in any letter case.
func (s *Strength) UnmarshalText(text []byte) error { return readName(s, text, Strengths()...) }

// MarshalText returns the strength's name.
func (s Strength) MarshalText() ([]byte, error) { return []byte(s), nil }

func readName[T ~string](to *T, text []byte, names ...T) error {
	*to = T(strings.ToLower(string(text)))
	if !slices.Contains(names, *to) {
		return fmt.Errorf("%q is not one of %q", text, names)
	}
	return nil
}
