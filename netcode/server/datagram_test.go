package server

import (
	"bytes"
	"errors"
	"net"
	"net/netip"
	"testing"

	"berm/config"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// listen serves the streams of a port. The tests hand its datagrams to the server themselves.
func listen(t testing.TB) (*Server, *link.Port) {
	s := testkit.Must(New(Options{Settings: config.Server{}.Defaults(), Key: identity.New()}))
	port := testkit.Must(link.Listen("127.0.0.1:0"))
	go func() {
		for {
			stream, err := port.TCP.Accept()
			if err != nil {
				return
			}
			go s.Accept(stream).Serve(nil)
		}
	}()
	t.Cleanup(func() { s.Close(); port.Close() })
	return s, port
}

// caught keeps the last datagram that it is given.
type caught struct{ datagram []byte }

func (c *caught) SendDatagram(b []byte) { c.datagram = append(c.datagram[:0], b...) }

// manualClient is a client of the port whose datagrams the test carries by hand, from any address it likes.
type manualClient struct {
	conn   *conn.Conn
	client *Client
	last   caught
}

func newManualClient(t testing.TB, s *Server, port *link.Port, key *identity.Key, name string) *manualClient {
	stream, err := net.Dial("tcp", port.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	p := &manualClient{conn: conn.NewConn(stream, new(conn.Meter))}
	t.Cleanup(func() { p.conn.Close(nil) })
	_, err = p.conn.Join(conn.JoinOptions{Name: name, BindKey: name, Key: key, Trust: func(identity.Fingerprint) error { return nil }})
	for _, a := range []action.Action{&action.UDPBindValidation{}, &action.PlayingLevel{Level: level.Ref{ID: "hills"}}} {
		err = errors.Join(err, p.conn.Send(action.Packet{Action: a}))
	}
	if err != nil {
		t.Fatal(err)
	}
	p.client = s.Client(action.ID(s.lastID.Load()))
	testkit.Eventually(t, "it rides", func() bool { return p.client.Info().Level.ID != "" })
	return p
}

func (p *manualClient) datagram(a action.Action) []byte {
	p.conn.Probe(&p.last, action.Packet{Action: a})
	return p.last.datagram
}

func (p *manualClient) address() netip.AddrPort {
	p.client.server.mu.Lock()
	defer p.client.server.mu.Unlock()
	return p.client.path.addr
}

// socket returns the address of a UDP socket that nobody reads.
func socket(t testing.TB) netip.AddrPort {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return link.AddrPort(conn.LocalAddr())
}

func TestOnlyAGenuineNewDatagramCountsOrMovesAClient(t *testing.T) {
	s, port := listen(t)
	ada, eve := newManualClient(t, s, port, identity.New(), "Ada"), newManualClient(t, s, port, nil, "Eve")
	home, elsewhere := socket(t), socket(t)
	late, first := bytes.Clone(ada.datagram(&action.Frame{})), bytes.Clone(ada.datagram(&action.Frame{}))
	tampered := bytes.Clone(ada.datagram(&action.Frame{}))
	tampered[len(tampered)/2]++
	for _, step := range []struct {
		name     string
		datagram []byte
		from     netip.AddrPort
		frames   uint64
		at       netip.AddrPort
	}{
		{"genuine", first, home, 1, home},
		{"replayed", first, elsewhere, 1, home},
		{"tampered", tampered, elsewhere, 1, home},
		{"unsealed", bytes.Clone(eve.datagram(&action.Frame{})), home, 1, home},
		{"her key, unsealed", bytes.Clone(eve.datagram(&action.UDPBind{Key: "Ada"})), elsewhere, 1, home},
		{"another's key from her address", bytes.Clone(eve.datagram(&action.UDPBind{Key: "Eve"})), home, 1, home},
		{"overtaken", late, elsewhere, 2, home},
		{"after a rebind", ada.datagram(&action.Frame{}), elsewhere, 3, elsewhere},
	} {
		s.HandleDatagram(bytes.Clone(step.datagram), port, step.from)
		if frames := s.Stats().FramesIn; frames != step.frames || ada.address() != step.at {
			t.Errorf("%s: %d frames, at %v", step.name, frames, ada.address())
		}
	}
}

func TestAClassicClientRebindsOnlyWithItsKeyFromItsOwnAddress(t *testing.T) {
	s, port := listen(t)
	ada, first, second := newManualClient(t, s, port, nil, "Ada"), socket(t), socket(t)
	stranger := netip.AddrPortFrom(first.Addr().Next(), first.Port())
	for _, step := range []struct {
		key      string
		from, at netip.AddrPort
	}{{"Ada", first, first}, {"guess", second, first}, {"Ada", stranger, first}, {"Ada", second, second}} {
		s.HandleDatagram(ada.datagram(&action.UDPBind{Key: step.key}), port, step.from)
		if ada.address() != step.at {
			t.Errorf("%+v: at %v", step, ada.address())
		}
	}
}

func TestRelayingAFrameAllocatesNothing(t *testing.T) {
	s, port := listen(t)
	var manualClients []*manualClient
	for name, key := range map[string]*identity.Key{"Old": nil, "New": identity.New()} {
		p := newManualClient(t, s, port, key, name)
		s.HandleDatagram(p.datagram(&action.UDPBind{Key: name}), port, socket(t))
		manualClients = append(manualClients, p)
	}
	const runs = FrameBurst - 1
	for _, p := range manualClients {
		var datagrams [][]byte
		for range runs + 1 {
			datagrams = append(datagrams, bytes.Clone(p.datagram(&action.Frame{})))
		}
		before, from := s.Stats().FramesRelayed, p.address()
		allocations := testing.AllocsPerRun(runs, func() {
			s.HandleDatagram(datagrams[0], port, from)
			datagrams = datagrams[1:]
		})
		if relayed := s.Stats().FramesRelayed - before; allocations != 0 || relayed != runs+1 {
			t.Errorf("%s: %v allocations each for %d frames", p.conn.Dialect(), allocations, relayed)
		}
	}
}
