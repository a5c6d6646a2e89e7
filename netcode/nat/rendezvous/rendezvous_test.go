package rendezvous

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/nat/invite"
)

func certificate(t testing.TB, key *identity.Key) tls.Certificate {
	cert, err := key.Certificate()
	if err != nil {
		t.Fatal(err)
	}
	return cert
}

func oneGrant() Granter {
	left := 1
	return func(netip.Addr) (string, string, bool) {
		left--
		return "user", "password", left >= 0
	}
}

// listen starts a server for two games, and returns its address and its connections.
func listen(t *testing.T) (string, <-chan net.Conn) {
	server := NewServer(certificate(t, identity.New()), 2, oneGrant())
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	conns := make(chan net.Conn, 1000)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conns <- conn
			go server.Serve(conn)
		}
	}()
	return listener.Addr().String(), conns
}

type testHost struct {
	invite invite.Invite
	calls  chan *Call
	states chan error
}

func register(t *testing.T, server string, secret invite.Secret) testHost {
	key := identity.New()
	h := testHost{
		invite: invite.Invite{Key: invite.KeyOf(key.Fingerprint()), Secret: secret, Rendezvous: server},
		calls:  make(chan *Call, 10), states: make(chan error, 1000),
	}
	go Registration{
		Server: server, Certificate: certificate(t, key), Tag: secret.Tag(),
		OnCall: func(c *Call) { h.calls <- c }, OnState: func(err error) { h.states <- err },
	}.Keep(t.Context())
	return h
}

func (h testHost) registered(t *testing.T) {
	t.Helper()
	if err := <-h.states; err != nil {
		t.Fatal(err)
	}
}

