package conn

import "berm/netcode/protocol/action"

// Broadcast is a list of reliable packets for many peers. It is encoded once
// for each dialect, and the receivers share the bytes. A peer is not sent what
// it would not understand. The zero value is empty.
type Broadcast struct {
	packets []action.Packet
	encoded [dialects]encoded
}

// Add appends a packet.
func (b *Broadcast) Add(p action.Packet) { b.packets = append(b.packets, p) }

// Len returns the number of packets.
func (b *Broadcast) Len() int { return len(b.packets) }

// Send queues all the packets for a peer.
func (b *Broadcast) Send(to *Conn) { b.SendExcept(to, 0, 0) }

// SendExcept leaves out the packets from index start up to, but not including, end.
func (b *Broadcast) SendExcept(to *Conn, start, end int) {
	e := &b.encoded[to.dialect]
	for _, p := range b.packets[len(e.ends):] {
		data, _ := to.dialect.append(e.data, p)
		e.add(data)
	}
	to.enqueue(e.span(0, start))
	to.enqueue(e.span(end, b.Len()))
}
