package detect

import (
	"net"
	"net/netip"

	"github.com/pion/stun/v4"
)

// TransactionID ties a STUN server's answer to the request.
type TransactionID [stun.TransactionIDSize]byte

// NewRequest returns a datagram that asks a STUN server where it came from.
func NewRequest(extra ...stun.Setter) (TransactionID, []byte) {
	request := stun.MustBuild(append([]stun.Setter{stun.TransactionID, stun.BindingRequest}, extra...)...)
	return request.TransactionID, request.Raw
}

// Response is a STUN server's answer to a request.
type Response struct {
	ID      TransactionID
	Outside netip.AddrPort // where the server saw the request come from
	Other   netip.AddrPort // the server's second address, if it offers the tests of RFC 5780
}

// ParseResponse reads a datagram, and reports whether it is a Response.
func ParseResponse(p []byte) (Response, bool) {
	if !stun.IsMessage(p) {
		return Response{}, false
	}
	var mapped stun.XORMappedAddress
	m := new(stun.Message)
	if stun.Decode(p, m) != nil || m.Type != stun.BindingSuccess || mapped.GetFrom(m) != nil {
		return Response{}, false
	}
	response := Response{ID: m.TransactionID, Outside: addrPort(mapped.IP, mapped.Port)}
	if other := new(stun.OtherAddress); other.GetFrom(m) == nil {
		response.Other = addrPort(other.IP, other.Port)
	}
	return response, true
}

func addrPort(ip net.IP, port int) netip.AddrPort {
	addr, _ := netip.AddrFromSlice(ip)
	return netip.AddrPortFrom(addr.Unmap(), uint16(port))
}
