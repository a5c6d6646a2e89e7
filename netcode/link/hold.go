package link

import "net/netip"

// Waking up for a datagram costs several times as much as reading it. A port can therefore hold the datagrams that its owner
// would not act on at once anyway: they wait in the kernel, wake nobody, and are read many at a time. All the others still come
// to [Port.Receive] without delay. Only Linux can do this. Elsewhere nothing is ever held.

// Pattern describes datagrams of at least MinSize bytes that begin with Prefix.
type Pattern struct {
	Prefix  string
	MinSize int
}

// Selection says which datagrams a port holds. The zero value selects none.
type Selection struct {
	Patterns []Pattern
	// ExceptPorts are the port numbers, a few hundred at most, of senders whose datagrams are never held.
	ExceptPorts []uint16
}

// Hold changes which datagrams are held from now on, and reports whether any are. It costs little if nothing changes.
// Those that are held already stay so until they are read.
func (p *Port) Hold(which Selection) bool { return p.held.hold(which) }

// ReadHeld gives take the datagrams that have been held, whose bytes last until it returns. Broadcasts may be among them,
// although Receive gets those too. It never waits. It returns about how full the queue was, from 0 to 1.
// Hold and ReadHeld are for one goroutine at a time.
func (p *Port) ReadHeld(take func(datagram []byte, from netip.AddrPort)) float64 {
	return p.held.read(take)
}
