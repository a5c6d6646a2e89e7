package explain

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"strings"

	"berm/netcode/discovery"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/portmap"
	"berm/netcode/nat/rendezvous"
)

// Report says how joining a game goes: what works, or what does not and what to do.
func Report(r join.Report) string {
	switch r.Stage {
	case join.Connecting:
		if r.Err != nil {
			return Error(r.Err) + " Trying again."
		}
		return "Looking for a way to the host."
	case join.AwaitingHost:
		return replyRequest(r)
	case join.Connected:
		return connectedBy(r.Path, r.TCP)
	case join.Repairing:
		if !errors.Is(r.Err, join.ErrHostSilent) && !errors.Is(r.Err, join.ErrWayStalled) {
			return Error(r.Err) + " Trying again."
		}
	}
	return Error(r.Err)
}

func connectedBy(path link.Path, tcp bool) string {
	switch {
	case path == link.Punched && tcp:
		return "Connected through a hole punched in the routers, by TCP as UDP is blocked."
	case path == link.Punched:
		return "Connected through a hole punched in the routers."
	case path == link.Relayed && tcp:
		return "Connected through a relay, by TCP as UDP is blocked."
	case path == link.Relayed:
		return "Connected through a relay."
	case tcp:
		return "Connected directly, by TCP as UDP is blocked."
	}
	return "Connected directly."
}

func replyRequest(r join.Report) string {
	var text string
	switch r.ReplyReason {
	case join.NoRendezvous:
		text = "Send this reply code to the host, who pastes it into the game."
	case join.RendezvousUnreachable:
		text = "The rendezvous server cannot be reached. Send this reply code to the host, who pastes it into the game."
	case join.ConnectionLost:
		text = "The connection was lost, and no server is there to find the host again. " +
			"Send this new reply code to the host, or join with the host's invite again if it has changed."
	}
	if r.StrictNAT {
		text += " This network's router is of a strict kind: if nothing happens, the host needs UPnP or a rendezvous server."
	}
	return text
}

// NAT says what a kind of router means for play.
func NAT(kind detect.Kind) string {
	switch kind {
	case detect.None:
		return "No router changes this machine's address."
	case detect.FullCone:
		return "The router lets anyone answer: hole punching works with every other kind."
	case detect.Cone, detect.PortRestricted:
		return "The router keeps one outside port: hole punching works with most others."
	case detect.Translated:
		return "A router changes this machine's address."
	case detect.Symmetric:
		return "The router picks a new port for every peer: most games need a mapped port or a relay."
	case detect.Blocked:
		return "No STUN server answers, so UDP seems blocked: games need a mapped port or a relay."
	}
	return "Not measured."
}

// SearchFailure says why the Join screen lists no games of the local network.
func SearchFailure(err error) string { return fmt.Sprintf("This network cannot be searched: %v", err) }

// CheckResult is what "berm netcheck" says of a connection that worked, in two lines.
func CheckResult(r join.Report) string {
	return fmt.Sprintf("%s Loss: %.0f%%.\nNAT: %s. %s", Report(r), 100*r.Loss, r.NAT, NAT(r.NAT))
}

// CheckFailure is why "berm netcheck" failed, to follow the program's name and a colon.
func CheckFailure(err error) string {
	if dropped, ok := errors.AsType[*join.DroppedError](err); ok {
		return fmt.Sprintf("the connection did not last: %s", Report(dropped.Report))
	}
	timeout, ok := errors.AsType[*join.TimeoutError](err)
	switch {
	case !ok:
		return Phrase(err)
	case timeout.AwaitingHost:
		return fmt.Sprintf("the host did not paste the reply code within %v, or the routers let nothing through: "+
			"allow more time with --wait, or have the host set a rendezvous server that works", timeout.Wait)
	}
	return fmt.Sprintf("no way to the host was found within %v: allow more time with --wait", timeout.Wait)
}

// joining explains why an address or an invite leads to no game.
func joining(err error) string {
	if noWay, ok := errors.AsType[*join.NoWayError](err); ok {
		return noWayToHost(noWay)
	}
	if code, ok := errors.AsType[*invite.CodeError](err); ok {
		return unreadableCode(code)
	}
	if handshake, ok := errors.AsType[*tunnel.HandshakeError](err); ok {
		return fmt.Sprintf("The host stopped answering: %v.", handshake.Err)
	}
	if address, ok := errors.AsType[*link.AddressError](err); ok {
		if address.BadPort {
			return fmt.Sprintf("The port of %q is not a number up to 65535.", address.Address)
		}
		return fmt.Sprintf("%q is not an address: write HOST or HOST:PORT.", address.Address)
	}
	if damaged, ok := outermost[*identity.DamagedError](err); ok {
		return fmt.Sprintf("%s is damaged: its seed is not %d bytes long.", damaged.Path, ed25519.SeedSize)
	}
	return lookUp(err, []wording{
		{join.ErrNoTarget, "Give an address or an invite."},
		{join.ErrGameOver, "This invite has expired, or its game has ended or left the internet: ask the host for a new one."},
		{join.ErrLeft, "You have left the game."},
		{join.ErrHostSilent, "The host has gone quiet."},
		{join.ErrWayStalled, "The host has gone quiet. Looking for another way there."},
		{invite.ErrBadURL, "This link holds no invite or address: ask the host to copy it again."},
		{invite.ErrExpired, "This invite has expired: ask the host for a new one."},
		{tunnel.ErrWrongHost, "The machine that answered is not the host who made this invite."},
	})
}

