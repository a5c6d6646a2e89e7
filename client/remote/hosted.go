package remote

import (
	"berm/config"
	"berm/netcode/host"
	"berm/ui/locale"
)

// Hosted is the server in this process, with what its host can switch.
type Hosted struct {
	Gateway Gateway // nil in a private game

	game  *host.Game
	reach config.Reach
}

// Address returns the address to give to friends on this network.
func (h *Hosted) Address(tr *locale.Translator) string {
	status := h.Gateway.Status()
	if len(status.Addresses) == 0 {
		return tr.T("port %d", status.Port)
	}
	return status.Addresses[0].String()
}

// HasPassword reports whether joining takes a password.
func (h *Hosted) HasPassword() bool { return h.game.Server.Settings().Password != "" }

// SetPassword sets the password for those who join from now on. An empty one means none.
func (h *Hosted) SetPassword(password string) error {
	settings := h.game.Server.Settings()
	settings.Password = password
	return h.game.Server.Reconfigure(settings)
}

// Reach returns who the host has said may join.
func (h *Hosted) Reach() config.Reach { return h.reach }

// SetInternet switches invites on or off. Either way the game is no longer open to those without one.
func (h *Hosted) SetInternet(on bool) error {
	h.reach = config.Reach{Announce: true}.WithInternet(on)
	return h.Gateway.SetReach(h.reach)
}

// SetOpen says whether anybody may join without an invite.
func (h *Hosted) SetOpen(on bool) error {
	h.reach.Open = on
	return h.Gateway.SetReach(h.reach)
}
