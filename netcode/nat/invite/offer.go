package invite

import (
	"encoding/binary"
	"net/netip"

	"berm/netcode/link"
)

// Allocation is how a router picks the outside port for a socket and a destination.
type Allocation uint8

// The values of Allocation.
const (
	Kept    Allocation = iota // one port for all destinations, or no NAT at all
	Random                    // a port that cannot be foreseen
	Counted                   // the port after the last that it gave out
)

// Mapping is what the other side must know of a router to find a hole in it.
type Mapping struct {
	Allocation Allocation
	// If it is Counted:
	Step uint8  // from one port to the next
	Next uint16 // the port that was next when the router was measured
}

// Meets reports whether a hole can be found between two routers with a bearable number of probes.
func (m Mapping) Meets(other Mapping) bool {
	return m.Allocation == Kept || other.Allocation == Kept || m.Allocation == Counted && other.Allocation == Counted
}

// After returns the port that a counting router gives out n ports after Next.
func (m Mapping) After(n int) uint16 { return m.Next + uint16(n*int(m.Step)) }

// The sizes of an Offer.
const (
	OfferPorts = 3
	OfferSize  = 18 // bytes
)

// Offer is what one side of an attempt tells the other where ordinary punching fails. It has room for one IP address only,
// which is all that may be probed.
type Offer struct {
	IP      [4]byte
	Ports   [OfferPorts]uint16 // the outside ports of sockets that wait for the other side; zero for none
	Mapping Mapping
	Proof   [4]byte // that its maker holds the invite
}

// Addr returns the offer's address with a port.
func (o Offer) Addr(port uint16) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4(o.IP), port)
}

// Addrs returns the addresses of the sockets that wait.
func (o Offer) Addrs() (addrs []netip.AddrPort) {
	for _, port := range o.Ports {
		if port != 0 {
			addrs = append(addrs, o.Addr(port))
		}
	}
	return addrs
}

// Bytes returns the [OfferSize] bytes of the offer.
func (o Offer) Bytes() []byte { return pack(o) }

// OfferFrom is the reverse of [Offer.Bytes].
func OfferFrom(b [OfferSize]byte) Offer { return unpack[Offer](b[:]) }

func pack[T Offer | Mapping](value T) []byte {
	b, _ := binary.Append(nil, binary.BigEndian, value) // both types have a fixed size
	return b
}

// unpack returns the zero value if b is too short.
func unpack[T Offer | Mapping](b []byte) (value T) {
	_, _ = binary.Decode(b, binary.BigEndian, &value)
	return value
}

// In a code, a Mapping takes the place of an IPv4 address.
func appendMapping(dst []byte, m Mapping) []byte {
	return appendWay(dst, roleMapping, formIPv4, pack(m), link.DefaultPort)
}

func (w way) mapping() Mapping { return unpack[Mapping](w.addr.Addr().AsSlice()) }

// In a code, an Offer takes the place of an IPv6 address and its port.
func appendOffer(dst []byte, o Offer) []byte {
	return append(append(dst, byte(roleOffer)<<4|formIPv6|withPort), o.Bytes()...)
}

func (w way) offer() Offer {
	ip := w.addr.Addr().As16()
	return unpack[Offer](binary.BigEndian.AppendUint16(ip[:], w.addr.Port()))
}
