//go:build e2e && linux

package reach_test

import (
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/netcode/nat/invite"
)

func TestNetcheckNamesEachKindOfNAT(t *testing.T) {
	t.Parallel()
	want := map[harness.Router]struct{ udp, nat string }{
		harness.Open: {"yes", "none"}, harness.FullCone: {"yes", "full-cone"}, harness.PortRestricted: {"yes", "port-restricted"},
		harness.Symmetric: {"yes", "symmetric"}, harness.UDPBlocked: {"no", "udp-blocked"},
	}
	for router, want := range want {
		t.Run(string(router), func(t *testing.T) {
			t.Parallel()
			in := newInternet(t, harness.Open, router)
			in.coturn()
			in.server("a1")
			check := in.berm("b1", "netcheck", in.Addr("a1"))
			succeeds(t, check, `^dialect=compact path=direct udp=`+want.udp+` `)
			check.Await(`^NAT: ` + want.nat + `\. `)
		})
	}
}

func TestNetcheckMeasuresXMotosServer(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Open, harness.PortRestricted)
	in.coturn()
	in.Host("a1").StockServer()
	succeeds(t, in.berm("b1", "netcheck", in.Addr("a1")), `^dialect=classic path=direct udp=yes mapped=`+routerB+`:\d+ rtt_ms=\d+\n`)
}

func TestNetcheckSaysWhatWorksAndWhatDoesNot(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Symmetric, harness.Symmetric)
	in.coturn()
	_, game, code := in.introduced()
	check := in.berm("b1", "netcheck", code)
	succeeds(t, check, `^dialect=compact path=relayed udp=yes mapped=`+routerB+`:\d+ rtt_ms=\d+\n`)
	check.Await(`^NAT: symmetric`)
	game.Await(`netcheck left`)
	succeeds(t, in.berm("a2", "netcheck", code), `^dialect=compact path=direct udp=yes mapped=`+in.Addr("a2")+`:\d+ `)
	fails(t, in.berm("b1", "netcheck", public), `no game runs here`)

	old, err := invite.Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	old.Expires = time.Now().Add(-24 * time.Hour) // as it looks to a guest whose clock is two days ahead
	typo := []byte(code)
	typo[20] = 'x'
	if string(typo) == code {
		typo[20] = 'y'
	}
	fails(t, in.berm("b1", "netcheck", string(typo)), `invite is mistyped`)
	fails(t, in.berm("b1", "netcheck", code[:len(code)-9]), `invite is cut short`)
	succeeds(t, in.berm("b1", "netcheck", old.String()), `^dialect=compact path=relayed `)
	if err := game.Stop(); err != nil {
		t.Error(err)
	}
	fails(t, in.berm("b1", "netcheck", code), `its game has ended`)
}

func TestBothPlayersHearWhyNoWayWorks(t *testing.T) {
	t.Parallel()
	in := newInternet(t, harness.Symmetric, harness.Symmetric)
	in.settings += "[public]\nrelays = 0\n"
	_, game, code := in.introduced()
	in.settings = "stun = []\n"
	guest := in.player("b1", "Gus", code)
	guest.Await(`^connecting .*the routers let no punched hole through; .* no relay to spare\. .*UPnP.* Trying again`)
	game.Await(routerB + ` found no way in\. Turn on UPnP`)
}
