package gateway

import (
	"cmp"
	"net/netip"
	"slices"
	"sync"
	"time"

	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/invite"
)

// maxGuestsListed is how many of the latest guests a Status lists.
const maxGuestsListed = 64

// State is how far a client has got, or why it got no further.
type State int

// The states of a client.
const (
	Searching State = iota + 1 // both sides are looking for a path
	Connected
	Left
	Lost            // its connection broke
	Uninvited       // it needed an invite, and came without
	UninvitedRouter // the same, from the address of the host's own router
	InviteExpired
	NoPath        // the search that a rendezvous server began has failed
	NoPathByReply // the search that a reply code began has failed
)

// Failed reports whether the client wanted to be in, and is not.
func (s State) Failed() bool { return s != Searching && s != Connected && s != Left }

// Client is the latest that is known of a client that has tried to join from outside the local network, or with an invite.
type Client struct {
	Who   string // a name, or an address until the name is known
	State State
	Path  link.Path     // while it is connected
	TCP   bool          // its tunnel runs over TCP, as UDP is blocked
	RTT   time.Duration // while it is connected by an invite
}

// A guestKey is an invited guest's ID, or the address of any other.
type guestKey struct {
	id   invite.ClientID
	addr netip.Addr
}

type guestEntry struct {
	key      guestKey
	guest    Client
	attempts int              // running now
	visitor  *tunnel.HostConn // while in by an invite
}

// guestBook keeps the latest news of each guest.
type guestBook struct {
	changed func()

	mu      sync.Mutex
	entries []*guestEntry // oldest first
}

func (b *guestBook) update(key guestKey, edit func(*guestEntry)) {
	defer b.changed()
	b.mu.Lock()
	defer b.mu.Unlock()
	at := slices.IndexFunc(b.entries, func(e *guestEntry) bool { return e.key == key })
	if at < 0 {
		if len(b.entries) == maxGuestsListed {
			// Strangers who knock must not push out those who play.
			gone := max(0, slices.IndexFunc(b.entries, func(e *guestEntry) bool { return e.visitor == nil }))
			b.entries = slices.Delete(b.entries, gone, gone+1)
		}
		at, b.entries = len(b.entries), append(b.entries, &guestEntry{key: key})
	}
	edit(b.entries[at])
}

func (e *guestEntry) set(state State, from netip.Addr) {
	e.guest = Client{Who: cmp.Or(e.guest.Who, from.String()), State: state}
}

// walkedIn records a guest from elsewhere who came to an open game without an invite.
func (b *guestBook) walkedIn(from netip.Addr) {
	b.update(guestKey{addr: from}, func(e *guestEntry) {
		e.set(Connected, from)
		e.guest.Path = link.Direct
	})
}

// turnedAway records somebody who needed an invite, and came without.
func (b *guestBook) turnedAway(from netip.Addr, place ipscope.Place) {
	state := Uninvited
	if place == ipscope.Router {
		state = UninvitedRouter
	}
	b.update(guestKey{addr: from}, func(e *guestEntry) { e.set(state, from) })
}

// attempt records a try at finding a way, and returns the function that ends it.
func (b *guestBook) attempt(id invite.ClientID, from netip.Addr, failure State) (end func()) {
	key := guestKey{id: id}
	b.update(key, func(e *guestEntry) {
		if e.attempts++; e.visitor == nil {
			e.set(Searching, from)
		}
	})
	return func() {
		b.update(key, func(e *guestEntry) {
			if e.attempts = max(0, e.attempts-1); e.attempts == 0 && e.guest.State == Searching {
				e.set(failure, from)
			}
		})
	}
}

func (b *guestBook) refused(hello tunnel.Hello, from netip.Addr) {
	b.update(guestKey{addr: from}, func(e *guestEntry) {
		e.guest.Who = hello.Name
		e.set(InviteExpired, from)
	})
}

// visit records a guest who is in, and returns the function that records the parting.
func (b *guestBook) visit(v *tunnel.HostConn) (part func()) {
	key, from := guestKey{id: v.Hello.ID}, v.Way().Peer.Addr()
	b.update(key, func(e *guestEntry) {
		e.visitor, e.guest.Who = v, v.Hello.Name
		e.set(Connected, from)
	})
	return func() {
		b.update(key, func(e *guestEntry) {
			if e.visitor != v {
				return // the guest is back already
			}
			if e.visitor = nil; v.Lost() {
				e.set(Lost, from)
			} else {
				e.set(Left, from)
			}
		})
	}
}

func (b *guestBook) list() []Client {
	b.mu.Lock()
	defer b.mu.Unlock()
	guests := make([]Client, len(b.entries))
	for i, e := range b.entries {
		guests[i] = e.guest
		if e.visitor != nil {
			way := e.visitor.Way()
			guests[i].Path, guests[i].TCP, guests[i].RTT = way.Path, way.TCP, e.visitor.RTT()
		}
	}
	return guests
}
