package portmap

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"

	"berm/netcode/internal/ipscope"
)

// ErrNoRouter means that nothing on the network offers to map ports.
var ErrNoRouter = errors.New("the router answers none of UPnP, NAT-PMP and PCP")

// RefusedError means that a router answers, but has mapped no port.
type RefusedError struct {
	Method Method
	Err    error // one of the causes below, a [*PrivateAddressError] or a [CodeError]
}

func (e *RefusedError) Error() string {
	return fmt.Sprintf("the router maps no port by %s: %v", e.Method, e.Err)
}

func (e *RefusedError) Unwrap() error { return e.Err }

// The causes in a [RefusedError].
var (
	// ErrNoAddress means that the router names no outside address. Many hide one that is private.
	ErrNoAddress   = errors.New("it has no address on the internet, so it is behind another router or offline")
	ErrForbidden   = errors.New("its settings do not allow that")
	ErrPortsTaken  = errors.New("the ports are forwarded to other machines")
	ErrPortsDiffer = errors.New("it gives TCP and UDP different ports")
	// ErrNoAnswer also stands for an answer that cannot be read.
	ErrNoAnswer = errors.New("it has stopped answering")
)

// PrivateAddressError means that the router is behind another, so that a mapping would be of no use.
type PrivateAddressError struct{ Addr netip.Addr }

func (e *PrivateAddressError) Error() string {
	return fmt.Sprintf("its own address, %s, is behind another router", e.Addr)
}

// CodeError is any other refusal, by its number in the router's protocol.
type CodeError int

func (e CodeError) Error() string { return fmt.Sprintf("it answers with error %d", int(e)) }

// causeOf returns what a code means, given those that a protocol has causes for.
func causeOf(code int, known map[int]error) error { return cmp.Or[error](known[code], CodeError(code)) }

// checkOutside says why a mapping at a router's outside address would be of no use, if so.
func checkOutside(addr netip.Addr) error {
	switch {
	case !addr.IsValid() || addr.IsUnspecified():
		return ErrNoAddress
	case !ipscope.Public(addr):
		return &PrivateAddressError{Addr: addr}
	}
	return nil
}

// otherPortMayWork reports whether a refusal could be about the port that was asked for.
func otherPortMayWork(err error) bool {
	_, private := errors.AsType[*PrivateAddressError](err)
	return !private && !errors.Is(err, ErrNoAddress) && !errors.Is(err, ErrNoAnswer)
}
