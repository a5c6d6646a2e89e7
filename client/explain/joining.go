package explain

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"math"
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
	"berm/ui/locale"
)

// Report says how joining a game goes: what works, or what does not and what to do.
func Report(tr *locale.Translator, r join.Report) string {
	switch r.Stage {
	case join.Connecting:
		if r.Err != nil {
			return tr.Sentences(Error(tr, r.Err), tr.T("Trying again."))
		}
		return tr.T("Looking for a way to the host.")
	case join.AwaitingHost:
		return replyRequest(tr, r)
	case join.Connected:
		return connectedBy(tr, r.Path, r.TCP)
	case join.Repairing:
		if !errors.Is(r.Err, join.ErrHostSilent) && !errors.Is(r.Err, join.ErrWayStalled) {
			return tr.Sentences(Error(tr, r.Err), tr.T("Trying again."))
		}
	}
	return Error(tr, r.Err)
}

func connectedBy(tr *locale.Translator, path link.Path, tcp bool) string {
	switch {
	case path == link.Punched && tcp:
		return tr.T("Connected through a hole punched in the routers, by TCP as UDP is blocked.")
	case path == link.Punched:
		return tr.T("Connected through a hole punched in the routers.")
	case path == link.Relayed && tcp:
		return tr.T("Connected through a relay, by TCP as UDP is blocked.")
	case path == link.Relayed:
		return tr.T("Connected through a relay.")
	case tcp:
		return tr.T("Connected directly, by TCP as UDP is blocked.")
	}
	return tr.T("Connected directly.")
}

func replyRequest(tr *locale.Translator, r join.Report) string {
	var text string
	switch r.ReplyReason {
	case join.NoRendezvous:
		text = tr.T("Send this reply code to the host, who pastes it into the game.")
	case join.RendezvousUnreachable:
		text = tr.T("The rendezvous server cannot be reached. Send this reply code to the host, who pastes it into the game.")
	case join.ConnectionLost:
		text = tr.T("The connection was lost, and no server is there to find the host again. " +
			"Send this new reply code to the host, or join with the host's invite again if it has changed.")
	}
	if r.StrictNAT {
		return tr.Sentences(text,
			tr.T("Your router and the host's are both of a strict kind: if nothing happens, the host needs UPnP or a rendezvous server."))
	}
	return text
}

// NAT says what a kind of router means for play.
func NAT(tr *locale.Translator, kind detect.Kind) string {
	switch kind {
	case detect.None:
		return tr.T("No router changes this machine's address.")
	case detect.FullCone:
		return tr.T("The router lets anyone answer: hole punching works with every other kind.")
	case detect.Cone, detect.PortRestricted:
		return tr.T("The router keeps one outside port: hole punching works with most others.")
	case detect.Translated:
		return tr.T("A router changes this machine's address.")
	case detect.Symmetric:
		return tr.T("The router picks a new port for every peer: a game behind another such needs a mapped port or a relay.")
	case detect.Blocked:
		return tr.T("No STUN server answers, so UDP seems blocked: games need a mapped port or a relay.")
	}
	return tr.T("Not measured.")
}

// NATName names a kind of router.
func NATName(tr *locale.Translator, kind detect.Kind) string {
	name, known := map[detect.Kind]locale.Text{
		detect.None: "kind of NAT|none", detect.FullCone: "kind of NAT|full-cone", detect.Cone: "kind of NAT|cone",
		detect.PortRestricted: "kind of NAT|port-restricted", detect.Translated: "kind of NAT|translated",
		detect.Symmetric: "kind of NAT|symmetric", detect.Blocked: "kind of NAT|udp-blocked",
	}[kind]
	if !known {
		name = "kind of NAT|unknown"
	}
	return tr.T(name)
}

// PathName names the way that a connection takes.
func PathName(tr *locale.Translator, path link.Path) string {
	return tr.T(map[link.Path]locale.Text{
		link.Direct: "path|direct", link.Punched: "path|punched", link.Relayed: "path|relayed", link.Memory: "path|within this machine",
	}[path])
}

