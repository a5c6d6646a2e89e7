package console

import (
	"context"
	"net/netip"
	"sync/atomic"

	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/server"
	"berm/netcode/server/accounts"
)

// user is a caller who can log in. The server's owner is none: at its
// terminal, or with its token, they are an admin without an account.
type user interface {
	person() accounts.Person
	encrypted() bool
	account() (accounts.Admin, bool)
	logIn(accounts.Admin)
	logOut()
}

func (c *Console) userOf(caller command.Caller) (user, bool) {
	if client, ok := caller.(*server.Client); ok {
		return clientUser{c, client}, !hosts(client.Info())
	}
	webUser, ok := caller.(*WebUser)
	return webUser, ok
}

// hosts reports whether the server runs in a client's own process.
func hosts(info server.Info) bool { return info.Path == link.Memory }

// nameOf names a caller in lists and in the log.
func (c *Console) nameOf(caller command.Caller) string {
	if u, ok := c.userOf(caller); ok {
		if admin, ok := u.account(); ok {
			return admin.Name
		}
	}
	if client, ok := caller.(*server.Client); ok {
		return client.Info().Name
	}
	return "owner"
}

// clientUser is a connected client as a user.
type clientUser struct {
	console *Console
	client  *server.Client
}

func (p clientUser) person() accounts.Person { return personAt(p.client.Info(), 0) }
func (p clientUser) encrypted() bool         { return p.client.Info().Secure }

func (p clientUser) account() (accounts.Admin, bool) {
	p.console.mu.Lock()
	defer p.console.mu.Unlock()
	admin, ok := p.console.logins[p.client]
	return admin, ok
}

func (p clientUser) logIn(admin accounts.Admin) {
	c := p.console
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.lists.Stands(admin) { // it was removed while the password was checked
		return
	}
	if _, already := c.logins[p.client]; !already {
		context.AfterFunc(p.client.Context(), p.logOut)
	}
	c.logins[p.client] = admin
	p.client.SetRole(command.Admin)
}

func (p clientUser) logOut() {
	p.console.mu.Lock()
	defer p.console.mu.Unlock()
	p.console.endLogin(p.client)
}

// endLogin needs c.mu held.
func (c *Console) endLogin(client *server.Client) {
	delete(c.logins, client)
	client.SetRole(command.Player)
}

// endStaleLogins logs out the players whose account is gone or has a new password.
func (c *Console) endStaleLogins() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for client, admin := range c.logins {
		if !c.lists.Stands(admin) {
			c.endLogin(client)
		}
	}
}

// WebUser is a caller who is not connected as a player, such as a browser.
type WebUser struct {
	lists *accounts.Lists
	who   accounts.Person
	admin atomic.Pointer[accounts.Admin]
}

// WebUser returns a caller who is not logged in, and whose words travel in clear.
func (c *Console) WebUser(name string, from netip.Addr) *WebUser {
	return &WebUser{lists: c.lists, who: accounts.Person{Name: action.CleanName(name), Address: from}}
}

// Role implements [command.Caller].
func (v *WebUser) Role() command.Role {
	if _, ok := v.account(); ok {
		return command.Admin
	}
	return command.Player
}

func (v *WebUser) account() (accounts.Admin, bool) {
	if admin := v.admin.Load(); admin != nil {
		return *admin, v.lists.Stands(*admin)
	}
	return accounts.Admin{}, false
}

func (v *WebUser) person() accounts.Person    { return v.who }
func (v *WebUser) encrypted() bool            { return false }
func (v *WebUser) logIn(admin accounts.Admin) { v.admin.Store(&admin) }
func (v *WebUser) logOut()                    { v.admin.Store(nil) }
