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

func (o outlet) Show(viewers []action.ID, frames []referee.RiderFrame) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	out := &o.s.relay
	defer out.fanout.Flush()
	for i := range frames {
		out.fanout.Add(frames[i].Rider, &frames[i].Frame)
	}
	for _, id := range viewers {
		out.picks = out.picks[:0]
		for i := range frames {
			if frames[i].Rider.Client != id {
				out.picks = append(out.picks, i)
			}
		}
		o.show(id)
	}
}

func (o outlet) ShowOwn(frames []referee.RiderFrame) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	out := &o.s.relay
	defer out.fanout.Flush()
	for i := range frames {
		out.picks = append(out.picks[:0], out.fanout.Add(action.Rider{Client: action.Server}, &frames[i].Frame))
		o.show(frames[i].Rider.Client)
	}
}

// show sends a racer the frames that have been picked.
func (o outlet) show(to action.ID) {
	if c, out := o.racer(to), &o.s.relay; c != nil {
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
