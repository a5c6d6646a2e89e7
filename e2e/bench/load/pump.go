//go:build e2e && linux

package load

import (
	"math"
	"math/rand/v2"
	"time"

	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

const (
	// readBeats is how often a rider reads its socket. Reading much at once is cheaper.
	readBeats = 5
	// waitBeats is how often it sends until all have joined, as a client in its menus does.
	waitBeats = 10
)

// pump is the scratch space of the one goroutine that handles all datagrams.
type pump struct {
	inbox    *inbox
	unpacker conn.Unpacker
	fanout   conn.Fanout
}

// pump gives each rider one turn in every beat. The turns are evenly spread, and
// shuffled so that the riders of a room are not in step.
func (c *Crowd) pump() {
	p := pump{inbox: newInbox()}
	order := rand.New(rand.NewPCG(1, 2)).Perm(c.Size)
	for beat, start := 0, time.Now(); c.ctx.Err() == nil; beat, start = beat+1, start.Add(Beat) {
		if time.Since(start) > Beat/4 { // a real client does not make up for a stall either
			start = time.Now()
		}
		for turn, index := range order {
			time.Sleep(time.Until(start.Add(Beat * time.Duration(turn) / time.Duration(c.Size))))
			if r := c.riders[index]; r.joined.Load() {
				c.mu.Lock()
				if !r.confirmed || (beat+turn)%readBeats == 0 {
					c.receive(&p, r)
				}
				if c.complete || (beat+turn)%waitBeats == 0 {
					c.send(&p, r, beat)
				}
				c.mu.Unlock()
			}
		}
	}
}

func (c *Crowd) receive(p *pump, r *loadClient) {
	for datagram, arrived := range r.socket.waiting(p.inbox) {
		c.tally.datagram(arrived, len(datagram))
		if _, ok := p.unpacker.Open(r.conn, datagram); !ok {
			continue
		}
		for packet, ok := p.unpacker.Next(); ok; packet, ok = p.unpacker.Next() {
			switch a := packet.Action.(type) {
			case *action.Frame:
				if from := c.byID[packet.From.Client]; from != nil {
					c.tally.frame(from.sent[beatOf(&a.Frame)%remembered], arrived, from.index-r.index)
				}
			case *action.UDPBind:
				if !r.confirmed {
					r.confirmed = true
					r.send(&action.UDPBindValidation{})
				}
			case *action.Ping:
				r.take(packet)
			}
		}
	}
}

func (c *Crowd) send(p *pump, r *loadClient, beat int) {
	if !r.conn.UsesDatagrams() {
		return
	}
	place, step := r.index%c.Room, beat%(2*len(c.Run))
	f := c.Run[min(step, 2*len(c.Run)-1-step)]
	f.X += float32(place) * c.Spacing
	f.Time = float32(float64(beat) * Beat.Seconds())
	now := time.Now()
	r.sent[beat%remembered] = now
	c.tally.sent(now, place, c.Room)
	p.fanout.Send(r.conn, []int{p.fanout.Add(action.Rider{}, &f)})
	p.fanout.Flush()
}

func beatOf(f *frame.Frame) int { return int(math.Round(float64(f.Time) / Beat.Seconds())) }
