package tunnel

import (
	"bytes"
	"context"
	"errors"
	"net"
	"net/netip"
	"time"

	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// The first byte of a packet. X-Moto's packets and TURN's start otherwise.
const (
	kindTunnel  = 0xb0
	kindKnock   = 0xb1
	kindWelcome = 0xb2
	kindExpired = 0xb3
)

const (
	knockEvery = 200 * time.Millisecond
	// knockSize is no less than an answer's, so that a forged knock gains nothing.
	knockSize = 1 + len(invite.Key{}) + len(invite.Tag{}) + 8
)

// ErrStranger means that something other than the invite's game answered.
var ErrStranger = errors.New("another program answers there")

// Starts reports whether a datagram or stream that begins with b is for a DirectPort.
func Starts(b byte) bool { return b == kindTunnel || b == kindKnock }

func knockFor(inv invite.Invite) []byte {
	tag, knock := inv.Secret.Tag(), make([]byte, knockSize)
	copy(knock, append(append([]byte{kindKnock}, inv.Key[:]...), tag[:]...))
	return knock
}

// readAnswer returns the client's address as the host saw it.
func readAnswer(p []byte, inv invite.Invite) (outside netip.AddrPort, err error) {
	tag := inv.Secret.Tag()
	if len(p) == 0 || !bytes.HasPrefix(p[1:], tag[:]) || outside.UnmarshalBinary(p[1+len(tag):]) != nil {
		return outside, ErrStranger
	}
	switch p[0] {
	case kindWelcome:
		return netip.AddrPortFrom(outside.Addr().WithZone(""), outside.Port()), nil
	case kindExpired:
		return outside, invite.ErrExpired
	}
	return outside, ErrStranger
}

// DirectPort is the host's side.
type DirectPort struct {
	Key     invite.Key
	Honours func(invite.Tag) bool
	Send    func(p []byte, to netip.AddrPort) // through the game's UDP socket

	out prefixer
}

// answer returns nil for a knock that is meant for another host.
func (d *DirectPort) answer(knock []byte, from netip.AddrPort) []byte {
	if len(knock) < knockSize || knock[0] != kindKnock || invite.Key(knock[1:]) != d.Key {
		return nil
	}
	tag := invite.Tag(knock[1+len(d.Key):])
	answer := append([]byte{kindExpired}, tag[:]...)
	if d.Honours(tag) {
		answer[0] = kindWelcome
	}
	answer, _ = netip.AddrPortFrom(from.Addr().WithZone(""), from.Port()).AppendBinary(answer) // it cannot fail
	return answer
}

// HandleDatagram answers a knock, or gives the tunnel its packet.
func (d *DirectPort) HandleDatagram(p []byte, from netip.AddrPort, listener *Listener) {
	if p[0] == kindTunnel {
		listener.HandleDatagram(p[1:], from)
	} else if answer := d.answer(p, from); answer != nil {
		d.Send(answer, from)
	}
}

// SendTunnel sends a packet of the tunnel to a client.
func (d *DirectPort) SendTunnel(p []byte, to netip.AddrPort) {
	d.out.withKind(p, func(packet []byte) { d.Send(packet, to) })
}

// HandleStream answers a knock by TCP, and carries the tunnel until it ends.
func (d *DirectPort) HandleStream(conn net.Conn, listener *Listener) {
	defer conn.Close()
	s := newStream(conn)
	s.way.Peer = link.AddrPort(conn.RemoteAddr())
	ctx, cancel := context.WithTimeout(context.Background(), stallTime)
	defer cancel()
	knock, err := s.readFirst(ctx)
	if err != nil {
		return
	}
	if answer := d.answer(knock, s.way.Peer); answer != nil && s.writePacket(answer[0], answer[1:]) == nil && answer[0] == kindWelcome {
		listener.Carry(s)
	}
}
