package server

import (
	"net/netip"
	"slices"
	"time"

	"berm/netcode/internal/alarm"
	"berm/netcode/link"
	"berm/netcode/protocol/conn"
)

// A frame for a large room waits for its batch, and a racer's controls wait for the referee's next update. While the server
// wakes for those anyway, the port holds such datagrams, and the server reads them all just before it needs them. So holding
// delays nothing, and saves waking up for each one. Pings, other protocols and the frames of small games are not held.
const (
	// largeRace is how many bikes make it worth holding their controls.
	largeRace = smallRoom
	// If the port's queue fills up faster than by heldShare between two batches, it is read in between, at most every minReadGap.
	heldShare  = 0.25
	minReadGap = time.Millisecond
)

// holding is the state of the datagrams that the port holds.
type holding struct {
	port      *link.Port // nil unless there is one
	selection link.Selection
	active    bool
	forRace   bool

	take     func(datagram []byte, from netip.AddrPort)
	lastRead time.Time
	timer    timer // for a read that no batch needs
}

func (s *Server) initHolding() {
	h := &s.holding
	h.selection.Patterns = conn.RidingPatterns()
	h.take = func(datagram []byte, from netip.AddrPort) {
		if conn.Ours(datagram) {
			s.handleDatagram(h.lastRead, datagram, h.port, from)
		}
	}
	h.timer.init(&s.mu, func() {
		s.readQueue()
		s.updateHolding()
	})
}

// UsePort tells the server of the port whose datagrams it is handed, so that it can read frames and controls from there in
// batches when it is busy. From then on it runs on the real clock, even under testing/synctest.
func (s *Server) UsePort(port *link.Port) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return
	}
	s.holding.port, s.holding.active = port, false
	s.relay.alarm.Close()
	s.relay.alarm = alarm.System(s.sendNextBatch)
	s.relay.alarm.Set(0)
	if s.referee != nil {
		s.referee.useAlarm(alarm.System)
	}
}

// updateHolding has the port hold datagrams if somebody is about to read them, and otherwise not.
func (s *Server) updateHolding() {
	h := &s.holding
	if h.port == nil {
		return
	}
	wanted, was := h.forRace || !s.relay.due.IsZero(), h.active
	var selection link.Selection
	if wanted {
		h.selection.ExceptPorts = s.appendPromptPorts(h.selection.ExceptPorts[:0])
		selection = h.selection
	}
	h.active = h.port.Hold(selection)
	if !wanted && was {
		s.readQueue()
		h.timer.set(batchTime) // for one that the kernel had chosen to hold, but not queued yet
	}
}

// appendPromptPorts appends the UDP ports of the riders whose frames go out at once, in order.
func (s *Server) appendPromptPorts(ports []uint16) []uint16 {
	if s.riding > smallServer {
		return ports
	}
	for _, r := range s.rooms {
		if s.batchPeriod(r) > 0 {
			continue
		}
		for _, c := range r.clients {
			if c.path.addr.IsValid() {
				ports = append(ports, c.path.addr.Port())
			}
		}
	}
	slices.Sort(ports)
	return ports
}

// readHeld handles the datagrams that the port has held, if it holds any.
func (s *Server) readHeld() {
	if s.holding.active {
		s.readQueue()
	}
}

func (s *Server) readQueue() {
	h, now := &s.holding, time.Now()
	elapsed := min(now.Sub(h.lastRead), busyTime)
	h.lastRead = now
	if filled := h.port.ReadHeld(h.take); filled*float64(busyTime) > heldShare*float64(elapsed) {
		h.timer.set(max(time.Duration(float64(elapsed)*heldShare/filled), minReadGap))
	}
}

// beforeUpdate gives the referee the controls that have been held.
func (o outlet) beforeUpdate() {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	o.s.readHeld()
}

// afterUpdate is told how many bikes the referee will ride in its next update, which is soon if there are any.
func (o outlet) afterUpdate(bikes int) {
	o.s.mu.Lock()
	defer o.s.mu.Unlock()
	if h := &o.s.holding; h.forRace || bikes > largeRace {
		h.forRace = bikes > largeRace
		o.s.updateHolding()
	}
}
