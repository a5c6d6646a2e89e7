package host

import (
	"fmt"

	"berm/netcode/host/gateway"
	"berm/netcode/link"
)

// The lines of a server's log are English, and scripts look for them. Those of the Host screen are in client/explain.

const reachAdvice = "Turn on UPnP in your router, or set a rendezvous server with a relay (berm-server --public)."

func noteLine(n gateway.Note) string {
	switch n.Kind {
	case gateway.PortTaken:
		return fmt.Sprintf("Port %d is taken, so the game is on port %d.", n.WantedPort, n.Port)
	case gateway.NoGame:
		return "No game runs here, only the rendezvous and relay. Add --open, --invite or --announce for one."
	case gateway.NotAnnounced:
		return fmt.Sprintf("The game is not listed on the local network: %v.", n.Err)
	case gateway.NotMapped:
		return fmt.Sprintf("No port is mapped: %v.", n.Err)
	case gateway.MappedForAll:
		return fmt.Sprintf("The router forwards %s by %s. Anyone can join there, X-Moto too.", n.Mapping.Outside, n.Mapping.Method)
	case gateway.MappedForInvited:
		return fmt.Sprintf("The router forwards %s by %s, for invited players.", n.Mapping.Outside, n.Mapping.Method)
	case gateway.Registered:
		return fmt.Sprintf("The rendezvous server %s introduces guests.", n.Rendezvous)
	case gateway.NotRegistered:
		return fmt.Sprintf("Guests cannot be introduced by %s: %v.", n.Rendezvous, n.Err)
	case gateway.StrictNAT:
		return "Your router is of a strict kind, so reply codes will fail for guests whose router is strict too. " + reachAdvice
	case gateway.ReplyCodes:
		return "A guest who cannot connect directly gets a reply code to send you. Paste it here."
	case gateway.NoSTUN:
		return "No STUN server answers, so only a port that you forward yourself can let guests in. " + reachAdvice
	}
	return ""
}

func clientLine(c gateway.Client) string {
	return c.Who + " " + map[gateway.State]string{
		gateway.Connected: "connected " + pathText(c) + ".",
		gateway.Searching: "is looking for a way in.",
		gateway.Left:      "left.",
		gateway.Lost:      "lost the connection. If they send a new reply code, paste it; if your invite has changed, send it again.",
		gateway.Uninvited: "was turned away for having no invite. Send them one, or open the game.",
		gateway.UninvitedRouter: "is your router, so anyone could be behind it, and was turned away for having no invite. " +
			"Send them one, or open the game.",
		gateway.InviteExpired: "came with an invite that has expired. Send them the current one.",
		gateway.NoPath:        "found no way in. " + reachAdvice,
		gateway.NoPathByReply: "found no way in. Their reply code may be too old, or the routers too strict. " + reachAdvice,
	}[c.State]
}

func pathText(c gateway.Client) string {
	text := "directly"
	switch c.Path {
	case link.Punched:
		text = "through a hole punched in the routers"
	case link.Relayed:
		text = "through a relay"
	}
	if c.TCP {
		text += ", by TCP as UDP is blocked"
	}
	return text
}
