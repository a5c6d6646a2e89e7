package console

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/protocol/command"
	"berm/netcode/server/accounts"
)

// ErrClear refuses a login that was not encrypted, from where the settings allow none.
var ErrClear = errors.New("this server takes no unencrypted login from your address: log in with Berm, and change that password")

var errOwner = errors.New("the server's owner is an admin without an account")

func (c *Console) login(ctx context.Context, call command.Call) (command.Result, error) {
	u, ok := c.userOf(call.Caller)
	if !ok {
		return nil, errOwner
	}
	who := u.person()
	if !u.encrypted() && !c.takesClearLogin(who.Address) {
		return nil, ErrClear
	}
	var admin accounts.Admin
	err := c.judge.Check(ctx, who.Address, call.Args[0], func() accounts.Hash {
		// berm-server admin may have changed the file. If it is damaged, the accounts in memory stand.
		if c.lists.Reload() == nil {
			c.endStaleLogins()
		}
		admin, _ = c.lists.AdminFor(who) // without an account, every password is wrong
		return admin.Password
	})
	if err != nil {
		if errors.Is(err, accounts.ErrWrong) { // the other refusals are not throttled, and could fill the log
			c.options.Log.Warn("wrong admin password", "address", who.Address, "admin", admin.Name)
		}
		return nil, err
	}
	// An admin must get in even on a full disk, if only for this connection.
	if err := c.lists.Remember(admin, who.Key, true); err != nil {
		c.options.Log.Warn("the login will not be remembered", "error", err)
	}
	u.logIn(admin)
	c.record(call, "logged in", slog.Any("address", who.Address))
	return say("Logged in as %s", admin.Name)
}

func (c *Console) takesClearLogin(from netip.Addr) bool {
	scope := c.settings.Load().ClearLogin
	return scope == config.Anywhere || scope == config.LocalNetwork && c.options.Locate(from) == ipscope.Local
}

// loggedIn returns a caller with its account.
func (c *Console) loggedIn(caller command.Caller) (user, accounts.Admin, error) {
	u, ok := c.userOf(caller)
	if !ok {
		return nil, accounts.Admin{}, errOwner
	}
	admin, ok := u.account()
	if !ok {
		return nil, admin, command.ErrLogin
	}
	return u, admin, nil
}

func (c *Console) logout(_ context.Context, call command.Call) (command.Result, error) {
	u, admin, err := c.loggedIn(call.Caller)
	if err != nil {
		return nil, err
	}
	if err := c.lists.Remember(admin, u.person().Key, false); err != nil {
		return nil, err
	}
	u.logOut()
	return say("Logged out")
}

func (c *Console) changePassword(_ context.Context, call command.Call) (command.Result, error) {
	u, admin, err := c.loggedIn(call.Caller)
	if err != nil {
		return nil, err
	}
	hash, err := accounts.New(call.Args[0])
	if err != nil {
		return nil, err
	}
	admin, err = c.lists.SetPassword(admin, hash, u.person().Key)
	if err != nil {
		return nil, err
	}
	u.logIn(admin)
	c.endStaleLogins()
	c.record(call, "password changed")
	return say("The password was changed")
}
