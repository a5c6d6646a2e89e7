package link

import "net/netip"

const (
	maxMessages    = 64       // in one system call
	maxSegments    = 64       // in one message, as the kernel has it
	maxMessageSize = 63 << 10 // the kernel takes 64 KiB with the headers
)

// Route is the way from a [Port] to one client's UDP socket.
type Route struct {
	port   *Port
	to     netip.AddrPort
	addr   socketAddress // the same as to
	source []byte        // a control message that picks the source address, if any
}

// Route returns the way to a client. A machine with several addresses must
// answer from the one that the client knows, which is local, if it is valid.
func (p *Port) Route(local netip.Addr, to netip.AddrPort) *Route {
	r := &Route{port: p, to: to, addr: newSocketAddress(to)}
	if local.IsValid() && local.Is4() == to.Addr().Is4() && p.Addr().Addr().IsUnspecified() {
		r.source = sourceControl(local)
	}
	return r
}

// To returns the client's address.
func (r *Route) To() netip.AddrPort { return r.to }

// SendDatagram sends one datagram at once, or loses it.
func (r *Route) SendDatagram(b []byte) {
	_, _, _ = r.port.UDP.WriteMsgUDPAddrPort(b, r.source, r.to)
}

// Sender is where datagrams go: a [Link] or a [*Route].
type Sender interface{ SendDatagram(b []byte) }

// Batch gathers datagrams so that they cost as few system calls as the system
// allows. The zero value is ready. It is for one goroutine at a time.
type Batch struct {
	data     []byte
	messages []message
	system   batchSender
}

// message is a run of datagrams of one size for one route.
type message struct {
	route            *Route
	start, end, size int
}

// Add copies a datagram into the batch. Datagrams of one size that are added
// in a row for one route are the cheapest.
func (b *Batch) Add(to Sender, datagram []byte) {
	route, ok := to.(*Route)
	if !ok {
		to.SendDatagram(datagram)
		return
	}
	if n := len(b.messages); n > 0 {
		last := &b.messages[n-1]
		fits := last.end-last.start+last.size <= min(maxSegments*last.size, maxMessageSize)
		if last.route == route && last.size == len(datagram) && fits {
			b.data = append(b.data, datagram...)
			last.end = len(b.data)
			return
		}
		if n == maxMessages || last.route.port != route.port {
			b.Flush()
		}
	}
	start := len(b.data)
	b.data = append(b.data, datagram...)
	b.messages = append(b.messages, message{route, start, len(b.data), len(datagram)})
}

// Flush sends what was added.
func (b *Batch) Flush() {
	if len(b.messages) > 0 {
		b.system.send(b.messages, b.data)
	}
	b.data, b.messages = b.data[:0], b.messages[:0]
}

// sendEach sends a message the portable way.
func (m message) sendEach(data []byte) {
	for at := m.start; at < m.end; at += m.size {
		m.route.SendDatagram(data[at : at+m.size])
	}
}
