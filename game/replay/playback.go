package replay

import (
	"math"
	"sort"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/world"
)

// A playback keeps copies of its scene to seek from: one every ten seconds, or
// fewer for a long replay.
const (
	bookmarkTicks = 10 * world.TicksPerSecond
	mostBookmarks = 128
)

// Playback is a replay on its level. It belongs to one goroutine.
type Playback struct {
	*Ghost
	// Scene is the level at Scene.Clock. The Die or Finish that ends the run is among its last Events.
	Scene world.Scene

	pending   pending
	blocks    []int // by track; world.None for one that the level lacks
	bookmarks []bookmark
}

type bookmark struct {
	scene   world.Scene
	pending pending
}

// pending is the events that have not been applied.
type pending struct {
	events []byte
	extras []event.Event
}

// NewPlayback starts a replay on the track of its level.
func NewPlayback(r *Replay, t *world.Track) *Playback {
	p := &Playback{Ghost: NewGhost(r), Scene: world.NewScene(t), pending: pending{r.Events, r.Extras}}
	for _, track := range r.Tracks {
		p.blocks = append(p.blocks, t.BlockIndex(track.Block))
	}
	p.applyEvents()
	p.bookmark()
	p.placeBlocks()
	return p
}

// Over reports whether the last frame has been reached.
func (p *Playback) Over() bool { return p.Scene.Clock >= p.End() }

// Step plays one tick, or more if a penalty falls in it. At the end it only clears Scene.Events.
func (p *Playback) Step() {
	if p.Over() {
		p.Scene.Events = p.Scene.Events[:0]
		return
	}
	p.advance()
	p.placeBlocks()
	if p.Over() {
		pose := p.Pose(float64(p.End()))
		ending := event.Event{Kind: event.Die, Time: p.End(), Vec: pose.Head()}
		if p.Finished {
			ending.Kind, ending.Vec = event.Finish, pose.Frame.Pos
		}
		p.Scene.Apply(ending, pose.Frame.Pos)
	}
}

// Seek goes to a clock time, forwards or back, and reports no events. A time
// that a penalty skipped is passed in the direction of travel.
func (p *Playback) Seek(clock int) { p.Approach(clock, math.MaxInt) }

// Approach is like Seek, but may stop short once it has played so many ticks and
// moves of a motion. It reports whether it has arrived.
func (p *Playback) Approach(clock, effort int) (arrived bool) {
	clock = max(0, min(clock, p.End()))
	backwards := clock < p.Scene.Clock
	after := sort.Search(len(p.bookmarks), func(i int) bool { return p.bookmarks[i].scene.Clock > clock })
	if mark := &p.bookmarks[max(after-1, 0)]; backwards || mark.scene.Clock > p.Scene.Clock {
		mark.scene.CopyTo(&p.Scene)
		p.pending = mark.pending
	}
	arrived = p.playTo(clock, effort, backwards)
	p.placeBlocks()
	p.Scene.Events = p.Scene.Events[:0]
	return arrived
}

func (p *Playback) playTo(clock, effort int, backwards bool) (arrived bool) {
	for ; p.Scene.Clock < clock; effort -= 1 + p.Scene.Motions() {
		if effort <= 0 {
			return false
		}
		before := p.Scene.Clock
		p.advance()
		if backwards && p.Scene.Clock > clock {
			p.Seek(before)
			break
		}
	}
	return true
}

func (p *Playback) advance() {
	p.Scene.Advance()
	p.applyEvents()
	if last := &p.bookmarks[len(p.bookmarks)-1]; p.Scene.Clock-last.scene.Clock >= max(bookmarkTicks, p.End()/mostBookmarks) {
		p.bookmark()
	}
}

func (p *Playback) bookmark() {
	mark := bookmark{pending: p.pending}
	p.Scene.CopyTo(&mark.scene)
	p.bookmarks = append(p.bookmarks, mark)
}

// applyEvents applies each event in the tick that it was recorded in. X-Moto
// waits one more, which leaves moving blocks a tick behind the bike.
func (p *Playback) applyEvents() {
	p.applyExtras()
	for len(p.pending.events) > 0 && event.NextTime(p.pending.events) <= p.Scene.Clock {
		var e event.Event
		e, p.pending.events, _ = event.Next(p.pending.events) // Parse has checked them
		if !e.Kind.Recorded() {
			continue
		}
		var focus geom.Vec
		if e.Kind == event.CameraCentre {
			focus = p.Pose(float64(p.Scene.Clock)).Frame.Pos
		}
		p.Scene.Apply(e, focus)
		p.applyExtras() // a penalty may have made more of them due
	}
}

func (p *Playback) applyExtras() {
	for len(p.pending.extras) > 0 && p.pending.extras[0].Time <= p.Scene.Clock {
		e := p.pending.extras[0]
		p.pending.extras = p.pending.extras[1:]
		if e.Kind != event.Die || e.Time < p.End() { // Step reports the one that ends the run
			p.Scene.Apply(e, geom.Vec{})
		}
	}
}

func (p *Playback) placeBlocks() {
	for i, block := range p.blocks {
		if track := &p.Tracks[i]; block != world.None && len(track.Samples) > 0 {
			sample := track.at(p.Scene.Clock)
			p.Scene.PlaceBody(block, sample.Pos, sample.Angle)
		}
	}
}

func (t *Track) at(clock int) Sample {
	next := sort.Search(len(t.Samples), func(i int) bool { return t.Samples[i].Clock > clock })
	if next == 0 || next == len(t.Samples) {
		return t.Samples[max(next-1, 0)]
	}
	from, to := t.Samples[next-1], t.Samples[next]
	part := float64(clock-from.Clock) / float64(to.Clock-from.Clock)
	return Sample{clock, from.Pos.Lerp(to.Pos, part), geom.LerpAngle(from.Angle, to.Angle, part)}
}
