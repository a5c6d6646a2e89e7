package config

import (
	"cmp"
	"strings"

	"github.com/pion/stun/v4"
)

// Internet names the servers that help a host and a guest through their
// routers. None is contacted until a player switches internet play on or joins
// by an invite.
type Internet struct {
	// STUN lists HOST:PORT of servers that tell a machine its outside address.
	STUN []string `toml:"stun"`
	// Rendezvous is the address of a "berm-server --public" that introduces
	// guests to this host. Without one, each guest sends back a reply code.
	Rendezvous string `toml:"rendezvous"`
	// TURN lists standard relays, used beside the rendezvous server's own.
	TURN []TURNServer `toml:"turn,omitempty"`
}

// TURNServer is an account at a standard relay such as coturn.
type TURNServer struct {
	URL      string `toml:"url"` // turn:HOST:PORT, with ?transport=tcp for TCP, or turns:HOST:PORT
	Username string `toml:"username"`
	Password string `toml:"password"`
}

// DefaultInternet returns settings that work on a fresh install.
func DefaultInternet() Internet {
	return Internet{STUN: []string{"stun.l.google.com:19302", "stun.cloudflare.com:3478", "stun.nextcloud.com:443"}}
}

// Validate checks the form of every server's address.
func (i Internet) Validate() error {
	for _, server := range i.STUN {
		if _, err := stun.ParseURI("stun:" + server); err != nil || strings.HasPrefix(server, "stun:") {
			return Invalid("internet.stun", "%w", &FormError{server, "HOST:PORT"})
		}
	}
	for _, server := range i.TURN {
		if _, err := stun.ParseURI(server.URL); err != nil || !strings.HasPrefix(server.URL, "turn") {
			return Invalid("internet.turn", "%q is not turn:HOST:PORT or turns:HOST:PORT", server.URL)
		}
		if server.Username == "" || server.Password == "" {
			return Invalid("internet.turn", "%s needs a username and a password", server.URL)
		}
	}
	return nil
}

// Public is the rendezvous and relay that a server can offer to other hosts.
type Public struct {
	Enabled          bool `toml:"enabled"`
	Games            int  `toml:"games"`               // games registered at once
	Relays           int  `toml:"relays"`              // relay allocations at once; 0 turns the relay off
	PerAddress       int  `toml:"per_address"`         // signalling connections, and allocations, of one IP address
	RelayKBPerSecond int  `toml:"relay_kb_per_second"` // what one allocation may send
}

// DefaultPublic returns limits that suit a small rented machine.
func DefaultPublic() Public {
	return Public{Games: 4096, Relays: 1024, PerAddress: 128, RelayKBPerSecond: 512}
}

// Validate checks every range.
func (p Public) Validate() error {
	const most = 1_000_000
	return cmp.Or(
		InRange("public.games", p.Games, 1, most),
		InRange("public.relays", p.Relays, 0, most),
		InRange("public.per_address", p.PerAddress, 4, most),
		InRange("public.relay_kb_per_second", p.RelayKBPerSecond, 16, most),
	)
}

// Reach says who can find a hosted game and who gets in. With all of it off,
// the game sends nothing unasked and lets in only its own network.
type Reach struct {
	Announce bool `toml:"announce"` // show the game on the local network
	MapPort  bool `toml:"map_port"` // have the router forward the game's port
	Invite   bool `toml:"invite"`   // make invites, and take the guests who bring one
	Open     bool `toml:"open"`     // let players from elsewhere in without an invite
	// NoGame turns every player away. It follows from the other settings.
	NoGame bool `toml:"-"`
}

// WithInternet returns r with the Host screen's one switch for internet play set.
func (r Reach) WithInternet(on bool) Reach {
	r.MapPort, r.Invite = on, on
	return r
}

// DedicatedReach returns the reach of berm-server: naming a rendezvous server
// asks for invites, and a server that makes none is open. A public server is
// there for other hosts, and has a game only if a way into one is named.
func (s Server) DedicatedReach() Reach {
	r := s.Reach
	r.Invite = r.Invite || s.Internet.Rendezvous != ""
	if s.Public.Enabled {
		r.NoGame = !r.Open && !r.Invite && !r.Announce
	} else {
		r.Open = r.Open || !r.Invite
	}
	return r
}
