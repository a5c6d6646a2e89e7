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

// maxClientsListed is how many of the latest clients a Status lists.
const maxClientsListed = 64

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

// A clientKey is an invited client's ID, or the address of any other.
type clientKey struct {
	id   invite.ClientID
	addr netip.Addr
}

type clientEntry struct {
	key      clientKey
	client   Client
	searched time.Time        // when the state became Searching
	attempts int              // running now
	tunnel   *tunnel.HostConn // while in by an invite
}

// clientList keeps the latest state of each client.
type clientList struct {
	changed func()

	mu      sync.Mutex
	entries []*clientEntry // oldest first
}

func (l *clientList) update(key clientKey, edit func(*clientEntry)) {
	defer l.changed()
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.IndexFunc(l.entries, func(e *clientEntry) bool { return e.key == key })
	if at < 0 {
		if len(l.entries) == maxClientsListed {
			// Strangers who are turned away must not push out those who play.
			gone := max(0, slices.IndexFunc(l.entries, func(e *clientEntry) bool { return e.tunnel == nil }))
			l.entries = slices.Delete(l.entries, gone, gone+1)
		}
		at, l.entries = len(l.entries), append(l.entries, &clientEntry{key: key})
	}
	edit(l.entries[at])
}

func (e *clientEntry) set(state State, from netip.Addr) {
	e.client = Client{Who: cmp.Or(e.client.Who, from.String()), State: state}
}

// connectedDirectly records a client from another network that came to an open game without an invite.
func (l *clientList) connectedDirectly(from netip.Addr) {
	l.update(clientKey{addr: from}, func(e *clientEntry) {
		e.set(Connected, from)
		e.client.Path = link.Direct
	})
}

// uninvited records somebody who needed an invite, and came without.
func (l *clientList) uninvited(from netip.Addr, place ipscope.Place) {
	state := Uninvited
	if place == ipscope.Router {
		state = UninvitedRouter
	}
	l.update(clientKey{addr: from}, func(e *clientEntry) { e.set(state, from) })
}

// attempt records a search for a path, and returns the function that ends it. A client searches on until its
// player gives up, so one that has had an attempt's full time counts as failed while further attempts run.
func (l *clientList) attempt(id invite.ClientID, from netip.Addr, failure State) (end func()) {
	key := clientKey{id: id}
	l.update(key, func(e *clientEntry) {
		if e.tunnel == nil && (e.attempts == 0 || e.client.State != Searching && e.client.State != NoPath) {
			e.set(Searching, from)
			e.searched = time.Now()
		}
		e.attempts++
	})
	return func() {
		l.update(key, func(e *clientEntry) {
			e.attempts = max(0, e.attempts-1)
			if e.client.State == Searching && (e.attempts == 0 || time.Since(e.searched) >= attemptTime) {
				e.set(failure, from)
			}
		})
	}
}

func (l *clientList) inviteExpired(hello tunnel.Hello, from netip.Addr) {
	l.update(clientKey{addr: from}, func(e *clientEntry) {
		e.client.Who = hello.Name
		e.set(InviteExpired, from)
	})
}

// connected records an invited client, and returns the function that records the end of its connection.
func (l *clientList) connected(conn *tunnel.HostConn) (end func()) {
	key, from := clientKey{id: conn.Hello.ID}, conn.Way().Peer.Addr()
	l.update(key, func(e *clientEntry) {
		e.tunnel, e.client.Who = conn, conn.Hello.Name
		e.set(Connected, from)
	})
	return func() {
		l.update(key, func(e *clientEntry) {
			if e.tunnel != conn {
				return // the client is back already
			}
			e.tunnel = nil
			if conn.Lost() {
				e.set(Lost, from)
			} else {
				e.set(Left, from)
			}
		})
	}
}

func (l *clientList) list() []Client {
	l.mu.Lock()
	defer l.mu.Unlock()
	clients := make([]Client, len(l.entries))
	for i, e := range l.entries {
		clients[i] = e.client
		if e.tunnel != nil {
			way := e.tunnel.Way()
			clients[i].Path, clients[i].TCP, clients[i].RTT = way.Path, way.TCP, e.tunnel.RTT()
		}
	}
	return clients
}
