package explain

import (
	"fmt"

	"berm/netcode/host/gateway"
	"berm/netcode/link"
)

// reachAdvice is a sentence of its own, which follows several others.
const reachAdvice = "Turn on UPnP in your router, or set a rendezvous server with a relay (berm-server --public)."

// hosting explains why a host does not take a reply code.
func hosting(err error) string {
	return lookUp(err, []wording{
		{gateway.ErrInvitesOff, "This game makes no invites, so it takes no reply codes."},
		{gateway.ErrOtherInvite, "This reply code answers another invite: send the guest your current one."},
		{gateway.ErrReplyRepeated, "This reply code has been pasted already."},
		{gateway.ErrBusy, "Too many guests are connecting: try again in a moment."},
	})
}

// HostNote returns what the Host screen says about the game's reach.
func HostNote(n gateway.Note) string {
	switch n.Kind {
	case gateway.PortTaken:
		return fmt.Sprintf("Port %d is taken, so the game is on port %d.", n.WantedPort, n.Port)
	case gateway.NoGame:
		return "No game runs here, only the rendezvous and relay. Add --open, --invite or --announce for one."
	case gateway.NotAnnounced:
		return fmt.Sprintf("The game is not listed on the local network: %s.", networkCause(n.Err))
	case gateway.NotMapped:
		return fmt.Sprintf("No port is mapped: %s.", networkCause(n.Err))
	case gateway.MappedForAll:
		return fmt.Sprintf("The router forwards %s by %s. Anyone can join there, X-Moto too.", n.Mapping.Outside, n.Mapping.Method)
	case gateway.MappedForInvited:
		return fmt.Sprintf("The router forwards %s by %s, for invited players.", n.Mapping.Outside, n.Mapping.Method)
	case gateway.Registered:
		return fmt.Sprintf("The rendezvous server %s introduces guests.", n.Rendezvous)
	case gateway.NotRegistered:
		return fmt.Sprintf("Guests cannot be introduced by %s: %s.", n.Rendezvous, networkCause(n.Err))
	case gateway.StrictNAT:
		return "Your router is of a strict kind, so reply codes will fail for most guests. " + reachAdvice
	case gateway.ReplyCodes:
		return "A guest who cannot connect directly gets a reply code to send you. Paste it here."
	case gateway.NoSTUN:
		return "No STUN server answers, so only a port that you forward yourself can let guests in. " + reachAdvice
	}
	return ""
}

// HostClient returns what the Host screen says about a friend who has tried to join: how they got in, or why not and what to do.
func HostClient(c gateway.Client) string { return fmt.Sprintf(hostClientFormat(c), c.Who) }

func hostClientFormat(c gateway.Client) string {
	switch c.State {
	case gateway.Searching:
		return "%s is looking for a way in."
	case gateway.Left:
		return "%s left."
	case gateway.Lost:
		return "%s lost the connection. If they send a new reply code, paste it; if your invite has changed, send it again."
	case gateway.Uninvited:
		return "%s was turned away for having no invite. Send them one, or open the game."
	case gateway.UninvitedRouter:
		return "%s is your router, so anyone could be behind it, and was turned away for having no invite. " +
			"Send them one, or open the game."
	case gateway.InviteExpired:
		return "%s came with an invite that has expired. Send them the current one."
	case gateway.NoPath:
		return "%s found no way in. " + reachAdvice
	case gateway.NoPathByReply:
		return "%s found no way in. Their reply code may be too old, or the routers too strict. " + reachAdvice
	}
	switch {
	case c.Path == link.Punched && c.TCP:
		return "%s connected through a hole punched in the routers, by TCP as UDP is blocked."
	case c.Path == link.Punched:
		return "%s connected through a hole punched in the routers."
	case c.Path == link.Relayed && c.TCP:
		return "%s connected through a relay, by TCP as UDP is blocked."
	case c.Path == link.Relayed:
		return "%s connected through a relay."
	case c.TCP:
		return "%s connected directly, by TCP as UDP is blocked."
	}
	return "%s connected directly."
}
