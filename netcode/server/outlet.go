package server

import (
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/race/referee"
)

// outlet is how the referee sends to the racers. It skips a client that has left the race.
type outlet struct{ s *Server }

func (o outlet) racer(id action.ID) *Client {
	if c := o.s.byID[id]; c != nil && c.mode == action.ModeRace {
		return c
	}
	return nil
}

func (o outlet) Send(to action.ID, p action.Packet) { o.Broadcast([]action.ID{to}, p) }

func (o outlet) Broadcast(to []action.ID, p action.Packet) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	racers := make([]*Client, 0, len(to))
	for _, id := range to {
		if c := o.racer(id); c != nil {
			racers = append(racers, c)
		}
	}
	o.s.broadcast(racers, p)
}

func (o outlet) SendLossy(to action.ID, p action.Packet) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	if c := o.racer(to); c != nil {
		_ = c.conn.SendLossy(p) // a client is not sent what it would not understand
	}
}

// Show sends a viewer all its frames together, which the system can take as one message.
func (o outlet) Show(viewers []referee.Viewer, frames []referee.RiderFrame) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	out := &o.s.relay
	defer out.fanout.Flush()
	for i := range frames {
		out.fanout.Add(frames[i].Rider, &frames[i].Frame)
	}
	for _, viewer := range viewers {
		c := o.racer(viewer.Client)
		if c == nil {
			continue
		}
		out.picks = out.picks[:0]
		if viewer.Own != nil {
			out.picks = append(out.picks, out.fanout.Add(action.Rider{Client: action.Server}, viewer.Own))
		}
		for i := 0; viewer.Rivals && i < len(frames); i++ {
			if frames[i].Rider.Client != c.id {
				out.picks = append(out.picks, i)
			}
		}
		out.fanout.Send(c.conn, out.picks)
		o.s.stats.FramesRelayed += uint64(len(out.picks))
	}
}

func (o outlet) SetLevel(client action.ID, ref level.Ref) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	if c := o.racer(client); c != nil {
		o.s.setLevel(c, ref)
	}
}
