package remote

import (
	"fmt"

	"berm/game/profile"
	"berm/netcode/protocol/action"
)

// muteKey is whom a mute follows: a profile, under any name and across connections. For those without one it is their client.
type muteKey struct {
	profile profile.ID
	client  action.ID
}

func (g *Game) muteKeyOf(rider action.Rider) muteKey {
	if seats := g.seated[rider.Client]; int(rider.Seat) < len(seats) && !seats[rider.Seat].Profile.IsZero() {
		return muteKey{profile: seats[rider.Seat].Profile}
	}
	return muteKey{client: rider.Client}
}

// Muted reports whether this machine hides a player's lines.
func (g *Game) Muted(rider action.Rider) bool { return g.muted[g.muteKeyOf(rider)] }

// SetMuted hides a player's lines, or shows them again. It holds for this machine only, until it leaves the game.
func (g *Game) SetMuted(rider action.Rider, muted bool) { g.muted[g.muteKeyOf(rider)] = muted }

// Kick asks the server to disconnect a player, with a reason that may be empty. Only an admin may. The answer goes to the chat.
func (g *Game) Kick(rider action.Rider, reason string) error {
	return g.moderate("kick", rider, reason)
}

// BanPlayer is like [Game.Kick], and keeps the player's profile out.
func (g *Game) BanPlayer(rider action.Rider) error { return g.moderate("ban", rider, "profile") }

// BanMachine is like [Game.Kick], and keeps out everybody at the player's machine.
func (g *Game) BanMachine(rider action.Rider) error { return g.moderate("ban", rider, "machine") }

func (g *Game) moderate(command string, rider action.Rider, rest string) error {
	err := g.Session.Console(fmt.Sprintf("%s %d.%d %s", command, rider.Client, rider.Seat+1, rest)) // Untranslated: a command.
	if err == nil {
		g.answersForChat++
	}
	return err
}
