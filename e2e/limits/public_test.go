//go:build e2e && limits && linux

package limits_test

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pion/logging"
	"github.com/pion/turn/v5"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/rendezvous"
)

// public is a server that offers rendezvous and relay on loopback.
type public struct {
	t       *testing.T
	address string
	key     *identity.Key // of every host
}

func newPublic(t *testing.T) public {
	server := harness.Local(t).Capped().BermServer("--public", "--listen", "127.0.0.1:0")
	t.Cleanup(server.LogUsage)
	return public{t, server.Await(`msg=listening address=(\S+)`)[1], identity.New()}
}

// host registers a game for the length of the test.
func (p public) host() (invite.Invite, error) {
	cert, err := p.key.Certificate()
	if err != nil {
		p.t.Fatal(err)
	}
	inv, state := invite.Invite{
		Key: invite.KeyOf(p.key.Fingerprint()), Secret: invite.NewSecret(), Rendezvous: p.address,
	}, make(chan error, 1)
	var once sync.Once
	go rendezvous.Registration{
		Server: p.address, Certificate: cert, Tag: inv.Secret.Tag(),
		OnCall: func(*rendezvous.Call) {}, OnState: func(err error) { once.Do(func() { state <- err }) },
	}.Keep(p.t.Context())
	return inv, <-state
}

func (p public) call(inv invite.Invite, mode rendezvous.Mode) (*rendezvous.Call, error) {
	return rendezvous.Dial(p.t.Context(), inv, invite.NewClientID().NewAttempt(), mode)
}

func TestGamesAndCallsAtTheLimits(t *testing.T) {
	const games, calls = 4096, 128
	p := newPublic(t)
	var last invite.Invite
	for range games {
		last = testkit.Must(p.host())
	}
	if _, err := p.host(); !errors.Is(err, rendezvous.ErrBusy) {
		t.Errorf("one more game: %v", err)
	}
	first := testkit.Must(p.call(last, rendezvous.Punch))
	for range calls - 1 {
		testkit.Must(p.call(last, rendezvous.Punch))
	}
	if _, err := p.call(last, rendezvous.Punch); !errors.Is(err, rendezvous.ErrBusy) {
		t.Errorf("one more call: %v", err)
	}
	if err := first.Receive(func(invite.Candidate) {}); !errors.Is(err, rendezvous.ErrDropped) {
		t.Errorf("a call that nobody ends ended with %v", err)
	}
}

func TestALineOfSignallingAtTheLimit(t *testing.T) {
	const most = 1024
	p := newPublic(t)
	for _, size := range []int{most, most + 1} {
		conn := testkit.Must(tls.Dial("tcp", p.address, &tls.Config{InsecureSkipVerify: true, NextProtos: []string{"berm-rendezvous/1"}}))
		defer conn.Close()
		fmt.Fprintf(conn, "%*s\n", size-1, `{"op": "call", "key": "AAAAAAAAAAAAAAAA", "tag": "AAAAAAAAAAA=", "attempt": "AAAAAAAAAAA="}`)
		if answer, _ := io.ReadAll(conn); strings.Contains(string(answer), "no-game") != (size == most) {
			t.Errorf("a line of %d bytes was answered with %q", size, answer)
		}
	}
}

func (p public) allocate(grant rendezvous.Grant) net.PacketConn {
	socket := testkit.Must(net.ListenPacket("udp4", "127.0.0.1:0"))
	client := testkit.Must(turn.NewClient(&turn.ClientConfig{
		Conn: socket, TURNServerAddr: p.address, Username: grant.Username, Password: grant.Password,
		LoggerFactory: &logging.DefaultLoggerFactory{},
	}))
	p.t.Cleanup(func() {
		client.Close()
		socket.Close()
	})
	if err := client.Listen(); err != nil {
		p.t.Fatal(err)
	}
	return testkit.Must(client.Allocate())
}

func TestRelaysAtTheLimits(t *testing.T) {
	const pairs, bytesPerSecond = 512, 512_000
	p := newPublic(t)
	var inv invite.Invite
	var ends [pairs][2]net.PacketConn
	for i := range ends {
		if i%100 == 0 {
			inv = testkit.Must(p.host())
		}
		grant := testkit.Must(p.call(inv, rendezvous.Relay)).Grant
		ends[i] = [2]net.PacketConn{p.allocate(grant), p.allocate(grant)}
	}
	if _, err := p.call(inv, rendezvous.Relay); !errors.Is(err, rendezvous.ErrNoRelay) {
		t.Errorf("one more pair: %v", err)
	}
	packet := make([]byte, 1000)
	for _, pair := range ends {
		for range 20 {
			testkit.Must(pair[0].WriteTo(packet, pair[1].LocalAddr()))
			testkit.Must(pair[1].WriteTo(packet, pair[0].LocalAddr()))
		}
	}

	from, to, began, got := ends[0][0], ends[0][1], time.Now(), 0
	for range 5000 { // several times the allowance
		testkit.Must(from.WriteTo(packet, to.LocalAddr()))
		_ = to.SetReadDeadline(time.Now().Add(200 * time.Microsecond)) // it cannot fail
		if n, _, err := to.ReadFrom(make([]byte, len(packet))); err == nil {
			got += n
		}
	}
	if allowed := bytesPerSecond * (1.05 + time.Since(began).Seconds()); got < bytesPerSecond || float64(got) > allowed {
		t.Errorf("%d bytes were relayed, where %.0f may be", got, allowed)
	}
}

func TestSignallingOfOneAddressAtTheLimit(t *testing.T) {
	const most, tlsHandshake = 128, "\x16"
	m := newMachine(t).serve("--public")
	for i := range most + 1 {
		conn := m.connect("tcp", 0)
		fmt.Fprint(conn, tlsHandshake)
		if wait := map[bool]time.Duration{
			false: 10 * time.Millisecond, true: time.Second,
		}[i == most]; closesWithin(conn, wait) != (i == most) {
			t.Fatalf("connection %d of one address", i+1)
		}
	}
}
