package referee

import (
	"time"

	"berm/netcode/protocol/action"
)

// How long the phases last.
const (
	GatherTime    = 3 * time.Second  // after an arrival, for others to arrive too
	LobbyTime     = 20 * time.Second // from the first ready client, on a server with no host
	LoadingTime   = 20 * time.Second // for the slowest client to get the level
	CountdownTime = 3 * time.Second
	ResultsTime   = 10 * time.Second
	StandingsTime = 15 * time.Second
	// GlanceTime is how long results and standings stay even if everybody is ready.
	GlanceTime = 2 * time.Second
	// DesertedTime is how long a cup waits when all its riders have lost their connections.
	DesertedTime = time.Minute
)

// Limits of a ride.
const (
	// Patience is how long a bike waits for its inputs, and so how long a
	// connection may be down at no cost to the rider. Time that the server loses itself does not count.
	Patience = 8 * time.Second
	// MaxLead is how far ahead of the round's clock inputs are kept.
	MaxLead = 2 * time.Second
)

// MaxFetches is how many times over a client may fetch one round's level.
const MaxFetches = 4

// DefaultRounds is the length of a cup for which neither rounds nor levels are given.
const DefaultRounds = 5

// MaxKnockoutRounds is the length of the longest knockout.
const MaxKnockoutRounds = 10

// DefaultMinutes is the length of a round of time attack, unless the plan gives one.
const DefaultMinutes = 3

// Settings are a server's choices for its races.
type Settings struct {
	// Plan holds when no host has made one. Its levels, of which there may be
	// any number, go round in order from cup to cup.
	Plan        action.RacePlan
	TimeLimit   time.Duration // of a round
	AfterWinner time.Duration // how long the others have once somebody has finished
	Seed        uint64        // of the levels' order and the rounds' names
}
