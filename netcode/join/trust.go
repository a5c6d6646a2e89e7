package join

import (
	"berm/netcode/identity"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/invite"
	"berm/netcode/session"
)

// knownKey returns where the key of the server at an address is kept, if anywhere.
func knownKey(folder, address string) session.KeyMemory {
	if folder == "" {
		return nil
	}
	return identity.KnownServer(folder, address)
}

// invitedKey holds a session to the key that an invite names. As the invite has
// only the start of the fingerprint, it recalls none and accepts no other.
type invitedKey invite.Key

func (invitedKey) Recall() (identity.Fingerprint, error) { return identity.Fingerprint{}, nil }

func (k invitedKey) Remember(key identity.Fingerprint) error {
	if invite.KeyOf(key) != invite.Key(k) {
		return tunnel.ErrWrongHost
	}
	return nil
}
