//go:build e2e && linux

package harness

import (
	"strings"
	"testing"
)

// Router is a kind of home router. tools/natlab describes each.
type Router string

// The kinds of router.
const (
	Open           Router = "open"
	FullCone       Router = "full-cone"
	PortRestricted Router = "port-restricted"
	PortShifting   Router = "port-shifting"
	Symmetric      Router = "symmetric"
	Counting       Router = "counting"
	UDPBlocked     Router = "udp-blocked"
)

// Lab is a small internet: the host "public", and the homes "a" and "b" with
// the hosts "a1", "a2", "b1" and "b2". Several labs can run side by side.
type Lab struct {
	t    testing.TB
	name string
}

// NewLab builds a lab whose homes have these routers.
func NewLab(t testing.TB, a, b Router) Lab {
	t.Helper()
	requireNamespaces(t)
	Require(t, "nft", "conntrack")
	lab := Lab{t: t, name: uniqueName()}
	t.Cleanup(func() { lab.Do("down") })
	lab.Do("up", string(a), string(b))
	return lab
}

// Do runs a natlab command, such as Do("rebind", "a") or Do("loss", "b", "20").
func (l Lab) Do(args ...string) string {
	l.t.Helper()
	return strings.TrimSpace(Host{t: l.t}.With("NATLAB="+l.name).Run(tool("natlab"), args...))
}

// Addr returns a host's IP address, or a router's outside one.
func (l Lab) Addr(host string) string { return l.Do("addr", host) }

// Host returns one of the lab's hosts, with a fresh BERM_HOME.
func (l Lab) Host(name string) Host {
	return Host{t: l.t, namespace: l.name + "." + name}.FreshHome()
}
