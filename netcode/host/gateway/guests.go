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

// Arrival is how far a guest has got.
type Arrival string

// The arrivals.
const (
	Trying Arrival = "trying"
	In     Arrival = "in"
	Failed Arrival = "failed" // found no way, was refused, or was lost
	Left   Arrival = "left"
)

// Guest is someone who has tried to join.
type Guest struct {
	Who     string // a name, or an address until the name is known
	Arrival Arrival
	Summary string        // a sentence: how they got in, or why not and what to do
	Path    link.Path     // once in
	RTT     time.Duration // once in by an invite
}

// A guestKey is an invited guest's ID, or the address of any other.
type guestKey struct {
	id   invite.GuestID
	addr netip.Addr
}

type guestEntry struct {
	key      guestKey
	guest    Guest
	attempts int             // running now
	visitor  *tunnel.Visitor // while in by an invite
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

func (e *guestEntry) set(arrival Arrival, from netip.Addr, news string) {
	who := cmp.Or(e.guest.Who, from.String())
	e.guest = Guest{Who: who, Arrival: arrival, Summary: who + " " + news}
}

// walkedIn records a guest from elsewhere who came to an open game without an invite.
func (b *guestBook) walkedIn(from netip.Addr) {
	b.update(guestKey{addr: from}, func(e *guestEntry) {
		e.set(In, from, "connected directly.")
		e.guest.Path = link.Direct
	})
}

// turnedAway records somebody who needed an invite, and came without.
func (b *guestBook) turnedAway(from netip.Addr, place ipscope.Place) {
	news := "was turned away for having no invite. Send them one, or open the game."
	if place == ipscope.Router {
		news = "is your router, so anyone could be behind it, and " + news
	}
	b.update(guestKey{addr: from}, func(e *guestEntry) { e.set(Failed, from, news) })
}

// attempt records a try at finding a way, and returns the function that ends it.
func (b *guestBook) attempt(id invite.GuestID, from netip.Addr, advice string) (end func()) {
	key := guestKey{id: id}
	b.update(key, func(e *guestEntry) {
		if e.attempts++; e.visitor == nil {
			e.set(Trying, from, "is looking for a way in.")
		}
	})
	return func() {
		b.update(key, func(e *guestEntry) {
			if e.attempts = max(0, e.attempts-1); e.attempts == 0 && e.guest.Arrival == Trying {
				e.set(Failed, from, "found no way in. "+advice)
			}
		})
	}
}

func (b *guestBook) refused(hello tunnel.Hello, from netip.Addr) {
	b.update(guestKey{addr: from}, func(e *guestEntry) {
		e.guest.Who = hello.Name
		e.set(Failed, from, "came with an invite that has expired. Send them the current one.")
	})
}

// visit records a guest who is in, and returns the function that records the parting.
func (b *guestBook) visit(v *tunnel.Visitor) (part func()) {
	key, from := guestKey{id: v.Hello.ID}, v.Way().Peer.Addr()
	b.update(key, func(e *guestEntry) {
		e.visitor, e.guest.Who = v, v.Hello.Name
		e.set(In, from, "")
	})
	return func() {
		b.update(key, func(e *guestEntry) {
			if e.visitor != v {
				return // the guest is back already
			}
			if e.visitor = nil; v.Lost() {
				e.set(Failed, from, "lost the connection. "+
					"If they send a new reply code, paste it; if your invite has changed, send it again.")
			} else {
				e.set(Left, from, "left.")
			}
		})
	}
}

func (b *guestBook) list() []Guest {
	b.mu.Lock()
	defer b.mu.Unlock()
	guests := make([]Guest, len(b.entries))
	for i, e := range b.entries {
		guests[i] = e.guest
		if e.visitor != nil {
			way := e.visitor.Way()
			guests[i].Summary = e.guest.Who + " connected " + way.How() + "."
			guests[i].Path, guests[i].RTT = way.Path, e.visitor.RTT()
		}
	}
	return guests
}
