package gateway_test

import (
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"berm/config"
	"berm/e2e/testkit"
	"berm/netcode/discovery"
	"berm/netcode/host/gateway"
	"berm/netcode/identity"
	"berm/netcode/internal/ipscope"
	"berm/netcode/nat/invite"
	"berm/netcode/server"
	"berm/netcode/session"
)

func newServer(t *testing.T) *server.Server {
	settings := config.Server{}.Defaults()
	settings.Name = "Echo"
	game := testkit.Must(server.New(server.Options{Settings: settings, Key: identity.New()}))
	t.Cleanup(game.Close)
	return game
}

// open serves a new server on loopback.
func open(t *testing.T, options gateway.Options) *gateway.Gateway {
	return serve(t, newServer(t), options)
}

func serve(t *testing.T, game *server.Server, options gateway.Options) *gateway.Gateway {
	t.Helper()
	options.Key = identity.New()
	g, err := gateway.Open(game, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g
}

func await(t *testing.T, g *gateway.Gateway, holds func(gateway.Status) bool) gateway.Status {
	t.Helper()
	for {
		if s := g.Status(); holds(s) {
			return s
		}
		select {
		case <-g.Changes():
		case <-time.After(30 * time.Second):
			t.Fatalf("the status stays %+v", g.Status())
		}
	}
}

func newInvite(t *testing.T, g *gateway.Gateway) string {
	t.Helper()
	if err := errors.Join(g.SetReach(config.Reach{}), g.SetReach(config.Reach{Invite: true})); err != nil {
		t.Fatal(err)
	}
	return await(t, g, func(s gateway.Status) bool { return s.Invite != "" }).Invite
}

func TestOnlyAnOpenGameAdmitsStrangers(t *testing.T) {
	neighbour, router := netip.MustParseAddr("100.64.1.7"), netip.MustParseAddr("100.64.1.1")
	links := ipscope.Links{Networks: []netip.Prefix{netip.MustParsePrefix("100.64.1.9/24")}, Gateways: []ipscope.Hop{{Addr: router}}}
	for _, stranger := range []netip.Addr{netip.MustParseAddr("203.0.113.7"), netip.MustParseAddr("100.100.7.9"), router} {
		g := open(t, gateway.Options{Listen: "127.0.0.1:0", Locate: links.Place})
		if !errors.Is(g.Admit(stranger), gateway.ErrUninvited) || g.Admit(neighbour) != nil {
			t.Errorf("%v: a closed game must admit its own network and no other", stranger)
		}
		if clients := g.Status().Clients; len(clients) != 1 || !clients[0].State.Failed() || clients[0].Who != stranger.String() {
			t.Errorf("the host is told %+v", clients)
		}
		if err := g.SetReach(config.Reach{Open: true}); err != nil || g.Admit(stranger) != nil {
			t.Errorf("an open game turns %v away (%v)", stranger, err)
		}
	}
}

func TestAHostWithoutAGameAdmitsNobody(t *testing.T) {
	g := open(t, gateway.Options{Listen: "127.0.0.1:0"})
	if err := g.SetReach(config.Reach{NoGame: true}); err != nil {
		t.Fatal(err)
	}
	if err := g.Admit(netip.MustParseAddr("127.0.0.1")); !errors.Is(err, gateway.ErrNoGame) {
		t.Errorf("got %v", err)
	}
}

func TestATakenPortIsRefusedOrReplaced(t *testing.T) {
	taken := open(t, gateway.Options{Listen: "127.0.0.1:0"}).Addr()
	if _, err := gateway.Open(newServer(t), gateway.Options{Listen: taken.String(), Key: identity.New()}); err == nil {
		t.Error("a taken port was opened")
	}
	s := open(t, gateway.Options{Listen: taken.String(), AnyPort: true}).Status()
	want := gateway.Note{Kind: gateway.PortTaken, WantedPort: taken.Port(), Port: s.Port}
	if s.Port == taken.Port() || len(s.Notes) != 1 || s.Notes[0] != want {
		t.Errorf("the host is told %+v", s)
	}
}

func TestReplyCodesThatCannotWorkSayWhy(t *testing.T) {
	g := open(t, gateway.Options{Listen: "127.0.0.1:0"})
	code, reply := newInvite(t, g), invite.Reply{}.String()
	for text, want := range map[string]string{
		code: "this is an invite", reply: "answers another invite", reply[:20]: "cut short", "hello": "mistyped",
	} {
		if err := g.Answer(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Answer(%q) = %v, want %q", text, err, want)
		}
	}
}

func TestAnInviteLastsADayAndTakesSoManyAttemptsAtOnce(t *testing.T) {
	testkit.NeedInterfaces(t)
	g, began := open(t, gateway.Options{Listen: "127.0.0.1:0"}), time.Now().Truncate(time.Second)
	inv, err := invite.Parse(newInvite(t, g))
	if made := inv.Expires.Add(-24 * time.Hour); err != nil || made.Before(began) || made.After(time.Now()) {
		t.Fatalf("the invite expires at %v: %v", inv.Expires, err)
	}
	deaf := []invite.Candidate{{Addr: g.Addr()}} // the game's port takes no part in ICE
	for i := range gateway.MaxAttempts + 1 {
		err := g.Answer(invite.Reply{Invite: inv.Secret.Tag(), Attempt: invite.NewClientID().NewAttempt(), Candidates: deaf}.String())
		if (err != nil) != (i == gateway.MaxAttempts) {
			t.Fatalf("attempt %d: %v", i+1, err)
		}
	}
}

func TestABadRendezvousAddressIsRefusedAtOnce(t *testing.T) {
	for _, address := range []string{"http://meet.example", "meet.example:99999", strings.Repeat("a", 101)} {
		options := gateway.Options{Listen: "127.0.0.1:0", Key: identity.New(), Internet: config.Internet{Rendezvous: address}}
		if _, err := gateway.Open(newServer(t), options); err == nil || !strings.Contains(err.Error(), "rendezvous server") {
			t.Errorf("%q gave %v", address, err)
		}
	}
}

func TestAKnownServerIsWatched(t *testing.T) {
	game := newServer(t)
	for range 3 {
		defer session.Start(game.Dialer(), session.Options{Name: "Ada"}).Close()
	}
	testkit.Eventually(t, "all have joined", func() bool { return len(game.Clients()) == 3 })
	address := serve(t, game, gateway.Options{Listen: "127.0.0.1:0"}).Addr().String()
	watcher := discovery.Watch(t.Context(), []string{address})
	testkit.Eventually(t, "the server is up", func() bool { return watcher.Servers()[0].Up })
	if got := watcher.Servers()[0]; got.Name != "Echo" || got.Players != 3 || got.Ping == 0 {
		t.Errorf("the list shows %+v", got)
	}
}
