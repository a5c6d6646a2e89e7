package relay

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"

	"berm/config"
	"berm/e2e/testkit"
	"berm/netcode/internal/inbox"
	"berm/netcode/link"
)

// lab joins a relay and TURN clients in memory, on the fake clock.
type lab struct {
	t       *testing.T
	server  *Server
	clients [8]*inbox.Conn // by port
	made    int
	cut     atomic.Bool // the clients can no longer be heard
}

func clientAddr() netip.Addr { return netip.MustParseAddr("203.0.113.1") }

func newLab(t *testing.T, limits config.Public) *lab {
	l := &lab{t: t}
	relay := &net.UDPAddr{IP: net.IPv4(198, 51, 100, 1), Port: 4130}
	for port := range l.clients {
		addr := netip.AddrPortFrom(clientAddr(), uint16(port))
		l.clients[port] = inbox.New(net.UDPAddrFromAddrPort(addr), 1000, func(p []byte, _ net.Addr) {
			if !l.cut.Load() {
				l.server.HandleDatagram(p, addr)
			}
		})
	}
	var err error
	l.server, err = New(limits, func(p []byte, to netip.AddrPort) {
		if to.Addr() != clientAddr() {
			t.Errorf("the relay sent to %s, which is not its client", to)
		}
		l.clients[to.Port()].Deliver(p, relay)
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		l.server.Close()
		time.Sleep(time.Hour)
	})
	return l
}

func (l *lab) allocate(username, password string) (net.PacketConn, error) {
	testkit.NeedInterfaces(l.t)
	socket := l.clients[l.made]
	l.made++
	client, err := turn.NewClient(&turn.ClientConfig{
		Conn: socket, TURNServerAddr: "198.51.100.1:4130", Username: username, Password: password,
		LoggerFactory: &logging.DefaultLoggerFactory{},
	})
	err = errors.Join(err, client.Listen())
	if err != nil {
		l.t.Fatal(err)
	}
	l.t.Cleanup(func() {
		client.Close()
		socket.Close()
	})
	conn, err := client.Allocate()
	if err == nil {
		l.t.Cleanup(func() { conn.Close() })
	}
	return conn, err
}

// pair returns the two allocations of a new grant, with each permitting the other.
func (l *lab) pair() (a, b net.PacketConn) {
	username, password, _ := l.server.Grant(clientAddr())
	a, errA := l.allocate(username, password)
	b, errB := l.allocate(username, password)
	if err := errors.Join(errA, errB); err != nil {
		l.t.Fatal(err)
	}
	_, _ = b.WriteTo([]byte("hello"), a.LocalAddr())
	synctest.Wait()
	return a, b
}

func received(conn net.PacketConn) (bytes int) {
	for p := make([]byte, 2000); ; {
		_ = conn.SetReadDeadline(time.Now().Add(time.Second))
		n, _, err := conn.ReadFrom(p)
		if err != nil {
			return bytes
		}
		bytes += n
	}
}

func TestAPairReachesOnlyItselfAndOutlivesItsCredentials(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, config.DefaultPublic())
		a, b := l.pair()
		_, bystander := l.pair()
		for _, peer := range []string{"127.0.0.1:4130", "10.0.0.1:53", "192.168.1.1:80", "198.51.100.1:4130", "203.0.113.9:49153"} {
			if _, err := a.WriteTo([]byte("x"), net.UDPAddrFromAddrPort(netip.MustParseAddrPort(peer))); err == nil {
				t.Errorf("permitted to send to %s", peer)
			}
		}
		time.Sleep(20 * time.Minute)
		if _, err := a.WriteTo([]byte("frame"), b.LocalAddr()); err != nil || received(b) != len("frame") {
			t.Errorf("the pair no longer connects: %v", err)
		}
		if link.AddrPort(bystander.LocalAddr()) != link.AddrPort(b.LocalAddr()) || received(bystander) != 0 {
			t.Error("another pair, at the same relayed address, heard it")
		}
	})
}

func TestCredentialsAreShortLivedAndGoodForOnePair(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, config.DefaultPublic())
		username, password, _ := l.server.Grant(clientAddr())
		for i, try := range []struct {
			password string
			want     bool
		}{{"wrong", false}, {password, true}, {password, true}, {password, false}} {
			if _, err := l.allocate(username, try.password); (err == nil) != try.want {
				t.Errorf("allocation %d: %v", i, err)
			}
		}
		username, password, _ = l.server.Grant(clientAddr())
		time.Sleep(GrantLife + time.Second)
		if _, err := l.allocate(username, password); err == nil {
			t.Error("old credentials made an allocation")
		}
	})
}

func TestQuotas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, config.Public{Relays: 6, PerAddress: 4, RelayKBPerSecond: 20})
		granted := func(addr netip.Addr) bool {
			_, _, ok := l.server.Grant(addr)
			return ok
		}
		a, b := l.pair()
		other := clientAddr().Next()
		if !granted(clientAddr()) || granted(clientAddr()) || !granted(other) || granted(other) {
			t.Error("the quotas per address and in all are not 2 and 3 pairs")
		}
		for range 100 {
			_, _ = a.WriteTo(make([]byte, 1000), b.LocalAddr())
			synctest.Wait()
		}
		if got := received(b); got != 20_000 {
			t.Errorf("a burst of 100 KB delivered %d bytes", got)
		}
		a.Close()
		b.Close()
		time.Sleep(GrantLife + time.Second)
		for _, from := range []netip.Addr{clientAddr(), clientAddr(), other} {
			if !granted(from) {
				t.Error("closed and unused grants still count")
			}
		}
	})
}

func TestAnIPv6NetworkCountsAsOneAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, config.Public{Relays: 100, PerAddress: 2, RelayKBPerSecond: 20})
		for _, c := range []struct {
			from string
			want bool
		}{{"2001:db8:0:1::1", true}, {"2001:db8:0:1::2", false}, {"2001:db8:0:2::1", true}} {
			if _, _, ok := l.server.Grant(netip.MustParseAddr(c.from)); ok != c.want {
				t.Errorf("%s was granted a relay: %v", c.from, ok)
			}
		}
	})
}

func TestAVanishedPairGivesItsPlaceBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLab(t, config.Public{Relays: 2, PerAddress: 2, RelayKBPerSecond: 20})
		l.pair()
		l.cut.Store(true)
		for _, c := range []struct {
			after time.Duration
			free  bool
		}{{allocationLife - 10*time.Second, false}, {20 * time.Second, true}} {
			time.Sleep(c.after)
			if _, _, free := l.server.Grant(clientAddr()); free != c.free {
				t.Errorf("after %v more, a place is free: %v", c.after, free)
			}
		}
	})
}
