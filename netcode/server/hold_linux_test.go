package server

import (
	"fmt"
	"math"
	"net"
	"testing"

	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
)

// socketClient is a client with a real socket. The test reads the port, as a gateway would.
type socketClient struct {
	*manualClient
	socket net.Conn
}

func (p socketClient) send(seat uint8, a action.Action) {
	p.conn.Probe(&p.last, action.Packet{From: action.Rider{Seat: seat}, Action: a})
	testkit.Must(p.socket.Write(p.last.datagram))
}

// wakes sends an action, which must be the next to reach the port's reader.
func (p socketClient) wakes(t *testing.T, port *link.Port, a action.Action) {
	t.Helper()
	p.send(0, a)
	buf := make([]byte, link.MaxDatagram)
	n, from, err := port.Receive(buf)
	if err != nil || string(buf[:n]) != string(p.last.datagram) {
		t.Fatalf("%T was sent, and %q came: %v", a, buf[:n], err)
	}
	p.client.server.HandleDatagram(buf[:n], port, from)
}

// busyPort returns a server with a large room and a small one. Its riders take turns at the dialects.
func busyPort(t *testing.T) (s *Server, port *link.Port, large, small []socketClient) {
	s, port = listen(t)
	if !port.Hold(s.holding.selection) || port.Hold(link.Selection{}) {
		t.Skip("this kernel cannot hold datagrams")
	}
	s.UsePort(port)
	var all []socketClient
	for i := range smallRoom + 3 {
		name := fmt.Sprint("rider", i)
		key := []*identity.Key{nil, identity.New()}[i%2]
		p := socketClient{newManualClient(t, s, port, key, name), testkit.Must(net.Dial("udp", port.Addr().String()))}
		t.Cleanup(func() { p.socket.Close() })
		p.wakes(t, port, &action.UDPBind{Key: name})
		all = append(all, p)
	}
	for _, p := range all[:2] {
		s.locked(func() { s.setLevel(p.client, level.Ref{ID: "dales"}) })
	}
	return s, port, all[2:], all[:2]
}

func (s *Server) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func TestOnlyWhatWaitsAnywayIsHeld(t *testing.T) {
	s, port, large, small := busyPort(t)
	outlet{s}.afterUpdate(largeRace + 1) // so that the port holds for however long the test takes
	for i := range 2 {
		before := s.Stats()
		for seat := range uint8(action.MaxSeats) {
			large[i].send(seat, &action.Frame{})
		}
		large[i].wakes(t, port, &action.Ping{Number: math.MinInt32})
		small[i].wakes(t, port, &action.Frame{})
		want := before.FramesRelayed + 1 + action.MaxSeats*smallRoom
		testkit.Eventually(t, "the frames have been relayed", func() bool {
			outlet{s}.beforeUpdate()
			return s.Stats().FramesRelayed == want
		})
	}
	for control := action.Brake; control <= action.Turn; control++ {
		large[0].send(0, &action.PlayerControl{Control: control})
		large[0].wakes(t, port, &action.Ping{})
	}
}

func TestThePortHoldsFramesOnlyWhileBatchesGoOut(t *testing.T) {
	s, port, large, _ := busyPort(t)
	holds := func() (active bool) {
		s.locked(func() { active = s.holding.active })
		return active
	}
	for round := range uint64(2) {
		large[0].wakes(t, port, &action.Frame{})
		testkit.Eventually(t, "the batch has gone", func() bool { return s.Stats().FramesRelayed == (round+1)*smallRoom })
		testkit.Eventually(t, "the port has stopped holding", func() bool { return !holds() })
	}
}

func TestAHeldFrameStaysOnItsLevel(t *testing.T) {
	s, port, large, _ := busyPort(t)
	outlet{s}.afterUpdate(largeRace + 1)
	rider := large[0]
	rider.send(0, &action.Frame{})
	rider.wakes(t, port, &action.Ping{})
	if err := rider.client.takeFromStream(action.Packet{Action: &action.PlayingLevel{Level: level.Ref{ID: "dales"}}}); err != nil {
		t.Fatal(err)
	}
	outlet{s}.beforeUpdate()
	if stats := s.Stats(); stats.FramesIn != 1 || stats.FramesRelayed != 0 {
		t.Errorf("%d frames came, and %d were relayed", stats.FramesIn, stats.FramesRelayed)
	}
}
