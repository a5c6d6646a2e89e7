//go:build e2e && linux

package network_test

import (
	"errors"
	"strings"
	"testing"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/identity"
	"berm/netcode/session"
)

func TestOnePortServesIPv4AndIPv6AndShutsDownCleanly(t *testing.T) {
	t.Parallel()
	host := harness.Isolated(t)
	server := host.BermServer()
	// The server has to answer from 127.0.0.2, which is not the address that the system would pick.
	ada, bob := join(t, host, "127.0.0.2", "Ada", nil, 1), join(t, host, "::1", "Bob", identity.New(), 1)
	for _, r := range []*client{ada, bob} {
		r.until("has datagrams both ways", func(s session.Status) bool { return s.UDP && s.Outside.IsValid() })
	}
	meet(ada, bob)
	if err := server.Stop(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
	ada.until("has lost the server", func(s session.Status) bool { return errors.Is(s.Err, session.ErrRefused) })
	host.BermServer()
	meet(ada, bob)
}

func TestSettingsComeFromTheFileTheEnvironmentAndTheFlags(t *testing.T) {
	t.Parallel()
	host, file := harness.Isolated(t), testkit.TempFile(t, "server.toml", "listen = '127.0.0.1:5000'\nname = 'From the file'\n")
	const password = "BERM_PASSWORD=open sesame"
	server := host.With(password).BermServer("--config", file, "--name", "From the flag", "--verbose")
	server.Await(`From the flag`)
	stranger := host.FreshHome().Start(harness.Binary(t, "berm"), "netcheck", "127.0.0.1:5000")
	if stranger.Wait() == nil || !strings.Contains(stranger.Output(), "password") {
		t.Errorf("without the password: %q", stranger.Output())
	}
	netcheck(t, host.FreshHome().With(password), "127.0.0.1:5000", "dialect=compact")
	if strings.Contains(server.Output(), "sesame") {
		t.Error("the password is in the log")
	}
}
