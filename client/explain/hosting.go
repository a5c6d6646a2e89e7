package explain

import (
	"berm/netcode/host/gateway"
	"berm/netcode/link"
	"berm/ui/locale"
)

// reachAdvice is a sentence of its own, which follows several others.
const reachAdvice locale.Text = "Turn on UPnP in your router, or set a rendezvous server with a relay (berm-server --public)."

// hosting explains why a host does not take a reply code.
func hosting(tr *locale.Translator, err error) string {
	return lookUp(err, []wording{
		{gateway.ErrInvitesOff, tr.T("This game makes no invites, so it takes no reply codes.")},
		{gateway.ErrOtherInvite, tr.T("This reply code answers another invite: send the guest your current one.")},
		{gateway.ErrReplyRepeated, tr.T("This reply code has been pasted already.")},
		{gateway.ErrBusy, tr.T("Too many guests are connecting: try again in a moment.")},
	})
}

// HostNote returns what the Host screen says about the game's reach.
func HostNote(tr *locale.Translator, n gateway.Note) string {
	switch n.Kind {
	case gateway.PortTaken:
		return tr.T("Port %d is taken, so the game is on port %d.", n.WantedPort, n.Port)
	case gateway.NoGame:
		return tr.T("No game runs here, only the rendezvous and relay. Add --open, --invite or --announce for one.")
	case gateway.NotAnnounced:
		return tr.T("The game is not listed on the local network: %s.", networkCause(tr, n.Err))
	case gateway.NotMapped:
		return tr.T("No port is mapped: %s.", networkCause(tr, n.Err))
	case gateway.MappedForAll:
		return tr.T("The router forwards %s by %s. Anyone can join there, X-Moto too.", n.Mapping.Outside, n.Mapping.Method)
	case gateway.MappedForInvited:
		return tr.T("The router forwards %s by %s, for invited players.", n.Mapping.Outside, n.Mapping.Method)
	case gateway.Registered:
		return tr.T("The rendezvous server %s introduces guests.", n.Rendezvous)
	case gateway.NotRegistered:
		return tr.T("Guests cannot be introduced by %s: %s.", n.Rendezvous, networkCause(tr, n.Err))
	case gateway.StrictNAT:
		return tr.Sentences(tr.T("Your router is of a strict kind, so reply codes will fail for guests whose router is strict too."), tr.T(reachAdvice))
	case gateway.ReplyCodes:
		return tr.T("A guest who cannot connect directly gets a reply code to send you. Paste it here.")
	case gateway.NoSTUN:
		return tr.Sentences(tr.T("No STUN server answers, so only a port that you forward yourself can let guests in."), tr.T(reachAdvice))
	}
	return ""
}

// HostClient returns what the Host screen says about a friend who has tried to join: how they got in, or why not and what to do.
func HostClient(tr *locale.Translator, c gateway.Client) string {
	text := tr.T(hostClientFormat(c), c.Who)
	if c.State == gateway.NoPath || c.State == gateway.NoPathByReply {
		return tr.Sentences(text, tr.T(reachAdvice))
	}
	return text
}

func hostClientFormat(c gateway.Client) locale.Text {
	switch c.State {
	case gateway.Searching:
		return "%s is looking for a way in."
	case gateway.Left:
		return "has left the game|%s left."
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
		return "%s found no way in."
	case gateway.NoPathByReply:
		return "%s found no way in. Their reply code may be too old, or the routers too strict."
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
