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
		return hud.Connection{Text: g.T("Connecting"), Colour: theme.Warn}
	case status.State != session.Connected:
		return hud.Connection{Text: g.T("Not connected"), Colour: theme.Bad}
	case g.Hosted != nil && !g.Private:
		return hud.Connection{Text: g.T("Hosting on %s", g.Hosted.Address(g.Translator)), Colour: theme.Good}
	case status.Stalled:
		return hud.Connection{Text: g.T("The server has gone quiet"), Colour: theme.Bad}
	case !status.UDP:
		return hud.Connection{Text: strings.TrimSpace(g.T("Connected, without UDP") + "  " + g.Ping(status.RTT)), Colour: theme.Warn}
	}
	return hud.Connection{Text: strings.TrimSpace(g.T("Connected") + "  " + g.Ping(status.RTT)), Colour: theme.Good}
}