// Loss words the share of a connection's packets that are lost.
func Loss(tr *locale.Translator, r join.Report) string {
	return tr.Percentage(int(math.Round(100 * r.Loss)))
}

// SearchFailure says why the Join screen lists no games of the local network.
func SearchFailure(tr *locale.Translator, err error) string {
	return tr.T("This network cannot be searched: %s", err)
}

// CheckResult is what "berm netcheck" says of a connection that worked, in two lines.
func CheckResult(tr *locale.Translator, r join.Report) string {
	return tr.Sentences(Report(tr, r),
		tr.T("Loss: %s.", Loss(tr, r))) + "\n" + tr.Sentences(tr.T("NAT: %s.", NATName(tr, r.NAT)), NAT(tr, r.NAT))
}

// CheckFailure is why "berm netcheck" failed, to follow the program's name and a colon.
func CheckFailure(tr *locale.Translator, err error) string {
	if dropped, ok := errors.AsType[*join.DroppedError](err); ok {
		return tr.T("the connection did not last: %s", Report(tr, dropped.Report))
	}
	timeout, ok := errors.AsType[*join.TimeoutError](err)
	switch {
	case !ok:
		return Phrase(tr, err)
	case timeout.AwaitingHost:
		return tr.T("the host did not paste the reply code within %s, or the routers let nothing through: "+
			"allow more time with --wait, or have the host set a rendezvous server that works", timeout.Wait)
	}
	return tr.T("no way to the host was found within %s: allow more time with --wait", timeout.Wait)
}

// joining explains why an address or an invite leads to no game.
func joining(tr *locale.Translator, err error) string {
	if noWay, ok := errors.AsType[*join.NoWayError](err); ok {
		return noWayToHost(tr, noWay)
	}
	if code, ok := errors.AsType[*invite.CodeError](err); ok {
		return unreadableCode(tr, code)
	}
	if handshake, ok := errors.AsType[*tunnel.HandshakeError](err); ok {
		return tr.T("The host stopped answering: %s.", handshake.Err)
	}
	if address, ok := errors.AsType[*link.AddressError](err); ok {
		if address.BadPort {
			return tr.T("The port of %q is not a number up to 65535.", address.Address)
		}
		return tr.T("%q is not an address: write HOST or HOST:PORT.", address.Address)
	}
	if damaged, ok := outermost[*identity.DamagedError](err); ok {
		return tr.T("%s is damaged: its seed is not %d bytes long.", damaged.Path, ed25519.SeedSize)
	}
	return lookUp(err, []wording{
		{join.ErrNoTarget, tr.T("Give an address or an invite.")},
		{join.ErrGameOver, tr.T("This invite has expired, or its game has ended or left the internet: ask the host for a new one.")},
		{join.ErrLeft, tr.T("You have left the game.")},
		{join.ErrHostSilent, tr.T("The host has gone quiet. Waiting for it to come back.")},
		{join.ErrWayStalled, tr.T("The host has gone quiet. Looking for another way there.")},
		{invite.ErrBadURL, tr.T("This link holds no invite or address: ask the host to copy it again.")},
		{invite.ErrExpired, tr.T("This invite has expired: ask the host for a new one.")},
		{tunnel.ErrWrongHost, tr.T("The machine that answered is not the host who made this invite.")},
	})
}

func unreadableCode(tr *locale.Translator, err *invite.CodeError) string {
	if err.Reply {
		return lookUp(err, []wording{
			{invite.ErrMistyped, tr.T("This reply code is mistyped: copy and paste it again.")},
			{invite.ErrCutShort, tr.T("This reply code is cut short: copy and paste all of it.")},
			{invite.ErrNewer, tr.T("This reply code was made by a newer Berm: update the game.")},
			{invite.ErrOtherKind, tr.T("This is an invite: paste the reply code that the guest sends back.")},
		})
	}
	return lookUp(err, []wording{
		{invite.ErrMistyped, tr.T("This invite is mistyped: copy and paste it again.")},
		{invite.ErrCutShort, tr.T("This invite is cut short: copy and paste all of it.")},
		{invite.ErrNewer, tr.T("This invite was made by a newer Berm: update the game.")},
		{invite.ErrOtherKind, tr.T("This is a guest's reply code: the host pastes it where the game is hosted.")},
	})
}

