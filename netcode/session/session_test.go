package session

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/stun/v4"

	"berm/game/frame"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// The tests beside package server show a session with Berm's server. These show
// it with one that behaves as X-Moto's, and with none.

// stock mimics X-Moto's server for one client at a time: it binds once and answers no STUN.
type stock struct {
	mu          sync.Mutex
	conn        *conn.Conn
	connections int
	deaf        bool // to datagrams, as after the client's router has changed its port
	hung        bool
	stun, binds int
	frames      []Event
}

type directLink struct{ link.Link }

func (directLink) Path() link.Path { return link.Direct }

func (m *stock) dial(context.Context) (link.Link, error) {
	near, far := link.Pair(link.Conditions{})
	peer := conn.NewConn(far, new(conn.Meter))
	m.with(func() { m.conn, m.connections, m.deaf, m.hung = peer, m.connections+1, false, false })
	go func() {
		defer peer.Close(nil)
		for p, err := peer.Read(); err == nil; p, err = peer.Read() {
			m.with(func() { m.take(p) })
		}
	}()
	go func() {
		var u conn.Unpacker
		for buf := make([]byte, link.MaxDatagram); ; {
			n, err := far.ReceiveDatagram(buf)
			if err != nil {
				return
			}
			u.OpenPlain(buf[:n])
			m.with(func() {
				if p, ok := u.Next(); ok && !m.deaf {
					m.take(p)
				} else if stun.IsMessage(buf[:n]) {
					m.stun++
				}
			})
		}
	}()
	return directLink{near}, nil
}

func (m *stock) with(do func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	do()
}

func (m *stock) take(p action.Packet) {
	var answer action.Action
	switch a := p.Action.(type) {
	case *action.ClientInfos:
		answer, m.binds = &action.UDPBindQuery{}, 0
	case *action.UDPBind:
		m.binds++
		if m.binds == 1 {
			answer = &action.UDPBindValidation{}
		}
	case *action.Ping:
		answer = &action.Ping{Pong: true, Number: a.Number}
	case *action.Frame:
		m.frames = append(m.frames, Event{At: time.Now(), Packet: p})
	}
	if answer != nil && !m.hung {
		_ = m.conn.Send(action.FromServer(answer))
	}
}

func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func start(t *testing.T, dial link.Dialer, options Options) *Session {
	options.Name, options.Key = "Ada", identity.New()
	s := Start(dial, options)
	t.Cleanup(func() { s.Close(); <-s.Done(); wait(time.Minute) })
	wait(0)
	return s
}

func withStock(t *testing.T, test func(t *testing.T, s *Session, m *stock)) {
	synctest.Test(t, func(t *testing.T) {
		m := &stock{}
		test(t, start(t, m.dial, Options{}), m)
	})
}

func TestSeatsTakeTurnsOnAStockServer(t *testing.T) {
	withStock(t, func(t *testing.T, s *Session, m *stock) {
		for range 600 {
			s.SendFrames(time.Now(), []*frame.Frame{{}, nil, {}, {}})
			wait(time.Second / 60)
		}
		var bySeat [action.MaxSeats]int
		for i, f := range m.frames {
			bySeat[f.From.Seat]++
			if i > 0 && f.At.Sub(m.frames[i-1].At) <= 66*time.Millisecond {
				t.Fatalf("frame %d would be dropped", i)
			}
		}
		if bySeat != [...]int{40, 0, 40, 40} {
			t.Errorf("frames by seat: %v", bySeat)
		}
	})
}

func TestAStockServerIsAskedForSTUNThreeTimes(t *testing.T) {
	withStock(t, func(t *testing.T, s *Session, m *stock) {
		wait(time.Minute)
		if status := s.Status(); m.stun != 3 || m.connections != 1 || !status.UDP || status.Dialect != "classic" {
			t.Errorf("%d requests, %d connections, %+v", m.stun, m.connections, status)
		}
	})
}

func TestARebindOnAStockServerMakesANewConnection(t *testing.T) {
	withStock(t, func(t *testing.T, s *Session, m *stock) {
		wait(10 * time.Second)
		s.Drain()
		m.with(func() { m.deaf = true })
		wait(4 * time.Second)
		var kinds []EventKind
		for _, e := range s.Drain() {
			kinds = append(kinds, e.Kind)
		}
		if !slices.Equal(kinds, []EventKind{Disconnected, Joined}) || !s.Status().UDP {
			t.Errorf("got %v and %+v", kinds, s.Status())
		}
	})
}

func TestASilentServerIsShownAndThenGivenUp(t *testing.T) {
	withStock(t, func(t *testing.T, s *Session, m *stock) {
		m.with(func() { m.hung = true })
		wait(stallTime + time.Second)
		if !s.Status().Stalled {
			t.Errorf("got %+v", s.Status())
		}
		wait(SilenceTime)
		if m.connections != 2 || s.Status().Stalled {
			t.Errorf("%d connections, %+v", m.connections, s.Status())
		}
	})
}

func TestWhatAStockServerSaysIsMadeSafe(t *testing.T) {
	withStock(t, func(t *testing.T, s *Session, m *stock) {
		for _, p := range []action.Packet{
			action.FromServer(&action.ChangeClients{Changes: []action.ClientChange{{Client: 4, Name: "Bob"}}}),
			action.FromServer(&action.ChangeClients{Changes: []action.ClientChange{{Client: 4, Name: "Rob\x1b"}}}), // a rename
			action.From(4, &action.Message{Text: "hi\a"}),
		} {
			_ = m.conn.Send(p)
		}
		wait(0)
		events := s.Drain()
		last := events[len(events)-1]
		if chat, ok := last.Action.(*action.Chat); !ok || chat.Text != "hi" || last.Name != "Rob" || len(s.Players()) != 1 {
			t.Errorf("got %+v, with %+v", last, s.Players())
		}
	})
}

