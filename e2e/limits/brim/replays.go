package brim

import (
	"berm/game/bike"
	"berm/game/event"
	"berm/game/frame"
	"berm/game/geom"
	"berm/game/replay"
	"berm/game/world"
)

// standing returns a run on a [Scripted] level, with so many frames spread over so many ticks.
func standing(frames, ticks int) *replay.Replay {
	b := bike.New(geom.Vec{}, bike.Right)
	run := &replay.Replay{Header: replay.Header{Level: ID, Player: "Ann"}, Frames: make([]frame.Frame, frames)}
	for i := range run.Frames {
		run.Frames[i] = frame.FromPose(new(b.Pose()), event.Seconds(ticks*i/(frames-1)))
	}
	return run
}

// Replays returns the limits of a replay.
func Replays() []Limit {
	return []Limit{
		exact("length", replay.MaxTicks, "longer than 24 hours", func(n int) []byte {
			run := standing(2, n)
			for range world.MaxMotions { // which playing has to move in every tick
				run.Events = event.Append(run.Events, &event.Event{Kind: event.OrbitBlock, ID: Mover, Radius: 0.001, Period: 99})
			}
			return run.Encode()
		}),
		exact("bytes", replay.MaxBytes, "larger than 64 MiB", func(n int) []byte {
			file := standing(2, 100).Encode()
			return append(file, make([]byte, n-len(file))...)
		}),
		exact("expanded", replay.MaxBytes/frame.Size, "larger than 64 MiB", func(n int) []byte { return standing(n, 4*n).Encode() }),
	}
}
