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
