package tunnel

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// cable is a carrier in memory that can be cut.
type cable struct {
	link.Link
	path         link.Path
	cut, cutBack *atomic.Bool
}

func (c cable) Way() Way                   { return Way{Path: c.path} }
func (c cable) Read(p []byte) (int, error) { return c.ReceiveDatagram(p) }

func (c cable) Write(p []byte) (int, error) {
	if !c.cut.Load() {
		c.SendDatagram(p)
	}
	return len(p), nil
}

type fixture struct {
	t        *testing.T
	invite   invite.Invite
	listener *Listener
	accepted chan *HostConn
	cables   uint64
	fromPort func(p []byte) // takes what the host sends from the game's port
}

func newFixture(t *testing.T) *fixture {
	key, secret := identity.New(), invite.NewSecret()
	cert, err := key.Certificate()
	if err != nil {
		t.Fatal(err)
	}
	f := &fixture{t: t, invite: invite.Invite{Key: invite.KeyOf(key.Fingerprint()), Secret: secret}, accepted: make(chan *HostConn, 1)}
	f.listener, err = Listen(Host{
		Certificate:  cert,
		SendDatagram: func(p []byte, _ netip.AddrPort) { f.fromPort(p) },
		Admit:        func(shown invite.Secret, _ Hello, _ Way) bool { return shown == secret },
		Serve:        func(_ invite.Secret, c *HostConn) { f.accepted <- c },
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		f.listener.Close()
		time.Sleep(3 * IdleTimeout) // on the fake clock: lets everything that waits give up
	})
	return f
}

// plug returns the client's end of a new carrier to the host.
func (f *fixture) plug(path link.Path, loss float64) cable {
	f.cables++
	near, far := link.Pair(link.Conditions{Delay: 20 * time.Millisecond, Loss: loss, Seed: f.cables})
	up, down := new(atomic.Bool), new(atomic.Bool)
	go f.listener.Carry(cable{far, path, down, up})
	return cable{near, path, up, down}
}

func (f *fixture) connect(over cable) (*ClientConn, *HostConn) {
	client, err := Dial(f.t.Context(), over, f.invite, Hello{Name: "Ada\x1b"})
	if err != nil {
		f.t.Fatal(err)
	}
	return client, <-f.accepted
}

func TestALinkCarriesAStreamAndTheLargestDatagram(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		client, hostConn := f.connect(f.plug(link.Punched, 0))
		if hostConn.Hello.Name != "Ada" || hostConn.Path() != link.Punched {
			t.Errorf("hostConn = %+v by %s", hostConn.Hello, hostConn.Path())
		}
		sent, got := bytes.Repeat([]byte{7}, link.MaxDatagram), make([]byte, 2000)
		for _, ends := range [][2]link.Link{{client, hostConn}, {hostConn, client}} {
			ends[0].SendDatagram(sent)
			if n, err := ends[1].ReceiveDatagram(got); err != nil || !bytes.Equal(got[:n], sent) {
				t.Errorf("received %d bytes, %v", n, err)
			}
		}
		_ = client.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := client.Read(got); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("after an idle minute: %v", err)
		}
		if h := client.Health(); h.Loss != 0 || h.RTT < 40*time.Millisecond || h.RTT > 45*time.Millisecond {
			t.Errorf("health = %+v", h)
		}
	})
}

func TestLastWordsArriveDespiteLoss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		client, hostConn := f.connect(f.plug(link.Direct, 0.1))
		time.Sleep(time.Minute)
		if loss := client.Health().Loss; loss < 0.02 || loss > 0.45 {
			t.Errorf("loss = %v with 19%% of round trips failing", loss)
		}
		words := bytes.Repeat([]byte("goodbye"), 500)
		if _, err := hostConn.Write(words); err != nil {
			t.Fatal(err)
		}
		hostConn.Close()
		if got, err := io.ReadAll(client); err != nil || !bytes.Equal(got, words) {
			t.Errorf("read %d of %d bytes, %v", len(got), len(words), err)
		}
		client.Close()
		if _, err := client.ReceiveDatagram(nil); !errors.Is(err, net.ErrClosed) {
			t.Errorf("ReceiveDatagram after Close: %v", err)
		}
		<-client.Released()
	})
}

// Both sides keep their congestion windows full, which is when QUIC's timers
// back off furthest during an outage.
func TestABusyLinkOutlivesManyCarriers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		carrier := f.plug(link.Direct, 0)
		client, hostConn := f.connect(carrier)
		go func() { _, _ = io.Copy(hostConn, hostConn) }()
		for round := range byte(12) {
			carrier.cut.Store(round%3 != 1) // both ways, then each way alone
			carrier.cutBack.Store(round%3 != 2)
			if _, err := client.Write([]byte{round}); err != nil {
				t.Fatal(err)
			}
			for range 100 {
				client.SendDatagram(make([]byte, 1000))
				hostConn.SendDatagram(make([]byte, 1000))
				time.Sleep(40 * time.Millisecond)
			}
			if silence := client.Health().Silence; silence < 3*time.Second {
				t.Errorf("round %d: silent for only %v", round, silence)
			}
			carrier = f.plug([]link.Path{link.Relayed, link.Punched}[round%2], 0)
			_ = client.SetReadDeadline(time.Now().Add(time.Second))
			echo := make([]byte, 1)
			if err := client.Move(carrier); err != nil {
				t.Fatalf("round %d: %v", round, err)
			}
			if _, err := client.Read(echo); err != nil || echo[0] != round {
				t.Fatalf("round %d: echo %d, %v", round, echo[0], err)
			}
			if client.Path() != carrier.path || hostConn.Path() != carrier.path {
				t.Errorf("round %d: paths %s and %s", round, client.Path(), hostConn.Path())
			}
			time.Sleep(time.Second)
		}
		carrier.cut.Store(true)
		carrier.cutBack.Store(true)
		<-hostConn.Done()
		if !hostConn.Lost() {
			t.Error("a link without a carrier does not count as lost")
		}
	})
}

func TestADeadCarrierIsNotMovedTo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		client, _ := f.connect(f.plug(link.Relayed, 0))
		for range 8 {
			if client.Move(f.plug(link.Punched, 1)) == nil {
				t.Fatal("moved to a carrier that loses everything")
			}
		}
		if client.Path() != link.Relayed || client.Health().Silence > time.Second {
			t.Errorf("path %s, health %+v", client.Path(), client.Health())
		}
		if err := client.Move(f.plug(link.Punched, 0)); err != nil {
			t.Error(err)
		}
	})
}

func TestBothSidesMustMatchTheInvite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		otherKey, otherSecret := f.invite, f.invite
		otherKey.Key[0]++
		otherSecret.Secret[0]++
		for want, inv := range map[error]invite.Invite{ErrWrongHost: otherKey, invite.ErrExpired: otherSecret} {
			if _, err := Dial(t.Context(), f.plug(link.Direct, 0), inv, Hello{}); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		if len(f.accepted) > 0 {
			t.Error("someone got in")
		}
	})
}
