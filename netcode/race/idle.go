package race

import (
	"time"

	"berm/game/geom"
	"berm/game/run"
	"berm/game/world"
)

// Limits on standing still, in the time of the ride.
const (
	// IdleTime is how long a rider may stand still and touch nothing. The last AlertTime of it is counted down.
	IdleTime  = 10 * time.Second
	AlertTime = 3 * time.Second
	// ReadingTime is how much longer that may be while the level's script shows messages.
	ReadingTime = 30 * time.Second
)

// stillRadius is how far, in metres, a bike may roll and still count as standing.
const stillRadius = 1

// idleness is how long a rider has stood at one place with no input.
type idleness struct {
	place          geom.Vec
	ticks, reading int
}

func (i *idleness) count(w *world.World, in run.Input) {
	place := w.Riders[0].Bike.Frame().Pos
	switch {
	case in != run.Input{} || place.Sub(i.place).Len() > stillRadius: // some levels carry the rider along
		*i = idleness{place: place}
	case len(w.Scene.Messages) > 0 && i.reading < world.Ticks(ReadingTime):
		i.reading++
	default:
		i.ticks++
	}
}

// Idled reports whether the rider has stood still for too long. In time attack, which waits for nobody, it never has.
func (r *Ride) Idled() bool { return world.Duration(r.idle.ticks) >= IdleTime }

// Alert returns in how many seconds, rounded up, a rider who stands still will have [Ride.Idled].
// It is 0 until that is near.
func (r *Ride) Alert() int {
	left := IdleTime - world.Duration(r.idle.ticks)
	if left > AlertTime {
		return 0
	}
	return max(int((left+time.Second-1)/time.Second), 1)
}
