package server

import (
	"cmp"
	"slices"
	"time"
)

// In a room of more than Crowd riders, each client gets every frame of those
// nearest to it along the level, and a few of everybody else's.
const (
	Crowd     = 128
	nearest   = 16  // frames for a client in each batch
	furthest  = 256 // frames that are looked through to find those, where many are on other versions
	farFrames = 600 // frames a second that go to the whole room
	// restTime is how long after its last frame a seat still counts as watching.
	restTime = 10 * time.Second
)

// sortCrowd reports whether a room is crowded. If so, it sorts the frames from
// left to right, and notes those whose turn it is to go to everybody.
func (out *relay) sortCrowd(now time.Time, r *room) bool {
	riders := 0
	for _, c := range r.clients {
		riders += len(c.frames)
	}
	if riders <= Crowd {
		return false
	}
	slices.SortFunc(r.pending, func(a, b queuedFrame) int { return cmp.Compare(a.frame.X, b.frame.X) })
	turn := time.Duration(riders) * time.Second / farFrames
	out.far = out.far[:0]
	for i := range r.pending {
		f := &r.pending[i]
		if sent := &f.from.frames[f.seat]; now.Sub(sent.seenByAll) >= turn {
			sent.seenByAll, f.toAll, out.far = now, true, append(out.far, i)
		}
	}
	return true
}

// pickNearest picks a client's frames from a sorted crowd's. Its seats share the allowance.
func (out *relay) pickNearest(now time.Time, r *room, c *Client) {
	watching := func(seat int) bool { return seat == 0 || now.Sub(c.frames[seat].seen) < restTime }
	seats := 0
	for seat := range c.frames {
		if watching(seat) {
			seats++
		}
	}
	for seat := range c.frames {
		if watching(seat) {
			out.pickAround(r, c, c.frames[seat].x, nearest/seats)
		}
	}
	slices.Sort(out.picks)
	out.picks = slices.Compact(out.picks)
	for _, i := range out.far {
		if r.shows(c, r.pending[i].from) {
			out.picks = append(out.picks, i)
		}
	}
}

// pickAround walks outwards from x over n frames that a client is to see.
func (out *relay) pickAround(r *room, c *Client, x float32, n int) {
	frames := r.pending
	right, _ := slices.BinarySearchFunc(frames, x, func(f queuedFrame, x float32) int { return cmp.Compare(f.frame.X, x) })
	for left := right - 1; n > 0 && right-left <= furthest && (left >= 0 || right < len(frames)); {
		i := right
		if right == len(frames) || left >= 0 && x-frames[left].frame.X < frames[right].frame.X-x {
			i, left = left, left-1
		} else {
			right++
		}
		if !r.shows(c, frames[i].from) {
			continue
		}
		n--
		if !frames[i].toAll {
			out.picks = append(out.picks, i)
		}
	}
}
