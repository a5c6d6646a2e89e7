//go:build e2e && linux

// Package reach_test plays across the routers of a NAT lab.
package reach_test

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// The lab's fixed addresses.
const (
	public  = "11.0.0.10"
	public2 = "11.0.0.11"
	routerA = "11.0.0.1"
	routerB = "11.0.0.2"
)

// internet is a lab in which the host lives in home a, and the guest in b.
type internet struct {
	harness.Lab
	t            testing.TB
	settings     string // the table [internet] of every program; it replaces the default STUN servers
	serverLimits string // settings that come before the first table
}

func newInternet(t testing.TB, host, guest harness.Router) *internet {
	t.Helper()
	return &internet{Lab: harness.NewLab(t, host, guest), t: t, settings: "stun = []\n"}
}

// machine returns a host with a fresh installation, and the settings file in it.
func (in *internet) machine(name, file string) (harness.Host, string) {
	in.t.Helper()
	home := in.t.TempDir()
	text := "[internet]\n" + in.settings
	if file == "server.toml" {
		text = in.serverLimits + text
	}
	path := testkit.Write(in.t, filepath.Join(home, file), text)
	return in.Host(name).With("BERM_HOME=" + home), path
}

func (in *internet) server(on string, args ...string) *harness.Process {
	in.t.Helper()
	host, settings := in.machine(on, "server.toml")
	return host.BermServer(append(args, "--config", settings)...)
}

// host starts a game on a1, and returns it with its invite.
func (in *internet) host(args ...string) (*harness.Process, string) {
	in.t.Helper()
	server := in.server("a1", args...)
	return server, server.Await(`^invite: (\S+)\n`)[1]
}

func (in *internet) berm(on string, args ...string) *harness.Process {
	in.t.Helper()
	host, _ := in.machine(on, "berm.toml")
	return host.Start(harness.Binary(in.t, "berm"), args...)
}

// coturn starts a standard STUN and TURN server, and has every later program use it for STUN.
func (in *internet) coturn() {
	in.t.Helper()
	harness.Require(in.t, "turnserver")
	folder := in.t.TempDir()
	in.Host("public").Start("turnserver", "-n", "--no-cli", "--no-tls", "--no-dtls", "--relay-threads=1", "--log-file=stdout",
		"--listening-ip="+public, "--listening-ip="+public2, "--relay-ip="+public,
		"--lt-cred-mech", "--realm=lab", "--user=rider:secret",
		"--db="+filepath.Join(folder, "db"), "--pidfile="+filepath.Join(folder, "pid"))
	testkit.Eventually(in.t, "coturn listens", func() bool {
		sockets := in.Host("public").Run("ss", "-Hlntu", "sport = 3478")
		return strings.Contains(sockets, "udp") && strings.Contains(sockets, "tcp")
	})
	in.settings = fmt.Sprintf("stun = [%q]\n", public+":3478")
}

type player struct {
	*harness.Process
	t    testing.TB
	name string
}

func (in *internet) program(on, program string, args ...string) *harness.Process {
	in.t.Helper()
	self, err := os.Executable()
	if err != nil {
		in.t.Fatal(err)
	}
	host, _ := in.machine(on, "berm.toml")
	return host.With(programVariable+"="+program).Start(self, args...)
}

func (in *internet) player(on, name, target string) player {
	in.t.Helper()
	return player{in.program(on, "player", name, target), in.t, name}
}

// pair joins the game on a1 with a player there, and with a guest on b1.
func (in *internet) pair(target string) (home, guest player) {
	in.t.Helper()
	return in.player("a1", "Hanna", "127.0.0.1"), in.player("b1", "Gus", target)
}

// awaitNew waits for a line that is printed from now on.
func (p player) awaitNew(pattern string) []string {
	p.t.Helper()
	var match []string
	from, re := len(p.Output()), regexp.MustCompile(pattern)
	testkit.Eventually(p.t, p.name+" prints "+pattern, func() bool {
		match = re.FindStringSubmatch(p.Output()[from:])
		return match != nil
	})
	return match
}

func (p player) duration(text string) time.Duration {
	p.t.Helper()
	d, err := time.ParseDuration(text)
	if err != nil {
		p.t.Fatal(err)
	}
	return d
}

// joined waits until the player is in, and returns how long that took.
func (p player) joined() time.Duration {
	p.t.Helper()
	return p.duration(p.Await(`^joined as \d+ after (\S+)\n`)[1])
}

// sees waits for more frames of another, and returns the longest gap in them so far.
func (p player) sees(other player) time.Duration {
	p.t.Helper()
	return p.duration(p.awaitNew(`frames of ` + other.name + `, longest gap (\S+)\n`)[1])
}

// keptItsPlace fails the test if the player has had to join again.
func (p player) keptItsPlace() {
	p.t.Helper()
	if n := strings.Count(p.Output(), "joined as"); n != 1 {
		p.t.Errorf("%s joined %d times", p.name, n)
	}
}

// playTogether waits until chat and frames have gone both ways.
func playTogether(a, b player) {
	a.t.Helper()
	a.joined()
	b.joined()
	for _, way := range [][2]player{{a, b}, {b, a}} {
		from, to, word := way[0], way[1], rand.Text()
		to.sees(from)
		fmt.Fprintln(from.Stdin, word)
		to.Await(`^` + from.name + ` says ` + word + `$`)
	}
}

// fails waits for a program to end in failure with this message.
func fails(t testing.TB, p *harness.Process, message string) {
	t.Helper()
	p.Await(message)
	if p.Wait() == nil {
		t.Error("the exit status is zero")
	}
}

// succeeds waits for a program to end well with this output.
func succeeds(t testing.TB, p *harness.Process, output string) {
	t.Helper()
	p.Await(output)
	if p.Wait() != nil {
		t.Error("the exit status is not zero")
	}
}
