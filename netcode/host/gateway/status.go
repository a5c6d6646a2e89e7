package gateway

import (
	"fmt"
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
	// NeedsReply means that a friend may have to send back a code, for [Host.Answer].
	NeedsReply bool
	Mapped     netip.AddrPort // the port that the router forwards; X-Moto can join it in an open game
	Outside    netip.AddrPort // by STUN
	NAT        detect.Kind    // empty until it is measured

	Notes  []Note  // on the port, the LAN, the router and the rendezvous server
	Guests []Guest // oldest first
}

// Note is a sentence for the hosting player.
type Note struct {
	Text    string
	Problem bool
}

// Status returns the state of the game's reach. It does not wait, and is cheap
// enough to call for every frame drawn.
func (h *Host) Status() Status {
	h.mu.Lock()
	s := Status{Port: h.addr.Port(), Addresses: h.addresses(), Open: h.reach.Open, Internet: h.reception != nil}
	reception, mapper, mapping, unannounced := h.reception, h.mapper, h.mapping, h.unannounced
	noGame := h.reach.NoGame
	h.mu.Unlock()
	s.Guests = h.guests.list()
	if h.wantedPort != 0 && h.wantedPort != s.Port {
		s.note(false, "Port %d is taken, so the game is on port %d.", h.wantedPort, s.Port)
	}
	if noGame {
		s.note(false, "No game runs here, only the rendezvous and relay. Add --open, --invite or --announce for one.")
	}
	if unannounced != nil {
		s.note(true, "The game is not listed on the local network: %v.", unannounced)
	}
	mappingKnown := !mapper.running() || mapping != nil
	if mapper.running() && mapping != nil {
		s.addMapping(*mapping)
	}
	if reception != nil {
		reception.describe(&s, mappingKnown)
	}
	return s
}

func (s *Status) note(problem bool, format string, args ...any) {
	s.Notes = append(s.Notes, Note{Text: fmt.Sprintf(format, args...), Problem: problem})
}

func (s *Status) addMapping(m portmap.Mapping) {
	s.Mapped = m.Outside
	switch {
	case m.Err != nil:
		s.note(true, "No port is mapped: %v.", m.Err)
	case s.Open:
		s.note(false, "The router forwards %s by %s. Anyone can join there, X-Moto too.", m.Outside, m.Method)
	default:
		s.note(false, "The router forwards %s by %s, for invited players.", m.Outside, m.Method)
	}
}

// describe adds the invite, once it would not change a moment later.
func (r *reception) describe(s *Status, mappingKnown bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	p, server := r.current(), r.settings.Rendezvous
	s.Outside, s.NAT = r.outside, r.nat
	if !mappingKnown || !r.asked || server != "" && !p.registered {
		return
	}
	inv := invite.Invite{
		Key: r.key, Secret: p.secret, Expires: p.expires,
		Direct: slices.Clone(s.Addresses), Punch: r.reachable, Rendezvous: server,
	}
	if s.Mapped.IsValid() {
		inv.Direct = append(inv.Direct, s.Mapped)
	}
	s.Invite = inv.String()
	if server != "" && p.unlisted == nil {
		s.note(false, "The rendezvous server %s introduces guests.", server)
		return
	}
	if server != "" {
		s.note(true, "Guests cannot be introduced by %s: %v.", server, p.unlisted)
	}
	s.NeedsReply = len(inv.Punch) > 0
	switch {
	case s.NeedsReply && r.nat == detect.Symmetric && !s.Mapped.IsValid():
		s.note(true, "Your router is of a strict kind, so reply codes will fail for most guests. %s", advice)
	case s.NeedsReply:
		s.note(false, "A guest who cannot connect directly gets a reply code to send you. Paste it here.")
	case !s.Mapped.IsValid():
		s.note(true, "No STUN server answers, so only a port that you forward yourself can let guests in. %s", advice)
	}
}

// addresses needs h.mu.
func (h *Host) addresses() []netip.AddrPort {
	if !h.addr.Addr().IsUnspecified() {
		return []netip.AddrPort{h.addr}
	}
	return ipscope.Own(h.links().Networks, h.addr.Port())
}
