package server_test

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"berm/config"
	"berm/game/frame"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/server"
	"berm/netcode/session"
)

// lab is a server and its clients on links in memory, on a fake clock.
type lab struct {
	*testing.T
	*server.Server
	current    atomic.Pointer[server.Server] // the same, for the sessions' goroutines
	compact    bool                          // the dialect of those who join
	conditions link.Conditions
	address    netip.Addr // of the next to join
	log        lockedBuffer
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

// bothDialects runs a test once in each dialect.
func bothDialects(t *testing.T, test func(*lab)) {
	t.Run("classic", func(t *testing.T) { inLab(t, func(l *lab) { l.compact = false; test(l) }) })
	t.Run("compact", func(t *testing.T) { inLab(t, test) })
}

func inLab(t *testing.T, test func(*lab)) {
	synctest.Test(t, func(t *testing.T) {
		l := &lab{T: t, compact: true, address: netip.MustParseAddr("127.0.0.1")}
		l.start(identity.New())
		test(l)
	})
}

func (l *lab) start(key *identity.Key) {
	log := slog.New(slog.NewTextHandler(&l.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s, err := server.New(server.Options{Settings: config.Server{}.Defaults(), Key: key, Log: log})
	if err != nil {
		l.Fatal(err)
	}
	l.Server = s
	l.current.Store(s)
	l.Cleanup(func() { s.Close(); time.Sleep(time.Minute) }) // until every link has delivered or given up
}

func (l *lab) configure(edit func(*config.Server)) {
	settings := l.Settings()
	edit(&settings)
	if err := l.Reconfigure(settings); err != nil {
		l.Fatal(err)
	}
}

// wait lets time pass, and everything happen that is due.
func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// addressedLink is one end of a link that is not the host's.
type addressedLink struct {
	link.Link
	from    netip.Addr
	blocked *atomic.Bool
}

func (g addressedLink) Path() link.Path { return link.Punched }

func (g addressedLink) RemoteAddr() net.Addr {
	return net.UDPAddrFromAddrPort(netip.AddrPortFrom(g.from, 1))
}

func (g addressedLink) SendDatagram(b []byte) {
	if !g.blocked.Load() {
		g.Link.SendDatagram(b)
	}
}

func (l *lab) dial(from netip.Addr, blocked *atomic.Bool) link.Link {
	near, far := link.Pair(l.conditions)
	go l.current.Load().ServeLink(addressedLink{far, from, blocked})
	return addressedLink{near, from, blocked}
}

// player is a session, and what it has received.
type player struct {
	*session.Session
	id      action.ID
	blocked atomic.Bool // its datagrams, both ways
	dead    atomic.Bool // it dials no more
	link    atomic.Pointer[link.Link]
}

func (l *lab) begin(options session.Options) *player {
	if l.compact && options.Key == nil {
		options.Key = identity.New()
	}
	p, from := &player{}, l.address
	p.Session = session.Start(func(context.Context) (link.Link, error) {
		if p.dead.Load() {
			return nil, net.ErrClosed
		}
		near := l.dial(from, &p.blocked)
		p.link.Store(&near)
		return near, nil
	}, options)
	l.Cleanup(p.Close)
	wait(20 * l.conditions.Delay)
	for _, c := range l.Clients() {
		if c.Info().Name == options.Name {
			p.id = c.ID()
		}
	}
	return p
}

func (l *lab) join(name, levelID string) *player {
	l.Helper()
	p := l.begin(session.Options{Name: name})
	if status := p.Status(); status.State != session.Connected {
		l.Fatalf("%s is %v: %v", name, status.State, status.Err)
	}
	p.SetLevel(level.Ref{ID: levelID})
	wait(2 * l.conditions.Delay)
	return p
}

// raw returns a classic connection that has said these things, for a test to go on by hand.
func (l *lab) raw(actions ...action.Action) (*conn.Conn, link.Link) {
	near := l.dial(l.address, new(atomic.Bool))
	conn := conn.NewConn(near, new(conn.Meter))
	l.Cleanup(func() { conn.Close(nil) })
	for _, a := range actions {
		if err := conn.Send(action.Packet{Action: a}); err != nil {
			l.Fatal(err)
		}
	}
	synctest.Wait()
	return conn, near
}

func hello(version int32, name string) []action.Action {
	return []action.Action{&action.ClientInfos{Version: version, BindKey: name}, &action.ChangeName{Name: name}}
}

// next returns a connection's next action of a type, or nil at its end.
func next[A action.Action](conn *conn.Conn) (none A) {
	for p, err := conn.Read(); err == nil; p, err = conn.Read() {
		if a, ok := p.Action.(A); ok {
			return a
		}
	}
	return none
}

// received drains a player's events, and returns those with one type of action.
func received[A action.Action](p *player) (events []session.Event, actions []A) {
	synctest.Wait()
	for _, e := range p.Drain() {
		if a, ok := e.Action.(A); ok {
			events, actions = append(events, e), append(actions, a)
		}
	}
	return events, actions
}

func (p *player) chat() (lines []string) {
	events, actions := received[action.Action](p)
	for i, a := range actions {
		switch a := a.(type) {
		case *action.Chat:
			lines = append(lines, events[i].Name+": "+a.Text)
		case *action.Notice:
			lines = append(lines, ": "+a.Text)
		}
	}
	return lines
}

func (p *player) frames() map[action.Rider]int {
	counts := map[action.Rider]int{}
	events, _ := received[*action.Frame](p)
	for _, e := range events {
		counts[e.From]++
	}
	return counts
}

func (p *player) others() (names []string) {
	synctest.Wait()
	for _, other := range p.Players() {
		names = append(names, other.Name+"@"+other.Level.ID)
	}
	return names
}

// ride offers frames for some seats 60 times a second.
func ride(d time.Duration, seats int, players ...*player) {
	frames := slices.Repeat([]*frame.Frame{{}}, seats)
	for end := time.Now().Add(d); time.Now().Before(end); wait(time.Second/60 + 1) {
		for _, p := range players {
			p.SendFrames(time.Now(), frames)
		}
	}
}

func (l *lab) frameRate() int {
	if l.compact {
		return 30
	}
	return 10
}

func (l *lab) want(what string, got []string, want ...string) {
	l.Helper()
	if !slices.Equal(got, want) {
		l.Errorf("%s: got %q, want %q", what, got, want)
	}
}