func TestACallSwapsCandidatesAndSharesAGrant(t *testing.T) {
	server, _ := listen(t)
	host := register(t, server, invite.NewSecret())
	host.registered(t)
	// Whoever holds the invite can register its tag, but under their own key.
	register(t, server, host.invite.Secret).registered(t)

	ctx, hangUp := context.WithCancel(t.Context())
	defer hangUp()
	attempt := invite.NewClientID().NewAttempt()
	caller, err := Dial(ctx, host.invite, attempt, Relay)
	if err != nil {
		t.Fatal(err)
	}
	callee := <-host.calls
	if callee.Attempt != attempt || callee.Mode != Relay || callee.Grant != caller.Grant ||
		caller.Grant.Username == "" || !callee.Client.Addr().IsLoopback() {
		t.Errorf("the host got %+v, the client %+v", callee, caller)
	}
	sent := invite.Candidate{Addr: netip.MustParseAddrPort("203.0.113.1:9"), Via: invite.RelayByTCP}
	caller.Send(sent)
	go func() {
		_ = callee.Receive(func(c invite.Candidate) {
			callee.Send(c)
			callee.Decline()
		})
	}()
	var got invite.Candidate
	if err := caller.Receive(func(c invite.Candidate) { got = c }); got != sent || !errors.Is(err, ErrDeclined) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestACallSwapsOffers(t *testing.T) {
	server, _ := listen(t)
	host := register(t, server, invite.NewSecret())
	host.registered(t)
	caller, err := Dial(t.Context(), host.invite, invite.Attempt{}, Punch)
	if err != nil {
		t.Fatal(err)
	}
	callee, sent := <-host.calls, invite.Offer{IP: [4]byte{203, 0, 113, 1}, Proof: [4]byte{1, 2, 3, 4}}
	callee.wire.send(message{Op: opOffer, Call: callee.id, Offer: []byte("too short")})
	callee.SendOffer(sent)
	caller.SendOffer(<-caller.Offers())
	if got := <-callee.Offers(); got != sent {
		t.Errorf("got %+v", got)
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	server, _ := listen(t)
	host := register(t, server, invite.NewSecret())
	host.registered(t)
	register(t, server, invite.NewSecret()).registered(t)
	if err := <-register(t, server, invite.NewSecret()).states; !errors.Is(err, ErrBusy) {
		t.Errorf("a third game: %v", err)
	}
	stale := host.invite
	stale.Secret = invite.NewSecret()
	if _, err := Dial(t.Context(), stale, invite.Attempt{}, Punch); !errors.Is(err, ErrNoGame) {
		t.Errorf("a stale invite: %v", err)
	}
	for _, want := range []error{nil, ErrNoRelay} {
		if _, err := Dial(t.Context(), host.invite, invite.Attempt{}, Relay); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestAHostComesBackAfterItsConnectionBreaks(t *testing.T) {
	server, conns := listen(t)
	host := register(t, server, invite.NewSecret())
	host.registered(t)
	call, err := Dial(t.Context(), host.invite, invite.Attempt{}, Punch)
	if err != nil {
		t.Fatal(err)
	}
	(<-conns).Close()
	if err := call.Receive(nil); !errors.Is(err, ErrDropped) {
		t.Errorf("the open call: %v", err)
	}
	if first, second := <-host.states, <-host.states; !errors.Is(first, ErrUnreachable) || second != nil {
		t.Fatalf("states %v, %v", first, second)
	}
	if _, err := Dial(t.Context(), host.invite, invite.Attempt{}, Punch); err != nil {
		t.Error(err)
	}
}

// script is a peer that says its text and leaves.
type script struct {
	net.Conn
	text io.Reader
}

func (s script) Read(p []byte) (int, error)  { return s.text.Read(p) }
func (s script) Write(p []byte) (int, error) { return len(p), nil }

// FuzzServer plays its input as a host and as a client. Neither may disturb a
// game that is registered, or send its host a line that it cannot read.
func FuzzServer(f *testing.F) {
	const call = `{"op":"call","key":"AAAAAAAAAAAAAAAA","tag":"AAAAAAAAAAA=","attempt":"AAAAAAAAAAA=","mode":"relay"}` + "\n"
	f.Add(call + `{"op":"candidate","candidate":{"addr":"203.0.113.1:9","via":1}}` + "\n")
	f.Add(call + `{"op":"candidate","candidate":{"addr":"[fe80::1%` + strings.Repeat("<", 900) + `]:9"}}` + "\n")
	f.Add(call + `{"op":"offer","offer":"ywBxARAiAAAAAAIBEAABAgME"}` + "\n")
	f.Add(`{"op":"host","tag":"AAAAAAAAAAA="}` + "\n" + `{"op":"ping"}` + "\n" + `{"op":"end","call":1}` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		speak := func() *wire {
			conn, _ := net.Pipe()
			return newWire(script{conn, strings.NewReader(text)}, queueDepth)
		}
		near, far := net.Pipe()
		defer far.Close()
		server := NewServer(tls.Certificate{}, 2, oneGrant())
		g := &game{host: newWire(near, queueDepth), clients: map[uint64]*wire{}}
		server.register(gameID{}, g)
		server.serveHost(speak(), invite.Key{1})
		server.serveClient(speak())
		if len(server.games) != 1 || len(g.clients) != 0 {
			t.Errorf("%d games and %d calls are left", len(server.games), len(g.clients))
		}
		g.host.send(message{Op: opPing})
		host := newWire(far, 1)
		defer host.close()
		defer g.host.close()
		for m := (message{}); m.Op != opPing; {
			var err error
			m, err = host.receive(greetingTime)
			if err != nil {
				t.Fatalf("the host's connection broke: %v", err)
			}
		}
	})
}

// FuzzHost plays its input as a server. Every call that a host is given must end.
func FuzzHost(f *testing.F) {
	const call = `{"op":"call","call":1,"attempt":"AAAAAAAAAAA=","mode":"punch","guest":"203.0.113.1:9"}` + "\n"
	f.Add(call + `{"op":"candidate","call":1,"candidate":{"addr":"203.0.113.1:9"}}` + "\n" + `{"op":"end","call":1}` + "\n" + call + call)
	f.Add(call + `{"op":"offer","call":1,"offer":"ywBxARAiAAAAAAIBEAABAgME"}` + "\n")
	f.Add(`{"op":"call","attempt":"AA=="}` + "\n" + `{"op":"end"}` + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		conn, _ := net.Pipe()
		w := newWire(script{conn, strings.NewReader(text)}, 1)
		defer w.close()
		var calls []*Call
		if err := (Registration{OnCall: func(c *Call) { calls = append(calls, c) }}).takeCalls(w); err == nil {
			t.Error("the connection ended without a reason")
		}
		for _, call := range calls {
			candidates := 0
			if err := call.Receive(func(invite.Candidate) { candidates++ }); err == nil || candidates > MaxCandidates {
				t.Errorf("a call ended with %v after %d candidates", err, candidates)
			}
		}
	})
}

// mutable is a connection that can lose all that is written to it.
type mutable struct {
	net.Conn
	muted *atomic.Bool
}

func (c mutable) Write(p []byte) (int, error) {
	if c.muted.Load() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func TestAGameStaysKnownWhileItsHostReplacesASilentConnection(t *testing.T) {
	server, muted := NewServer(certificate(t, identity.New()), 2, oneGrant()), new(atomic.Bool)
	direct, lossy := testkit.Must(net.Listen("tcp", "127.0.0.1:0")), testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	defer direct.Close()
	defer lossy.Close()
	h := register(t, lossy.Addr().String(), invite.NewSecret())
	go server.Serve(mutable{testkit.Must(lossy.Accept()), muted})
	h.registered(t)
	muted.Store(true)
	defer testkit.Must(lossy.Accept()).Close() // the host's next connection, which gets nowhere

	go func() {
		for conn, err := direct.Accept(); err == nil; conn, err = direct.Accept() {
			go server.Serve(conn)
		}
	}()
	h.invite.Rendezvous = direct.Addr().String()
	if _, err := Dial(t.Context(), h.invite, invite.NewClientID().NewAttempt(), Punch); err != nil {
		t.Error(err)
	}
}
