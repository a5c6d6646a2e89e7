package gateway

import (
	"slices"

	"berm/netcode/nat/portmap"
)

// NoteKind says what a [Note] is about.
type NoteKind int

// The kinds of notes, with the fields of [Note] that each sets.
const (
	PortTaken        NoteKind = iota + 1 // WantedPort is in use, so the game is on Port
	NoGame                               // the port offers only the rendezvous and the relay
	NotAnnounced                         // Err keeps the game from being listed on the local network
	NotMapped                            // Err keeps the router from forwarding the port
	MappedForAll                         // the router has made Mapping, and the game is open
	MappedForInvited                     // the router has made Mapping, and it takes an invite to join there
	Registered                           // Rendezvous introduces invited clients
	NotRegistered                        // Err keeps Rendezvous from doing so
	StrictNAT                            // the router's NAT is symmetric, so reply codes will fail for guests behind another such
	ReplyCodes                           // a client that cannot connect directly needs its reply code answered
	NoSTUN                               // no STUN server answers and no port is mapped
)

// Note is something that the hosting player should know about the game's reach.
type Note struct {
	Kind             NoteKind
	WantedPort, Port uint16
	Mapping          portmap.Mapping
	Rendezvous       string
	Err              error
}

// Problem reports whether the note is about something that may keep players out.
func (n Note) Problem() bool {
	return slices.Contains([]NoteKind{NotAnnounced, NotMapped, NotRegistered, StrictNAT, NoSTUN}, n.Kind)
}
