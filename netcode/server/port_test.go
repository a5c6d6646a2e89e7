package server

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"berm/config"
	"berm/e2e/testkit"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/session"
)

func listen(t testing.TB, front Front) (*Server, *link.Port) {
	s, err := New(Options{Settings: config.Server{}.Defaults(), Key: identity.New()})
	port, portErr := link.Listen("127.0.0.1:0")
	if err = errors.Join(err, portErr); err != nil {
		t.Fatal(err)
	}
	go s.ServePort(port, front)
	t.Cleanup(func() { s.Close(); port.Close() })
	return s, port
}

func TestSessionsOfOneAddressShareThePort(t *testing.T) {
	_, port := listen(t, Front{})
	var sessions []*session.Session
	for _, key := range []*identity.Key{nil, nil, identity.New()} {
		s := session.Start(dialer(port), session.Options{Name: "Ada", Key: key})
		defer s.Close()
		s.SetLevel(level.Ref{ID: "hills"})
		testkit.Eventually(t, "it knows its outside address", func() bool { return s.Status().Outside.Addr() == port.Addr().Addr() })
		sessions = append(sessions, s)
	}
	for _, s := range sessions {
		seen := map[action.Rider]bool{}
		testkit.Eventually(t, "it sees both others", func() bool {
			for _, other := range sessions {
				other.SendFrames(time.Now(), []*frame.Frame{{}})
			}
			for _, e := range s.Drain() {
				if _, ok := e.Action.(*action.Frame); ok {
					seen[e.From] = true
				}
			}
			return len(seen) == 2
		})
	}
}

// caught keeps the last datagram that it is given.
type caught struct{ datagram []byte }

func (c *caught) SendDatagram(b []byte) { c.datagram = append(c.datagram[:0], b...) }

// puppet is a client of the port whose datagrams the test carries by hand, from any address it likes.
type puppet struct {
	conn   *conn.Conn
	client *Client
	last   caught
}

func newPuppet(t testing.TB, s *Server, port *link.Port, key *identity.Key, name string) *puppet {
	stream, err := net.Dial("tcp", port.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	p := &puppet{conn: conn.NewConn(stream, new(conn.Meter))}
	t.Cleanup(func() { p.conn.Close(nil) })
	_, err = p.conn.Join(conn.Applicant{Name: name, BindKey: name, Key: key, Trust: func(identity.Fingerprint) error { return nil }})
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

func (p *puppet) datagram(a action.Action) []byte {
	p.conn.Probe(&p.last, action.Packet{Action: a})
	return p.last.datagram
}

func (p *puppet) address() netip.AddrPort {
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
	s, port := listen(t, Front{})
	ada, eve := newPuppet(t, s, port, identity.New(), "Ada"), newPuppet(t, s, port, nil, "Eve")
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
		s.takeFromPort(new(conn.Unpacker), bytes.Clone(step.datagram), port, step.from)
		if frames := s.Stats().FramesIn; frames != step.frames || ada.address() != step.at {
			t.Errorf("%s: %d frames, at %v", step.name, frames, ada.address())
		}
	}
}

func TestAClassicClientRebindsOnlyWithItsKeyFromItsOwnAddress(t *testing.T) {
	s, port := listen(t, Front{})
	ada, first, second := newPuppet(t, s, port, nil, "Ada"), socket(t), socket(t)
	stranger := netip.AddrPortFrom(first.Addr().Next(), first.Port())
	for _, step := range []struct {
		key      string
		from, at netip.AddrPort
	}{{"Ada", first, first}, {"guess", second, first}, {"Ada", stranger, first}, {"Ada", second, second}} {
		if s.takeFromPort(new(conn.Unpacker), ada.datagram(&action.UDPBind{Key: step.key}), port, step.from); ada.address() != step.at {
			t.Errorf("%+v: at %v", step, ada.address())
		}
	}
}

func TestRelayingAFrameAllocatesNothing(t *testing.T) {
	s, port := listen(t, Front{})
	var u conn.Unpacker
	var puppets []*puppet
	for name, key := range map[string]*identity.Key{"Old": nil, "New": identity.New()} {
		p := newPuppet(t, s, port, key, name)
		s.takeFromPort(&u, p.datagram(&action.UDPBind{Key: name}), port, socket(t))
		puppets = append(puppets, p)
	}
	// Under the race detector, the pools of package ipv4 lose things on purpose.
	build, _ := debug.ReadBuildInfo()
	pooled := !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	const runs = FrameBurst - 1
	for _, p := range puppets {
		var datagrams [][]byte
		for range runs + 1 {
			datagrams = append(datagrams, bytes.Clone(p.datagram(&action.Frame{})))
		}
		before, from := s.Stats().FramesRelayed, p.address()
		allocations := testing.AllocsPerRun(runs, func() {
			s.takeFromPort(&u, datagrams[0], port, from)
			datagrams = datagrams[1:]
		})
		if relayed := s.Stats().FramesRelayed - before; pooled && allocations != 0 || relayed != runs+1 {
			t.Errorf("%s: %v allocations each for %d frames", p.conn.Dialect(), allocations, relayed)
		}
	}
}

func TestAFrontSharesAndGuardsThePort(t *testing.T) {
	foreign := make(chan string, 2)
	_, port := listen(t, Front{
		Admit: func(netip.Addr) error { return errors.New("Not you") },
		Stream: func(conn net.Conn) {
			defer conn.Close()
			text, _ := io.ReadAll(conn)
			foreign <- string(text)
		},
		Datagram: func(b []byte, _ netip.AddrPort) bool { foreign <- string(b); return true },
	})
	for _, network := range []string{"tcp", "udp"} {
		conn, err := net.Dial(network, port.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(conn, "something else")
		if conn.Close(); <-foreign != "something else" {
			t.Errorf("%s: the front got something different", network)
		}
	}
	s := session.Start(dialer(port), session.Options{Name: "Ada"})
	defer s.Close()
	ctx, cancel := context.WithTimeout(t.Context(), testkit.Patience)
	defer cancel()
	if _, err := s.Await(ctx, func(session.Status) bool { return false }); !errors.Is(err, conn.Refusal("Not you")) {
		t.Errorf("got %v", err)
	}
}

func dialer(port *link.Port) link.Dialer {
	return func(ctx context.Context) (link.Link, error) { return link.Dial(ctx, port.Addr().String()) }
}
