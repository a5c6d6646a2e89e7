package remote

import (
	"strings"

	"berm/netcode/session"
	"berm/ui/hud"
	"berm/ui/theme"
)

// Summary sums the connection up in a few words.
func (g *Game) Summary() hud.Connection {
	status := g.Session.Status()
	switch {
	case status.State == session.Connecting:
		return hud.Connection{Text: "Connecting", Colour: theme.Warn}
	case status.State != session.Connected:
		return hud.Connection{Text: "Not connected", Colour: theme.Bad}
	case g.Hosted != nil && !g.Private:
		return hud.Connection{Text: "Hosting on " + g.Hosted.Address(), Colour: theme.Good}
	case status.Stalled:
		return hud.Connection{Text: "The server has gone quiet", Colour: theme.Bad}
	case !status.UDP:
		return hud.Connection{Text: strings.TrimSpace("Connected, without UDP  " + theme.Ping(status.RTT)), Colour: theme.Warn}
	}
	return hud.Connection{Text: strings.TrimSpace("Connected  " + theme.Ping(status.RTT)), Colour: theme.Good}
}