func noWayToHost(tr *locale.Translator, err *join.NoWayError) string {
	causes := make([]string, len(err.Causes))
	for i, cause := range err.Causes {
		causes[i] = networkCause(tr, cause)
	}
	list := strings.Join(causes, tr.T("between clauses|; "))
	if err.NAT == detect.Symmetric || err.NAT == detect.Blocked {
		return tr.T("No way to the host worked: %s. %s Ask the host to turn on UPnP in their router, "+
			"or to set a rendezvous server with a relay (berm-server --public), or try another network.", list, NAT(tr, err.NAT))
	}
	return tr.T("No way to the host worked: %s. Ask the host to turn on UPnP in their router, "+
		"or to set a rendezvous server with a relay (berm-server --public), or host the game yourself.", list)
}

// networkCause says why one way between two machines does not work, as a clause to follow a colon.
func networkCause(tr *locale.Translator, err error) string {
	if unreachable, ok := errors.AsType[*join.RendezvousError](err); ok {
		return tr.T("the rendezvous server %s cannot be reached", unreachable.Server)
	}
	if refused, ok := errors.AsType[*portmap.RefusedError](err); ok {
		return unmappedPort(tr, refused)
	}
	// The system's error, which is all that there is to an unreachable server or a failed socket, stays in its own words.
	return cmp.Or(lookUp(err, []wording{
		{join.ErrPortSilent, tr.T("the host's port does not answer")},
		{join.ErrNoRendezvous, tr.T("the host has set no rendezvous server")},
		{join.ErrNoHole, tr.T("the routers let no punched hole through")},
		{join.ErrRelaySilent, tr.T("the relay does not answer")},
		{join.ErrHostNoSTUN, tr.T("no STUN server answered the host, so codes cannot be swapped")},
		{join.ErrNoSTUN, tr.T("no STUN server answers this machine, so it has no reply code to give")},
		{join.ErrReplyUnused, tr.T("the host did not paste the reply code in time, or the routers let nothing through")},
		{rendezvous.ErrNoGame, tr.T("the rendezvous server does not know this game")},
		{rendezvous.ErrBusy, tr.T("the rendezvous server is full")},
		{rendezvous.ErrNoRelay, tr.T("the rendezvous server has no relay to spare")},
		{rendezvous.ErrDeclined, tr.T("the host declined")},
		{rendezvous.ErrDropped, tr.T("the rendezvous server lost touch with the other side")},
		{portmap.ErrNoRouter, tr.T("the router answers none of UPnP, NAT-PMP and PCP")},
		{discovery.ErrNoNetwork, tr.T("the game listens on no network that others are on")},
	}), err.Error())
}

func unmappedPort(tr *locale.Translator, err *portmap.RefusedError) string {
	return tr.T("the router maps no port by %s: %s", err.Method, routerRefusal(tr, err.Err))
}

func routerRefusal(tr *locale.Translator, err error) string {
	if private, ok := errors.AsType[*portmap.PrivateAddressError](err); ok {
		return tr.T("its own address, %s, is behind another router", private.Addr)
	}
	if code, ok := errors.AsType[portmap.CodeError](err); ok {
		return tr.T("it answers with error %d", int(code))
	}
	return lookUp(err, []wording{
		{portmap.ErrNoAddress, tr.T("it has no address on the internet, so it is behind another router or offline")},
		{portmap.ErrForbidden, tr.T("its settings do not allow that")},
		{portmap.ErrPortsTaken, tr.T("the ports are forwarded to other machines")},
		{portmap.ErrPortsDiffer, tr.T("it gives TCP and UDP different ports")},
		{portmap.ErrNoAnswer, tr.T("it has stopped answering")},
	})
}
