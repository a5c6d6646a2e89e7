package action

import "berm/game/level"

// Limits of a race.
const (
	MaxEntrants    = 256    // riders in a race
	MaxRounds      = 100    // of a cup, and levels that a host may pick
	MaxCandidates  = 4      // levels in a vote
	MaxKnownLevels = 15_000 // that a client can say it has
	MaxMinutes     = 60     // of a round of time attack
	MaxBots        = 15
)

// Phase is where a cup has got to.
type Phase uint8

// The phases. Those from Loading to Results repeat for each round.
const (
	Lobby   Phase = iota
	Loading       // the level is chosen, and the racers are getting it
	Countdown
	Racing
	Results
	Standings // after the last round
)

// GameMode is what decides a race.
type GameMode uint8

// The modes.
const (
	Cup        GameMode = iota // points from each round
	TimeAttack                 // everybody retries for some minutes, and the best time wins
	Knockout                   // the last goes out in each round, until one is left
)

// Strength is how well bots ride.
type Strength uint8

// The strengths.
const (
	Matched Strength = iota // at the pace of the people in the race
	Easy
	Medium
	Hard
)

// Rules say whose the strawberries are and how points are won.
type Rules uint8

// The rule sets.
const (
	ByPlace Rules = iota // each rider has its own strawberries, and points go by place
	ForPot               // X-Moto's: strawberries are shared, and pay from a pot
)

// Fate is how a rider's round is going.
type Fate uint8

// The fates. All after Riding are final, though a rider may go on for fun.
// Only one who has Idled where riders respawn can be Riding again.
const (
	Waiting Fate = iota // for the next round
	Riding
	Finished
	Crashed
	Idled    // put out for not riding
	TimedOut // still riding at the time limit
	Retired  // left during the round
)

// RaceEnter puts a client in race mode as one that predicts its bikes. Sent
// again, it changes the seats for the next round.
type RaceEnter struct {
	Seats []Seat
	Round uint32 // that the client was riding when it lost its connection, or 0
}

// RaceMode tells every client whether its source is in race mode.
type RaceMode struct{ Racing bool }

// RaceLevels lists the levels that a client has, by the CRC-32 of each one's id.
type RaceLevels struct{ Keys []uint32 }

// RaceReady says whether the client wants the next round to start.
type RaceReady struct{ Ready bool }

// RaceVote backs one of the [RaceState]'s candidates, for the player who is in a seat now.
type RaceVote struct {
	Seat  uint8
	Level string
}

// RacePlan is what a cup consists of. The host may send one in the lobby.
type RacePlan struct {
	Levels []string // none leaves the choice to the server
	Rounds int      // 0 for one on each of Levels
	Rules  Rules
	Vote   bool // the players choose each round's level

	Mode     GameMode // a knockout lasts until one is left, whatever Rounds says; only a cup has Rules
	Minutes  int      // of each round of time attack; 0 for the usual
	OneLife  bool     // a rider who crashes does not respawn
	Bots     int
	Strength Strength // of the bots
}

// RaceStart is the host's order to stop waiting.
type RaceStart struct{}

// RacePause stops or restarts the race's clocks. The server heeds it only while [RaceState.Pausable].
type RacePause struct{ Paused bool }

// RaceLoaded says that the client has a round's level and can ride it.
type RaceLoaded struct{ Round uint32 }

// RaceState is everything about a cup but the bikes. Each replaces the last.
type RaceState struct {
	Phase  Phase
	Plan   RacePlan
	Host   ID  // Server if there is none
	Number int // of the round, from 1; 0 in the lobby

	Round  uint32 // names the round, and seeds the level's script; 0 in the lobby
	Level  level.Ref
	Layout uint32 // tells apart copies of that version whose scenery would make a rider's states differ

	Clock int // milliseconds since the round's go; negative before it
	Left  int // milliseconds until the phase ends at the latest; 0 for no limit

	OneLife  bool // in this round: by the plan, or because an X-Moto player races
	Pausable bool // only one client is in the race

	Candidates []Candidate
	Entrants   []Entrant
}

// Candidate is a level that can be voted for.
type Candidate struct {
	Level string
	Votes int
}

// Entrant is one rider of a cup.
type Entrant struct {
	Rider Rider // of the server, for a player who has left their seat
	Seat
	Ready bool
	Away  bool // not connected or in no seat, but may come back to its points
	Fate  Fate
	Place int // in the round, from 1; 0 for none
	Ticks int // the finishing time, or in time attack the best so far, in hundredths of a second
	// Points is the cup's total, of which Gained is this round's.
	Points, Gained int
	Rank           int // in the standings, from 1

	Vote int // the candidate that it backs, from 1; 0 for none

	Bot     bool
	Start   int  // the tick of the round's clock at which it starts, which is 0 unless it came late
	Crashes int  // in the round
	Out     bool // of a knockout, or came too late for it, and rides for fun
	OutIn   int  // the round that put it out; 0 for none
	Danger  bool // would go out if the round ended now
}