func unreadableCode(err *invite.CodeError) string {
	if err.Reply {
		return lookUp(err, []wording{
			{invite.ErrMistyped, "This reply code is mistyped: copy and paste it again."},
			{invite.ErrCutShort, "This reply code is cut short: copy and paste all of it."},
			{invite.ErrNewer, "This reply code was made by a newer Berm: update the game."},
			{invite.ErrOtherKind, "This is an invite: paste the reply code that the guest sends back."},
		})
	}
	return lookUp(err, []wording{
		{invite.ErrMistyped, "This invite is mistyped: copy and paste it again."},
		{invite.ErrCutShort, "This invite is cut short: copy and paste all of it."},
		{invite.ErrNewer, "This invite was made by a newer Berm: update the game."},
		{invite.ErrOtherKind, "This is a guest's reply code: the host pastes it where the game is hosted."},
	})
}

func noWayToHost(err *join.NoWayError) string {
	causes := make([]string, len(err.Causes))
	for i, cause := range err.Causes {
		causes[i] = networkCause(cause)
	}
	list := strings.Join(causes, "; ")
	if err.NAT == detect.Symmetric || err.NAT == detect.Blocked {
		return fmt.Sprintf("No way to the host worked: %s. %s Ask the host to turn on UPnP in their router, "+
			"or to set a rendezvous server with a relay (berm-server --public), or try another network.", list, NAT(err.NAT))
	}
	return fmt.Sprintf("No way to the host worked: %s. Ask the host to turn on UPnP in their router, "+
		"or to set a rendezvous server with a relay (berm-server --public), or host the game yourself.", list)
}

// networkCause says why one way between two machines does not work, as a clause to follow a colon.
func networkCause(err error) string {
	if unreachable, ok := errors.AsType[*join.RendezvousError](err); ok {
		return fmt.Sprintf("the rendezvous server %s cannot be reached", unreachable.Server)
	}
	if refused, ok := errors.AsType[*portmap.RefusedError](err); ok {
		return unmappedPort(refused)
	}
	// The system's error, which is all that there is to an unreachable server or a failed socket, stays in its own words.
	return cmp.Or(lookUp(err, []wording{
		{join.ErrPortSilent, "the host's port does not answer"},
		{join.ErrNoRendezvous, "the host has set no rendezvous server"},
		{join.ErrNoHole, "the routers let no punched hole through"},
		{join.ErrRelaySilent, "the relay does not answer"},
		{join.ErrHostNoSTUN, "no STUN server answered the host, so codes cannot be swapped"},
		{join.ErrNoSTUN, "no STUN server answers this machine, so it has no reply code to give"},
		{join.ErrReplyUnused, "the host did not paste the reply code in time, or the routers let nothing through"},
		{rendezvous.ErrNoGame, "the rendezvous server does not know this game"},
		{rendezvous.ErrBusy, "the rendezvous server is full"},
		{rendezvous.ErrNoRelay, "the rendezvous server has no relay to spare"},
		{rendezvous.ErrDeclined, "the host declined"},
		{rendezvous.ErrDropped, "the rendezvous server lost touch with the other side"},
		{portmap.ErrNoRouter, "the router answers none of UPnP, NAT-PMP and PCP"},
		{discovery.ErrNoNetwork, "the game listens on no network that others are on"},
	}), err.Error())
}

func unmappedPort(err *portmap.RefusedError) string {
	return fmt.Sprintf("the router maps no port by %s: %s", err.Method, routerRefusal(err.Err))
}

func routerRefusal(err error) string {
	if private, ok := errors.AsType[*portmap.PrivateAddressError](err); ok {
		return fmt.Sprintf("its own address, %s, is behind another router", private.Addr)
	}
	if code, ok := errors.AsType[portmap.CodeError](err); ok {
		return fmt.Sprintf("it answers with error %d", int(code))
	}
	return lookUp(err, []wording{
		{portmap.ErrNoAddress, "it has no address on the internet, so it is behind another router or offline"},
		{portmap.ErrForbidden, "its settings do not allow that"},
		{portmap.ErrPortsTaken, "the ports are forwarded to other machines"},
		{portmap.ErrPortsDiffer, "it gives TCP and UDP different ports"},
		{portmap.ErrNoAnswer, "it has stopped answering"},
	})
}
