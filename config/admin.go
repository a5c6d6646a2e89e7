package config

import (
	"cmp"
	"net"
	"strconv"
	"strings"
)

// MaxBanner is the length of a server's banner at most, in bytes.
const MaxBanner = 2000

// Scope says from which addresses something is allowed.
type Scope string

// The scopes.
const (
	Nowhere      Scope = "never"
	LocalNetwork Scope = "local"
	Anywhere     Scope = "anywhere"
)

// Admin holds the settings of a server's console and web side.
type Admin struct {
	// Banner greets whoever opens the console. Without one the server's name does.
	Banner string `toml:"banner"`
	// ClearLogin says from where login is taken when it is not encrypted: from X-Moto, and over HTTP.
	ClearLogin Scope `toml:"clear_login"`
	// Web is the address of the web side, or only its port for loopback. It is off if this is empty.
	Web Address `toml:"web"`
	// WebHosts are the DNS names under which the web side answers, besides localhost and IP addresses.
	WebHosts []string `toml:"web_hosts,omitempty"`
}

// DefaultAdmin returns settings that expose nothing.
func DefaultAdmin() Admin { return Admin{ClearLogin: LocalNetwork} }

// WebAddress returns the host and port on which the web side listens. Only a
// host that is spelled out, such as 0.0.0.0, takes it beyond loopback.
func (a Admin) WebAddress() (host, port string) {
	host, port, err := net.SplitHostPort(string(a.Web))
	if err != nil {
		port = string(a.Web)
	}
	return cmp.Or(host, "127.0.0.1"), port
}

// Validate checks every value.
func (a Admin) Validate() error {
	if len(a.Banner) > MaxBanner {
		return Invalid("admin.banner", "it is longer than %d bytes", MaxBanner)
	}
	if a.ClearLogin != Nowhere && a.ClearLogin != LocalNetwork && a.ClearLogin != Anywhere {
		return Invalid("admin.clear_login", "%q is not %s, %s or %s", a.ClearLogin, Nowhere, LocalNetwork, Anywhere)
	}
	_, port := a.WebAddress()
	if _, err := strconv.ParseUint(port, 10, 16); err != nil && a.Web != "" {
		return Invalid("admin.web", "%q is not PORT or HOST:PORT", a.Web)
	}
	for _, name := range a.WebHosts {
		if name == "" || strings.ContainsAny(name, ":/* ") {
			return Invalid("admin.web_hosts", "%q is not a plain DNS name, such as berm.example.org", name)
		}
	}
	return nil
}
