package racing

import (
	"slices"
	"time"

	"berm/client/viewport"
	"berm/game/event"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

// The replay of a finish.
const (
	replayBefore = 4 * time.Second
	replayAfter  = 2 * time.Second
	// momentEvery is how often the bikes are noted. The replay blends what lies between.
	momentEvery = 40 * time.Millisecond
	// Within slowAround of the finish, the replay runs at slowSpeed.
	slowAround = 350 * time.Millisecond
	slowSpeed  = 0.3
)

// moment is what this machine showed at one time.
type moment struct {
	at     time.Duration // as the window's Now
	bikes  []viewport.Bike
	scenes []world.Scene // of each seat here, whose bikes come first
}

// finishReplay notes the last few seconds of a race as this machine showed them, keeps those around the best finish,
// and plays them in a loop. The zero value is ready.
type finishReplay struct {
	recent []*moment // oldest first
	clip   []*moment

	star     viewport.Bike // whom the clip follows
	time     time.Duration // the star's finishing time; 0 if nobody has finished
	finished time.Duration // when that was seen

	played time.Duration // since the clip's start
	looped bool
}

// note adds a frame of the race.
func (r *finishReplay) note(now time.Duration, f *viewport.Frame, scenes []*world.Scene) {
	if len(r.recent) > 0 && now-r.recent[len(r.recent)-1].at < momentEvery {
		return
	}
	m := new(moment)
	for len(r.recent) > 0 && now-r.recent[0].at > replayBefore {
		if !slices.Contains(r.clip, r.recent[0]) {
			m = r.recent[0] // for its memory
		}
		r.recent = r.recent[1:]
	}
	m.at, m.bikes = now, append(m.bikes[:0], f.Bikes...)
	m.scenes = slices.Grow(m.scenes[:0], len(scenes))[:len(scenes)]
	for i, scene := range scenes {
		scene.CopyTo(&m.scenes[i])
	}
	r.recent = append(r.recent, m)
	if r.time > 0 && now-r.finished < replayAfter {
		r.clip = append(r.clip, m)
	}
}

// finish says that a rider has just set a time. It is kept if it is the best so far, and this machine saw the rider.
func (r *finishReplay) finish(now time.Duration, rider action.Rider, time time.Duration) {
	if r.time > 0 && time >= r.time || len(r.recent) == 0 {
		return
	}
	if bike, seen := r.recent[len(r.recent)-1].find(rider); seen {
		r.star, r.time, r.finished, r.clip = bike, time, now, slices.Clone(r.recent)
	}
}

// ready reports whether there is something to play. Where nobody has finished, that is the first seat's last seconds.
func (r *finishReplay) ready() bool {
	if r.clip == nil && len(r.recent) > 1 && len(r.recent[0].bikes) > 0 {
		r.star, r.clip = r.recent[0].bikes[0], slices.Clone(r.recent)
	}
	return len(r.clip) > 1
}

// play moves the replay on, and fills a frame with it. The camera is the scene's.
func (r *finishReplay) play(f *viewport.Frame, elapsed time.Duration, camera world.Camera) {
	first, last := r.clip[0].at, r.clip[len(r.clip)-1].at
	before := first + r.played
	if r.time > 0 && (before-r.finished).Abs() < slowAround {
		elapsed = time.Duration(float64(elapsed) * slowSpeed)
	}
	target := viewport.Target{Bike: r.star, Cut: r.played == 0}
	r.played += elapsed
	if first+r.played >= last {
		r.played, r.looped, target.Cut = time.Nanosecond, true, true
	}
	now := first + r.played
	next := max(slices.IndexFunc(r.clip, func(m *moment) bool { return m.at > now }), 1)
	from, to := r.clip[next-1], r.clip[next]
	blend := float64(now-from.at) / float64(to.at-from.at)

	target.Opacity = 0
	for _, bike := range to.bikes {
		if earlier, seen := from.find(bike.ID); seen && earlier.Pose.Frame.Pos.Sub(bike.Pose.Frame.Pos).Len() < teleport {
			bike.Pose = earlier.Pose.Lerp(&bike.Pose, blend)
		}
		if bike.ID == r.star.ID {
			target.Bike = bike
		}
		f.Bikes = append(f.Bikes, bike)
	}
	seat := slices.IndexFunc(to.bikes, func(b viewport.Bike) bool { return b.ID == r.star.ID })
	if seat < 0 || seat >= min(len(from.scenes), len(to.scenes)) {
		seat = 0 // a remote rider's own copy of the level is not known here
	}
	target.Previous, target.Scene, target.Blend = &from.scenes[seat], &to.scenes[seat], blend
	target.Scene.Camera, target.Scene.Messages, target.Scene.Arrow = camera, nil, world.Arrow{}
	if r.time > 0 && !r.looped && before < r.finished && r.finished <= now {
		target.Events = []event.Event{{Kind: event.Finish, Vec: target.Pose.Frame.Pos}}
	}
	f.Targets, f.Elapsed = append(f.Targets, target), elapsed
}

// teleport is a distance in metres that no bike rides between two moments.
const teleport = 5

func (m *moment) find(id action.Rider) (bike viewport.Bike, seen bool) {
	at := slices.IndexFunc(m.bikes, func(b viewport.Bike) bool { return b.ID == id && b.Opacity > 0 })
	if at < 0 {
		return bike, false
	}
	return m.bikes[at], true
}
