package console

import (
	"crypto/sha256"
	"net/netip"

	"berm/netcode/server/accounts"
)

// JoinPassword returns the password that players need now, or "" if there is none.
func (c *Console) JoinPassword() string { return c.server.Settings().Password }

// CheckJoinPassword judges a guess that has travelled in clear, by the rules of an admin's login.
func (c *Console) CheckJoinPassword(from netip.Addr, guess string) error {
	if !c.takesClearLogin(from) {
		return ErrClear
	}
	password := c.JoinPassword()
	right := password != "" && sha256.Sum256([]byte(guess)) == sha256.Sum256([]byte(password)) // so that the time taken tells nothing
	switch {
	case !c.guesses.Allow(from, right):
		return accounts.ErrThrottled
	case !right:
		c.options.Log.Warn("wrong password", "address", from)
		return accounts.ErrWrong
	}
	return nil
}
