package gateway

import (
	"net/netip"

	"github.com/pion/stun/v4"
)

// stunResponder tells clients the address that their datagrams come from. It reuses its messages.
type stunResponder struct{ request, response stun.Message }

// answer returns the answer to a binding request, which is valid until the next call, or nil for any other datagram.
func (s *stunResponder) answer(datagram []byte, from netip.AddrPort) []byte {
	s.request.Raw = datagram
	if s.request.Decode() != nil || s.request.Type != stun.BindingRequest {
		return nil
	}
	mapped := &stun.XORMappedAddress{IP: from.Addr().AsSlice(), Port: int(from.Port())}
	if s.response.Build(&s.request, stun.BindingSuccess, mapped) != nil {
		return nil
	}
	return s.response.Raw
}
