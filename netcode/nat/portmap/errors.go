package portmap

import (
	"errors"
	"fmt"
	"net/netip"
)

// ErrNoRouter means that nothing on the network offers to map ports.
var ErrNoRouter = errors.New("the router answers neither UPnP nor NAT-PMP")

// RefusedError means that a router answers, but has mapped no port.
type RefusedError struct {
	Method string // as in [Mapping]
	Err    error  // [ErrPortsDiffer], a [*PrivateAddressError] or the router's own error
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("the router maps no port by %s: %v", e.Method, e.Err)
}
func (e *RefusedError) Unwrap() error { return e.Err }

// ErrPortsDiffer means that the router will not forward one port for both protocols.
var ErrPortsDiffer = errors.New("it gives TCP and UDP different ports")

// PrivateAddressError means that the router is behind another, so that a mapping would be of no use.
type PrivateAddressError struct{ Addr netip.Addr }

func (e *PrivateAddressError) Error() string {
	return fmt.Sprintf("its own address, %s, is behind another router", e.Addr)
}
