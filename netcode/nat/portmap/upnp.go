package portmap

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"time"

	"github.com/huin/goupnp/soap"
)

// upnpService is what the three kinds of WAN connection have in common.
type upnpService interface {
	GetExternalIPAddressCtx(ctx context.Context) (string, error)
	AddPortMappingCtx(ctx context.Context, remote string, outside uint16, protocol string,
		inside uint16, client string, enabled bool, description string, seconds uint32) error
	GetSpecificPortMappingEntryCtx(ctx context.Context, remote string, outside uint16, protocol string) (
		inside uint16, client string, enabled bool, description string, seconds uint32, err error)
	DeletePortMappingCtx(ctx context.Context, remote string, outside uint16, protocol string) error
}

// description labels a mapping in the router's list.
const description = "Berm"

// upnpRouter is one connection of an Internet Gateway Device.
type upnpRouter struct {
	service upnpService
	local   netip.Addr // this machine, on the router's network
}

func (upnpRouter) method() Method { return UPnP }

func (r upnpRouter) outside(ctx context.Context) (netip.Addr, error) {
	text, err := r.service.GetExternalIPAddressCtx(ctx)
	if cause := upnpCause(err); errors.Is(cause, ErrNoAnswer) || errors.Is(cause, ErrForbidden) {
		return netip.Addr{}, cause
	}
	addr, _ := netip.ParseAddr(strings.TrimSpace(text)) // a router that has none sends a fault, nothing or zeros
	return addr, checkOutside(addr)
}

func (r upnpRouter) forward(ctx context.Context, wanted rule) (grant, error) {
	addr, err := r.outside(ctx)
	if err != nil {
		return grant{}, err
	}
	if !wanted.held && r.foreign(ctx, wanted) {
		return grant{}, ErrPortsTaken
	}
	err = r.add(ctx, wanted)
	// Some routers refuse to overwrite an entry, even for the machine that made it.
	if err != nil && !errors.Is(err, ErrNoAnswer) && r.owns(ctx, wanted) {
		r.delete(ctx, wanted)
		err = r.add(ctx, wanted)
	}
	return grant{netip.AddrPortFrom(addr, wanted.outside), lease}, err
}

// add asks for a lease, or else for an entry that stays. Routers that have no leases
// should say so with error 725, but also use 402, 501 and others.
func (r upnpRouter) add(ctx context.Context, wanted rule) (err error) {
	for _, life := range []time.Duration{lease, 0} {
		err = upnpCause(r.service.AddPortMappingCtx(
			ctx, "", wanted.outside, string(wanted.transport), wanted.inside, r.local.String(), true, description, uint32(life.Seconds())))
		if _, other := errors.AsType[CodeError](err); !other {
			break
		}
	}
	return err
}

// foreign reports whether the router lists an entry for an outside port that Berm did not make for this game.
// Most routers would let this machine overwrite one that leads to it, such as a forwarding made by hand.
func (r upnpRouter) foreign(ctx context.Context, to rule) bool {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout) // a router that ignores the question may still add the entry
	defer cancel()
	inside, client, _, label, _, err := r.service.GetSpecificPortMappingEntryCtx(ctx, "", to.outside, string(to.transport))
	if err != nil || client == "" {
		return false
	}
	addr, _ := netip.ParseAddr(client) // invalid if the router knows machines by name
	return label != description || inside != to.inside || addr.IsValid() && addr != r.local
}

// owns reports whether the router's entry for an outside port is one that Berm made for this game. After a restart
// of the router it may be another machine's, and one that the router's owner made by hand must stay.
func (r upnpRouter) owns(ctx context.Context, of rule) bool {
	inside, client, _, label, _, err := r.service.GetSpecificPortMappingEntryCtx(ctx, "", of.outside, string(of.transport))
	if err != nil {
		return of.held
	}
	addr, err := netip.ParseAddr(client)
	if err != nil { // the router knows machines by name
		return of.held
	}
	return addr == r.local && inside == of.inside && (of.held || label == description)
}

func (r upnpRouter) remove(ctx context.Context, held rule) {
	if r.owns(ctx, held) {
		r.delete(ctx, held)
	}
}

func (r upnpRouter) delete(ctx context.Context, of rule) {
	_ = r.service.DeletePortMappingCtx(ctx, "", of.outside, string(of.transport)) // else the lease runs out
}

// upnpCause turns an error of SOAP or HTTP, which would tell a player nothing, into one of this package.
func upnpCause(err error) error {
	const notAuthorized, conflict, conflictWithOtherMechanism = 606, 718, 729
	fault, ok := errors.AsType[*soap.SOAPFaultError](err)
	switch {
	case err == nil:
		return nil
	case !ok:
		return ErrNoAnswer
	}
	return causeOf(fault.Detail.UPnPError.Errorcode, map[int]error{
		notAuthorized: ErrForbidden, conflict: ErrPortsTaken, conflictWithOtherMechanism: ErrPortsTaken,
	})
}
