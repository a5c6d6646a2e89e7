package conn

import (
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
)

// MaxLossy is the longest packet that fits a datagram.
const MaxLossy = link.MaxDatagram - compact.SealOverhead

// UseDatagrams sets where frames and other lossy packets go. While that is nil they go on the stream.
func (c *Conn) UseDatagrams(to link.Sender) {
	if to == nil {
		c.datagrams.Store(nil)
	} else {
		c.datagrams.Store(&to)
	}
}

// UsesDatagrams reports whether lossy packets go as datagrams.
func (c *Conn) UsesDatagrams() bool { return c.datagrams.Load() != nil }

// SendLossy sends a packet that may be lost or overtaken: as a datagram if
// that path is up and it fits, or else on the stream if the peer keeps up.
func (c *Conn) SendLossy(p action.Packet) error {
	data, err := c.dialect.append(make([]byte, 0, 128), p)
	if err != nil {
		return err
	}
	if to := c.datagrams.Load(); to != nil && len(data) <= MaxLossy {
		(*to).SendDatagram(c.seal(nil, data))
	} else {
		c.offer(data)
	}
	return nil
}

// Probe sends a packet as a datagram on a path that may not work.
func (c *Conn) Probe(to link.Sender, p action.Packet) {
	if data, err := c.dialect.append(nil, p); err == nil {
		to.SendDatagram(c.seal(nil, data))
	}
}

// seal returns the datagram for some content, using buf if it must make one.
func (c *Conn) seal(buf, content []byte) []byte {
	if c.sealer != nil {
		content = c.sealer.Seal(buf[:0], content)
	}
	c.meter.DatagramsOut.Add(1)
	c.meter.DatagramBytesOut.Add(uint64(len(content)))
	return content
}

// Ours reports whether a datagram looks like one of either dialect.
func Ours(datagram []byte) bool {
	return len(datagram) > 0 && (classic.Starts(datagram[0]) || compact.Sealed(datagram[0]))
}

// RidingPatterns describes the datagrams in which a client sends frames or controls. No ping matches them.
func RidingPatterns() []link.Pattern {
	patterns := []link.Pattern{{Prefix: string([]byte{compact.Marker}), MinSize: compact.LongestPing + 1}}
	for _, header := range classic.RidingHeaders() {
		patterns = append(patterns, link.Pattern{Prefix: header})
	}
	return patterns
}

// Sender returns the client that a datagram names as its sender, if it names one.
func Sender(datagram []byte) (action.ID, bool) {
	if len(datagram) == 0 || !compact.Sealed(datagram[0]) {
		return 0, false
	}
	return compact.Sender(datagram)
}

// Unpacker decodes datagrams, one at a time. The zero value is ready.
type Unpacker struct {
	classic classic.Decoder
	compact compact.Decoder
	plain   []byte // a classic datagram that has not been decoded yet
}

// Open starts on a datagram from a connection's peer, and may overwrite it. It
// fails for a forged or replayed one. Proven is set if the datagram can only
// have come from that peer, and is its newest.
func (u *Unpacker) Open(c *Conn, datagram []byte) (proven, ok bool) {
	if c.sealer == nil {
		u.OpenPlain(datagram)
		return false, true
	}
	content, newest, ok := c.sealer.Open(datagram)
	u.plain = nil
	u.compact.Reset(content)
	return newest, ok
}

// OpenPlain starts on a datagram that is not sealed.
func (u *Unpacker) OpenPlain(datagram []byte) {
	u.plain = datagram
	u.compact.Reset(nil)
}

// Next returns the next action, up to the end or the first malformed one. A
// frame is valid until the next call.
func (u *Unpacker) Next() (action.Packet, bool) {
	if plain := u.plain; plain != nil {
		u.plain = nil
		p, err := u.classic.Datagram(plain)
		return p, err == nil
	}
	p, err := u.compact.Next()
	return p, err == nil
}
