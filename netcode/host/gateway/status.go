package gateway

import (
	"net/netip"
	"slices"

	"berm/netcode/internal/ipscope"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/portmap"
)

// Status is what a hosting player needs to know. It is plain data.
type Status struct {
	Port      uint16
	Addresses []netip.AddrPort // for friends on the same network
	Internet  bool             // invites are on
	Open      bool             // nobody needs an invite

	// Invite is the code for friends elsewhere. It is empty while invites are off,
	// and for the second or three that it takes to ask the router and the servers.
	Invite string
	// NeedsReply means that a friend may have to send back a code, for [Gateway.Answer].
	NeedsReply bool
	Mapped     netip.AddrPort // the port that the router forwards; X-Moto can join it in an open game
	Outside    netip.AddrPort // by STUN
	NAT        detect.Kind    // empty until it is measured

	Notes   []Note   // on the port, the LAN, the router and the rendezvous server
	Clients []Client // oldest first
}

// Status returns the state of the game's reach. It does not wait, and is cheap
// enough to call for every frame drawn.
func (g *Gateway) Status() Status {
	g.mu.Lock()
	s := Status{Port: g.addr.Port(), Addresses: g.addresses(), Open: g.reach.Open, Internet: g.invites != nil}
	invites, mapper, mapping, unannounced := g.invites, g.mapper, g.mapping, g.unannounced
	noGame := g.reach.NoGame
	g.mu.Unlock()
	s.Clients = g.clients.list()
	if g.wantedPort != 0 && g.wantedPort != s.Port {
		s.note(Note{Kind: PortTaken, WantedPort: g.wantedPort, Port: s.Port})
	}
	if noGame {
		s.note(Note{Kind: NoGame})
	}
	if unannounced != nil {
		s.note(Note{Kind: NotAnnounced, Err: unannounced})
	}
	mappingKnown := !mapper.running() || mapping != nil
	if mapper.running() && mapping != nil {
		s.addMapping(*mapping)
	}
	if invites != nil {
		invites.describe(&s, mappingKnown)
	}
	return s
}

func (s *Status) note(n Note) { s.Notes = append(s.Notes, n) }

func (s *Status) addMapping(m portmap.Mapping) {
	s.Mapped = m.Outside
	switch {
	case m.Err != nil:
		s.note(Note{Kind: NotMapped, Err: m.Err})
	case s.Open:
		s.note(Note{Kind: MappedForAll, Mapping: m})
	default:
		s.note(Note{Kind: MappedForInvited, Mapping: m})
	}
}

// describe adds the invite, once it would not change a moment later.
func (in *invites) describe(s *Status, mappingKnown bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	p, server := in.current(), in.settings.Rendezvous
	s.Outside, s.NAT = in.outside, in.nat
	if !mappingKnown || !in.asked || server != "" && !p.registered {
		return
	}
	inv := invite.Invite{
		Key: in.key, Secret: p.secret, Expires: p.expires,
		Direct: s.directAddresses(in.gateway.addr.Addr()), Punch: in.reachable, Mapping: in.mapping, Rendezvous: server,
	}
	s.Invite = inv.String()
	if server != "" && p.unlisted == nil {
		s.note(Note{Kind: Registered, Rendezvous: server})
		return
	}
	if server != "" {
		s.note(Note{Kind: NotRegistered, Rendezvous: server, Err: p.unlisted})
	}
	s.NeedsReply = len(inv.Punch) > 0
	switch {
	case s.NeedsReply && in.nat == detect.Symmetric && !s.Mapped.IsValid():
		s.note(Note{Kind: StrictNAT})
	case s.NeedsReply:
		s.note(Note{Kind: ReplyCodes})
	case !s.Mapped.IsValid():
		s.note(Note{Kind: NoSTUN})
	}
}

// directAddresses returns where the game's port, which listens on an address, may be reached. That includes
// the router's outside address, as the host may have forwarded the port by hand, which nothing here can tell.
func (s *Status) directAddresses(listening netip.Addr) []netip.AddrPort {
	forwarded := netip.AddrPortFrom(s.Outside.Addr(), s.Port)
	if listening.IsLoopback() {
		forwarded = netip.AddrPort{}
	}
	addresses := slices.Clone(s.Addresses)
	for _, addr := range []netip.AddrPort{s.Mapped, forwarded} {
		if addr.IsValid() && !slices.Contains(addresses, addr) {
			addresses = append(addresses, addr)
		}
	}
	return addresses
}

// addresses needs g.mu.
func (g *Gateway) addresses() []netip.AddrPort {
	if !g.addr.Addr().IsUnspecified() {
		return []netip.AddrPort{g.addr}
	}
	return ipscope.Own(g.links().Networks, g.addr.Port())
}