func TestFallingBackToClassicNeedsThePlayersWord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		known := identity.KnownServer(t.TempDir(), "example:4130")
		if err := known.Remember(identity.New().Fingerprint()); err != nil {
			t.Fatal(err)
		}
		s := start(t, new(stock).dial, Options{Known: known})
		wait(time.Minute)
		if !errors.Is(s.Status().Err, ErrClassicOnly) {
			t.Fatalf("got %+v", s.Status())
		}
		s.Trust()
		wait(0)
		if s.Status().State != Connected {
			t.Errorf("got %+v", s.Status())
		}
	})
}

func TestAFailedJoinSaysWhy(t *testing.T) {
	failing := func(err error) link.Dialer {
		return func(context.Context) (link.Link, error) { return nil, &net.OpError{Op: "dial", Err: err} }
	}
	saying := func(text string) link.Dialer {
		return func(context.Context) (link.Link, error) {
			near, far := link.Pair(link.Conditions{})
			go func() {
				defer far.Close()
				_, _ = io.WriteString(far, text)
				_, _ = io.Copy(io.Discard, far)
			}()
			return near, nil
		}
	}
	for _, c := range []struct {
		dial link.Dialer
		want error
	}{
		{failing(syscall.ECONNREFUSED), ErrRefused},
		{failing(os.NewSyscallError("connectex", wsaeConnRefused)), ErrRefused},
		{failing(os.NewSyscallError("connectex", wsaeHostUnreach)), ErrNoAnswer},
		{failing(os.NewSyscallError("wsarecv", wsaeConnReset)), ErrHungUp},
		{failing(os.NewSyscallError("write", syscall.EPIPE)), ErrHungUp},
		{failing(os.ErrDeadlineExceeded), ErrNoAnswer},
		{failing(&net.DNSError{Name: "nowhere", IsNotFound: true}), ErrNameNotFound},
		{saying(""), ErrNoAnswer},
		{saying("SSH-2.0\r\n"), ErrNotAServer},
		{saying("54\n-1\n0\nserverError\nServer protocol version incompatible\n"), ErrVersion},
		{saying("35\n-1\n0\nserverError\nConnexion refused\n"), ErrBanned},
	} {
		synctest.Test(t, func(t *testing.T) {
			status, _ := start(t, c.dial, Options{}).Await(t.Context(), func(s Status) bool { return s.Err != nil })
			if !errors.Is(status.Err, c.want) {
				t.Errorf("got %v, want %v", status.Err, c.want)
			}
		})
	}
}

func TestFramesAreSentAndDrainedWithoutAllocation(t *testing.T) {
	withStock(t, func(t *testing.T, s *Session, _ *stock) {
		s.current.conn.UseDatagrams(nowhere{})
		p, seats, now := action.From(4, &action.Frame{Frame: frame.Frame{X: 5}}), []*frame.Frame{{}}, time.Now()
		s.Drain()
		if n := testing.AllocsPerRun(100, func() {
			now = now.Add(time.Second)
			s.SendFrames(now, seats)
			s.current.receive(p, false)
			if events := s.Drain(); len(events) != 1 || events[0].Action.(*action.Frame).X != 5 {
				t.Fatalf("got %+v", events)
			}
		}); n != 0 {
			t.Errorf("%v allocations", n)
		}
	})
}

type nowhere struct{}

func (nowhere) SendDatagram([]byte) {}

func TestAFirstJoinIsTriedAgainOnlyAfterSilence(t *testing.T) {
	hangUpAfter := func(d time.Duration) link.Dialer {
		return func(context.Context) (link.Link, error) {
			near, far := link.Pair(link.Conditions{})
			time.AfterFunc(d, func() { far.Close() })
			return near, nil
		}
	}
	failing := func(err error) link.Dialer { return func(context.Context) (link.Link, error) { return nil, err } }
	for name, c := range map[string]struct {
		dial link.Dialer
		want State
	}{
		"no connection":         {failing(os.ErrDeadlineExceeded), Connecting},
		"no name server":        {failing(&net.DNSError{IsTimeout: true}), Connecting},
		"no handshake":          {hangUpAfter(30 * time.Second), Connecting},
		"the server's deadline": {hangUpAfter(5 * time.Second), Connecting},
		"a prompt hang-up":      {hangUpAfter(time.Millisecond), Failed},
		"no game":               {failing(syscall.ECONNREFUSED), Failed},
		"no such name":          {failing(&net.DNSError{IsNotFound: true}), Failed},
	} {
		synctest.Test(t, func(t *testing.T) {
			var mended atomic.Bool
			s := start(t, func(ctx context.Context) (link.Link, error) {
				if mended.Load() {
					return new(stock).dial(ctx)
				}
				return c.dial(ctx)
			}, Options{})
			wait(10 * time.Minute)
			if status := s.Status(); status.State != c.want || status.Err == nil {
				t.Errorf("%s: %v, %v", name, status.State, status.Err)
			}
			mended.Store(true)
			wait(HandshakeTime + time.Second)
			if in := s.Status().State == Connected; in != (c.want == Connecting) {
				t.Errorf("%s: %v once the line is mended", name, s.Status().State)
			}
		})
	}
}
