package consoletest

import (
	"cmp"
	"net"
	"net/netip"
	"testing"

	"berm/config"
	"berm/netcode/identity"
	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/server"
	"berm/netcode/server/console"
)

// Server is a server in memory, with its console.
type Server struct {
	*console.Console
	Game *server.Server
	t    testing.TB
}

// Start starts a server that ends with the test. Options that are left out get defaults.
// It seems to be at 192.168.1.2/24, behind a router at 192.168.1.1.
func Start(t testing.TB, options console.Options) Server {
	t.Helper()
	game, err := server.New(server.Options{Settings: config.Server{}.Defaults(), Key: identity.New(), Log: options.Log})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(game.Close)
	options.Folder = cmp.Or(options.Folder, t.TempDir())
	options.Settings.ClearLogin = cmp.Or(options.Settings.ClearLogin, config.DefaultAdmin().ClearLogin)
	options.Locate = ipscope.Links{
		Networks: []netip.Prefix{netip.MustParsePrefix("192.168.1.2/24")},
		Gateways: []ipscope.Hop{{Addr: netip.MustParseAddr("192.168.1.1")}},
	}.Place
	c, err := console.Attach(game, options)
	if err != nil {
		t.Fatal(err)
	}
	return Server{c, game, t}
}

// Type runs a line as the server's owner.
func (s Server) Type(line string) string { return s.Answer(s.t.Context(), line) }

// Join connects a player who seems to come directly from an IP address.
func (s Server) Join(name, address string, key *identity.Key) *Player {
	return s.JoinBy(link.Direct, name, address, key)
}

// JoinBy is like Join for another path. On [link.Memory] the player is the host.
func (s Server) JoinBy(path link.Path, name, address string, key *identity.Key) *Player {
	return Join(s.t, s.dial(path, address), name, key)
}

// JoinSeats is like Join for an installation of Berm with profiles in its seats.
func (s Server) JoinSeats(address string, key *identity.Key, seats ...action.Seat) *Player {
	return joinSeats(s.t, s.dial(link.Direct, address), key, seats...)
}

func (s Server) dial(path link.Path, address string) link.Link {
	near, far := link.Pair(link.Conditions{})
	go s.Game.ServeLink(distant{far, path, netip.MustParseAddr(address)})
	return near
}

type distant struct {
	link.Link
	path link.Path
	from netip.Addr
}

func (d distant) Path() link.Path      { return d.path }
func (d distant) RemoteAddr() net.Addr { return net.UDPAddrFromAddrPort(netip.AddrPortFrom(d.from, 1)) }
