package host_test

import (
	"context"
	"errors"
	"regexp"
	"strings"
	"testing"
	"time"

	"berm/client/explain"
	"berm/config"
	"berm/e2e/testkit"
	"berm/netcode/host"
	"berm/netcode/host/gateway"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/link"
	"berm/netcode/nat/invite"
	"berm/netcode/session"
	"berm/ui/locale"
)

// start hosts a game on loopback that knows no server on the internet.
func start(t *testing.T, password string) *host.Game {
	t.Helper()
	settings := config.Server{}.Defaults()
	settings.Listen, settings.Password, settings.Internet = "127.0.0.1:0", password, config.Internet{}
	game, err := host.Start(host.Options{Settings: settings, Dirs: config.Dirs{Data: t.TempDir()}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(game.Close)
	return game
}

// newInvite switches invites off and on again.
func newInvite(t *testing.T, game *host.Game) string {
	t.Helper()
	if err := errors.Join(game.Gateway.SetReach(config.Reach{}), game.Gateway.SetReach(config.Reach{Invite: true})); err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "there is an invite", func() bool { return game.Gateway.Status().Invite != "" })
	return game.Gateway.Status().Invite
}

func ann() join.Options {
	return join.Options{Session: session.Options{Name: "Ann", Key: identity.New()}}
}

func visit(t *testing.T, target string) *join.Client {
	t.Helper()
	v, err := join.Start(target, ann())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		v.Close()
		<-v.Done()
	})
	return v
}

func reaches(t *testing.T, v *join.Client, stage join.Stage) join.Report {
	t.Helper()
	var r join.Report
	testkit.Eventually(t, "the guest is "+string(stage), func() bool {
		r = v.Report()
		return r.Stage == stage
	})
	return r
}

func TestBothSidesAreToldOfAGuestComingAndGoing(t *testing.T) {
	game := start(t, "")
	v := visit(t, newInvite(t, game))
	if r := reaches(t, v, join.Connected); explain.Report(locale.English(), r) != "Connected directly." {
		t.Errorf("the guest is told %+v", r)
	}
	if clients := game.Gateway.Status().Clients; len(clients) != 1 || clients[0].Who != "Ann" ||
		clients[0].State != gateway.Connected || clients[0].Path != link.Direct {
		t.Errorf("the host is told %+v", clients)
	}
	v.Close()
	testkit.Eventually(t, "the host hears that the guest has left", func() bool {
		return game.Gateway.Status().Clients[0].State == gateway.Left
	})
}

func TestANewInviteSendsTheGuestsOfTheOldOneHome(t *testing.T) {
	game := start(t, "")
	v := visit(t, newInvite(t, game))
	reaches(t, v, join.Connected)
	newInvite(t, game)
	if r := reaches(t, v, join.Failed); !errors.Is(v.Status().Err, invite.ErrExpired) ||
		!strings.HasPrefix(explain.Report(locale.English(), r), "This invite has expired") {
		t.Errorf("the guest is told %+v", r)
	}
}

func TestAnInviteDoesNotReplaceThePassword(t *testing.T) {
	v := visit(t, newInvite(t, start(t, "secret")))
	reaches(t, v, join.Failed)
	if !errors.Is(v.Status().Err, session.ErrPasswordNeeded) {
		t.Fatalf("joining gave %v", v.Status().Err)
	}
	v.SetPassword("secret")
	v.Reconnect()
	reaches(t, v, join.Connected)
}

func TestACheckPrintsOneLine(t *testing.T) {
	game := start(t, "")
	line := regexp.MustCompile(`^dialect=compact path=direct udp=yes mapped=127\.0\.0\.1:\d+ rtt_ms=\d+\n$`)
	for _, target := range []string{game.Gateway.Addr().String(), newInvite(t, game)} {
		var out strings.Builder
		_, err := join.Check{Wait: time.Minute, Out: &out}.Run(t.Context(), target, ann())
		if err != nil || !line.MatchString(out.String()) {
			t.Errorf("checking %s printed %q, %v", target, out.String(), err)
		}
	}
}

func TestATerminalIsToldTheInviteAndTakesOnlyReplyCodes(t *testing.T) {
	game := start(t, "")
	code := newInvite(t, game)
	over, cancel := context.WithCancel(t.Context())
	cancel()
	var out strings.Builder
	game.ReportStatus(over, &out)
	if out.String() != "invite: "+code+"\n" {
		t.Errorf("the terminal shows %q", out.String())
	}
	reply := invite.Reply{}.String()
	for line, want := range map[string]bool{reply: true, "reply: " + reply: true, "say " + reply: false, "help": false} {
		if game.TakeReply(line) != want {
			t.Errorf("TakeReply(%q) is not %t", line, want)
		}
	}
}
