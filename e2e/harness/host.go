//go:build e2e && linux

package harness

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/sys/unix"

	"berm/netcode/link"
)

// Host is a place to run programs: a network namespace and an environment.
type Host struct {
	t         testing.TB
	namespace string // empty for this machine's own
	display   string
	env       []string
	capped    bool
}

// Local returns this machine, with a fresh BERM_HOME. Use only loopback on it.
// It hides the user's own X-Moto folder, whose players Berm would offer to import, and their desktop's services.
func Local(t testing.TB) Host {
	return Host{t: t}.With("XDG_DATA_HOME="+t.TempDir(), "DBUS_SESSION_BUS_ADDRESS=disabled:").FreshHome()
}

// Isolated returns a new host that has only loopback, so that every port is free.
func Isolated(t testing.TB) Host {
	t.Helper()
	requireNamespaces(t)
	h, name := Local(t), uniqueName()
	h.Run("ip", "netns", "add", name)
	t.Cleanup(func() { Host{t: t}.Run("ip", "netns", "del", name) })
	h.namespace = name
	h.Run("ip", "link", "set", "lo", "up")
	return h
}

func requireNamespaces(t testing.TB) {
	t.Helper()
	Require(t, "ip")
	if os.Geteuid() != 0 {
		Missing(t, "root, to make network namespaces")
	}
}

func uniqueName() string { return "berm-" + rand.Text()[:8] }

// With returns the same host with more variables, each NAME=VALUE.
func (h Host) With(env ...string) Host {
	h.env = slices.Concat(h.env, env)
	return h
}

// FreshHome returns the same host with another installation of Berm.
func (h Host) FreshHome() Host { return h.With("BERM_HOME=" + h.t.TempDir()) }

// What a program on a capped host may use. Past either it is killed, or fails to allocate.
const (
	MemoryCap = 1 << 30 // bytes
	TimeCap   = 60      // seconds of processor time
)

// Capped returns the same host, on which each program is held to [MemoryCap] and [TimeCap].
func (h Host) Capped() Host {
	h.t.Helper()
	Require(h.t, "prlimit")
	h.capped = true
	return h
}

// Command prepares a program to run on the host. Start and Run are the usual ways.
func (h Host) Command(program string, args ...string) *exec.Cmd {
	if h.capped {
		program, args = "prlimit", append([]string{fmt.Sprint("--data=", MemoryCap), fmt.Sprint("--cpu=", TimeCap), program}, args...)
	}
	if h.namespace != "" {
		program, args = "ip", append([]string{"netns", "exec", h.namespace, program}, args...)
	}
	cmd := exec.Command(program, args...)
	cmd.Env = slices.Concat(os.Environ(), []string{"LANGUAGE=en"}, h.env) // whatever the developer's desktop speaks
	return cmd
}

// Do calls open inside the host's namespace. The sockets that open itself
// makes stay there, and may then be used from any goroutine.
func (h Host) Do(open func() error) error {
	if h.namespace == "" {
		return open()
	}
	runtime.LockOSThread()
	home, err := os.Open("/proc/thread-self/ns/net")
	if err != nil {
		return err
	}
	defer home.Close()
	away, err := os.Open("/run/netns/" + h.namespace)
	if err != nil {
		return err
	}
	defer away.Close()
	if err := unix.Setns(int(away.Fd()), unix.CLONE_NEWNET); err != nil {
		return err
	}
	err = open()
	if stuck := unix.Setns(int(home.Fd()), unix.CLONE_NEWNET); stuck != nil {
		return errors.Join(err, stuck) // still locked, so that no other goroutine gets this thread
	}
	runtime.UnlockOSThread()
	return err
}

// Dial is [net.Dial] from the host to an IP address.
func (h Host) Dial(network, address string) (conn net.Conn, err error) {
	err = h.Do(func() error {
		conn, err = net.Dial(network, address)
		return err
	})
	return conn, err
}

// DialContext is Dial for an [net/http.Transport].
func (h Host) DialContext(_ context.Context, network, address string) (net.Conn, error) {
	return h.Dial(network, address)
}

// Dialer returns a dialer of direct links from the host to an IP address.
func (h Host) Dialer(address string) link.Dialer {
	return func(ctx context.Context) (l link.Link, err error) {
		err = h.Do(func() error {
			l, err = link.Dial(ctx, address)
			return err
		})
		return l, err
	}
}
