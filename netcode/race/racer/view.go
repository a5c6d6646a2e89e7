package racer

import (
	"cmp"
	"slices"
	"time"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/level"
	"berm/game/script"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

// View is a race as plain data, for one drawn frame.
type View struct {
	// Classic is set on X-Moto's server: only the first seat races, there is no
	// lobby, cup or vote, and leaving reconnects.
	Classic bool
	Host    bool // this player may plan and start
	Ready   bool
	Votes   [action.MaxSeats]string // the candidate that the player in each seat backs

	Phase action.Phase
	Left  time.Duration   // until the phase ends at the latest; 0 for no limit
	Plan  action.RacePlan // with the true number of Rounds
	Round int             // from 1; 0 in the lobby and on X-Moto's server

	// OneLife is set if a crash ends this round's ride: by the plan, or because an X-Moto player races.
	OneLife  bool
	Pausable bool // nobody else is in the race
	Paused   bool // the clocks stand still, as [Racer.Pause] has asked

	Level level.Ref // the round's; zero in the lobby, and of unknown version on X-Moto's server
	// Missing is why the level cannot be ridden here, though the racer fetches it
	// from Berm's server if it must.
	Missing error

	Candidates []action.Candidate // empty unless there is a vote now
	// Entrants are by place while racing and in the results, and otherwise by rank.
	Entrants []Entrant
	// Seats has one for each seat that races, or none until the level is loaded.
	Seats []Seat
	// Ended has the tries of this machine that the server has ended since the last frame. X-Moto's server gives none.
	Ended []Ride
}

// Entrant is one rider of the cup.
type Entrant struct {
	Rider       action.Rider
	action.Seat // as the server has granted it
	Own         bool
	Ready       bool
	Away        bool // disconnected, but may come back
	Fate        action.Fate
	Place       int           // in the round, or in the cup when the list is by rank; 0 for none
	Time, Gap   time.Duration // its time, or in time attack its best so far, and how far behind the winner's
	// Points is the cup's total, of which Gained is this round's.
	Points, Gained int
	Rank           int // in the standings, from 1: by points, or in a knockout by who has lasted longest

	Vote int // the candidate that it backs, from 1; 0 for none

	Bot     bool
	Crashes int  // in the round
	Out     bool // of a knockout, or came too late for it, and rides for fun
	OutIn   int  // the round that put it out; 0 for none
	Danger  bool // would go out if the round ended now
}

// Seat is the bike of one of this machine's players. A seat that is waiting
// for the next round has a scene to watch the others in, but no bike to draw.
type Seat struct {
	// Fate is the server's word, except that a crash is shown at once.
	Fate  action.Fate
	Place int           // now; 0 for none
	Time  time.Duration // the running clock, and after the finish the server's time
	// ForFun is set while it rides on after its fate is sealed. Time is then that of this try.
	ForFun     bool
	Respawning bool // it has crashed, and is about to be put back
	PutBack    bool // it has respawned or restarted since the last frame
	Alert      int  // seconds until the rider is put out for not riding; 0 for no alert

	// The frame's time is Blend of the way from Previous to Scene, a tick later.
	Previous, Scene *world.Scene
	Blend           float64
	Pose            bike.Pose
	Events          []event.Event // since the last frame
	Hooks           []script.Hook // the keys that the level's script listens for, while the seat rides
	// Rider is the simulated rider, for its speed and dirt. It is nil on X-Moto's server.
	Rider *world.Rider
}

// byPlace puts entrants in the order of a round, and works out the gaps.
func byPlace(entrants []Entrant) {
	slices.SortStableFunc(entrants, func(a, b Entrant) int {
		return cmp.Or(cmp.Compare(uint(a.Place-1), uint(b.Place-1)), cmp.Compare(b.Fate, a.Fate)) // no place comes last
	})
	for i := range entrants {
		if e := &entrants[i]; e.Time > 0 && entrants[0].Time > 0 {
			e.Gap = e.Time - entrants[0].Time
		}
	}
}

// byPoints ranks entrants where the server does not.
func byPoints(entrants []Entrant) {
	for i := range entrants {
		entrants[i].Rank = 1
		for _, other := range entrants {
			if other.Points > entrants[i].Points {
				entrants[i].Rank++
			}
		}
	}
	byRank(entrants)
}

// byRank puts entrants in the order of the server's standings, and gives them their places in them.
func byRank(entrants []Entrant) {
	slices.SortStableFunc(entrants, func(a, b Entrant) int { return cmp.Compare(a.Rank, b.Rank) })
	for i := range entrants {
		entrants[i].Place = entrants[i].Rank
	}
}
