package conn

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"berm/game/frame"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
)

// tap records both directions of a stream.
type tap struct {
	net.Conn
	read, written bytes.Buffer
}

func (t *tap) Read(p []byte) (int, error)  { return io.TeeReader(t.Conn, &t.read).Read(p) }
func (t *tap) Write(p []byte) (int, error) { return io.MultiWriter(t.Conn, &t.written).Write(p) }

func acceptOptions(t testing.TB, password string) AcceptOptions {
	secure, err := ServerTLS(identity.New())
	if err != nil {
		t.Fatal(err)
	}
	return AcceptOptions{
		TLS: secure, Password: password, Screen: func() error { return nil },
		Count: func() *action.ClientsNumber { return &action.ClientsNumber{} },
		Judge: func(right bool) error {
			if !right {
				return Refuse(action.ReasonWrongPassword)
			}
			return nil
		},
	}
}

func trustAll(identity.Fingerprint) error { return nil }

// connect shakes hands over a link in memory, in the compact dialect if there is a key.
func connect(t *testing.T, key *identity.Key, password string) (client, server *Conn, seen *tap) {
	near, far := link.Pair(link.Conditions{})
	seen = &tap{Conn: far}
	client, server = NewConn(near, new(Meter)), NewConn(seen, new(Meter))
	t.Cleanup(func() { client.Close(nil); server.Close(nil) })
	options, accepted := acceptOptions(t, password), make(chan error, 1)
	go func() {
		_, err := server.Accept(options)
		server.Welcome(7, "Test")
		accepted <- errors.Join(err, server.Send(action.FromServer(&action.UDPBindQuery{})))
	}()
	_, err := client.Join(JoinOptions{Name: "Ada", Key: key, Password: password, Trust: trustAll})
	err = errors.Join(err, <-accepted)
	if err != nil {
		t.Fatal(err)
	}
	return client, server, seen
}

func TestNothingSecretTravelsInClear(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		key := identity.New()
		client, server, seen := connect(t, key, "open sesame")
		_ = client.Send(action.Packet{Action: &action.Chat{Text: "a private matter"}})
		if p, err := server.Read(); err != nil || p.Action.Kind() != action.KindChat {
			t.Fatalf("got %v, %v", p, err)
		}
		synctest.Wait()
		all := seen.read.String() + seen.written.String()
		for _, secret := range []string{"open sesame", "a private matter", string(key.Public())} {
			if strings.Contains(all, secret) {
				t.Errorf("%q can be read", secret)
			}
		}
	})
}

func TestNoCommandCountsBeforeHello(t *testing.T) {
	for name, first := range map[string]action.Action{
		"chat":          &action.Chat{Text: "let me in"},
		"a false hello": &action.Hello{Key: [32]byte(identity.New().Public()), Seats: []action.Seat{{Name: "Eve"}}},
	} {
		synctest.Test(t, func(t *testing.T) {
			near, far := link.Pair(link.Conditions{})
			client, server := NewConn(near, new(Meter)), NewConn(far, new(Meter))
			defer client.Close(nil)
			defer server.Close(nil)
			go func() {
				_, _ = client.Join(JoinOptions{Key: identity.New(), Trust: func(identity.Fingerprint) error {
					return errors.Join(client.writeNow(0, first), io.EOF)
				}})
			}()
			if _, err := server.Accept(acceptOptions(t, "")); !errors.Is(err, action.ErrContent) {
				t.Errorf("%s: got %v", name, err)
			}
		})
	}
}

func TestAPeerThatDoesNotReadIsDisconnected(t *testing.T) {
	for name, packets := range map[string]int{"by its queue": 1000, "by the time": 300} {
		synctest.Test(t, func(t *testing.T) {
			_, server, _ := connect(t, nil, "")
			for range packets {
				_ = server.Send(action.FromServer(&action.Chat{Text: strings.Repeat("x", action.MaxText)}))
			}
			time.Sleep(2 * WriteTimeout)
			if err := context.Cause(server.Context()); !errors.Is(err, ErrSlow) {
				t.Errorf("%s: got %v", name, err)
			}
		})
	}
}

func TestFramesThatWaitForTheStreamAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, server, _ := connect(t, nil, "")
		// Frames wait only behind a writer that is stuck, so the stream is filled first.
		synctest.Wait()
		for server.Queued() == 0 {
			_ = server.Send(action.FromServer(&action.Chat{Text: strings.Repeat("x", action.MaxText)}))
			synctest.Wait()
		}
		for range 100_000 { // more than would get a reliable sender disconnected
			_ = server.SendLossy(action.FromServer(&action.Frame{}))
		}
		synctest.Wait()
		if waiting := len(server.outbox.lossy); waiting == 0 || waiting > maxLossy || server.Context().Err() != nil {
			t.Errorf("%d bytes wait: %v", waiting, context.Cause(server.Context()))
		}
	})
}

type datagrams struct{ count, longest int }

func (d *datagrams) SendDatagram(b []byte) { d.count, d.longest = d.count+1, max(d.longest, len(b)) }

func TestFanoutPacksWhatThePeerCanReadAndAllocatesNothing(t *testing.T) {
	const frames = 100
	for key, most := range map[*identity.Key]int{nil: frames, identity.New(): 4} {
		_, server, _ := connect(t, key, "")
		var sent datagrams
		server.UseDatagrams(&sent)
		var fanout Fanout
		var picks []int
		allocations := testing.AllocsPerRun(10, func() {
			sent, picks = datagrams{}, picks[:0]
			for i := range frames {
				picks = append(picks, fanout.Add(action.Rider{Client: action.ID(i)}, &frame.Frame{}))
			}
			fanout.Send(server, picks)
			fanout.Flush()
		})
		if allocations != 0 || sent.count > most || key == nil && sent.count < most || sent.longest > link.MaxDatagram {
			t.Errorf("%s: %v allocations, %+v", server.Dialect(), allocations, sent)
		}
	}
}

// script is a peer that says its part whatever it is told.
type script struct {
	net.Conn
	io.Reader
}

func (s script) Read(p []byte) (int, error)  { return s.Reader.Read(p) }
func (s script) Write(p []byte) (int, error) { return len(p), nil }

func FuzzHandshake(f *testing.F) {
	infos, _ := classic.Newest.Append(nil, action.Packet{Action: &action.ClientInfos{Version: 6, Program: offer()}})
	upgrade, _ := classic.Newest.Append(nil, action.Packet{Action: &action.Upgrade{Version: compact.Version}})
	f.Add(append(infos, upgrade...))
	f.Add(append(upgrade, 0x16, 3, 3, 0, 1, 2))
	options, key := acceptOptions(f, "password"), identity.New()
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := NewConn(script{Reader: bytes.NewReader(data)}, new(Meter)).Accept(options); err == nil {
			t.Error("let in without the password")
		}
		client := NewConn(script{Reader: bytes.NewReader(data)}, new(Meter))
		if _, err := client.Join(JoinOptions{Key: key, Trust: trustAll}); err == nil && client.Secure() {
			t.Error("secure without a TLS peer")
		}
	})
}
