// Package detect asks STUN servers for a socket's outside address, and works
// out from their answers what kind of NAT this machine is behind.
package detect

import (
	"net/netip"
	"slices"

	"berm/netcode/internal/ipscope"
)

// Kind is how a router treats UDP. Its value is the name shown to players.
type Kind string

// The kinds, from the easiest to get through to the hardest. What can be told
// depends on the servers: two tell cones from symmetric NATs, and only one that
// offers the tests of RFC 5780 tells the cones apart.
const (
	Unknown        Kind = "unknown"
	None           Kind = "none"
	FullCone       Kind = "full-cone"
	Cone           Kind = "cone"
	PortRestricted Kind = "port-restricted"
	Translated     Kind = "translated" // some NAT, seen by one server only
	Symmetric      Kind = "symmetric"
	Blocked        Kind = "udp-blocked"
)

// Explain says what the kind means for play.
func (k Kind) Explain() string {
	switch k {
	case None:
		return "No router changes this machine's address."
	case FullCone:
		return "The router lets anyone answer: hole punching works with every other kind."
	case Cone, PortRestricted:
		return "The router keeps one outside port: hole punching works with most others."
	case Translated:
		return "A router changes this machine's address."
	case Symmetric:
		return "The router picks a new port for every peer: most games need a mapped port or a relay."
	case Blocked:
		return "No STUN server answers, so UDP seems blocked: games need a mapped port or a relay."
	}
	return "Not measured."
}

// Of tells what a single outside address shows.
func Of(outside netip.AddrPort) Kind {
	own := func(network netip.Prefix) bool { return network.Addr() == outside.Addr() }
	switch {
	case !outside.IsValid():
		return Unknown
	case outside.Addr().IsLoopback() || slices.ContainsFunc(ipscope.Networks(), own):
		return None
	}
	return Translated
}
