//go:build e2e && limits && linux

package limits_test

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/conn"
	"berm/netcode/race/racetest"
	"berm/netcode/server/console/consoletest"
)

// machine is an isolated host that has every address of 10.9/16, and the home of its capped server.
type machine struct {
	harness.Host
	t      *testing.T
	home   string
	server *harness.Process
}

func newMachine(t *testing.T) *machine {
	m := &machine{t: t, home: t.TempDir()}
	m.Host = harness.Isolated(t).With("BERM_HOME=" + m.home)
	m.Run("ip", "address", "add", "10.9.0.1/16", "dev", "lo")
	return m
}

// serve starts the server, which must outlast the test.
func (m *machine) serve(args ...string) *machine {
	m.server = m.Capped().BermServer(append(args, "--web", "10.9.0.1:8080")...)
	m.server.Await("token_file")
	m.t.Cleanup(func() {
		if !m.server.Running() {
			m.t.Fatal("the server has died")
		}
		m.server.LogUsage()
	})
	return m
}

// dial connects to a port from the nth of the machine's addresses.
func (m *machine) dial(network string, port, nth int) (conn net.Conn, err error) {
	from := net.IPv4(10, 9, byte(1+nth/250), byte(1+nth%250))
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: from}}
	if network == "udp" {
		dialer.LocalAddr = &net.UDPAddr{IP: from}
	}
	err = m.Do(func() error {
		conn, err = dialer.Dial(network, fmt.Sprint("10.9.0.1:", port))
		return err
	})
	return conn, err
}

// connect opens a connection to the game's port for the length of the test, and says some things as X-Moto would.
func (m *machine) connect(network string, nth int, says ...action.Action) net.Conn {
	m.t.Helper()
	conn, err := m.dial(network, 4130, nth)
	if err != nil {
		m.t.Fatal(err)
	}
	m.t.Cleanup(func() { conn.Close() })
	if len(says) > 0 {
		_, _ = conn.Write(encode(m.t, says...)) // a refusal shows in what is read
	}
	return conn
}

func (m *machine) join(name string, nth int) *consoletest.Player {
	return consoletest.Join(m.t, m.connect("tcp", nth), name, nil)
}

func encode(t *testing.T, actions ...action.Action) (data []byte) {
	for _, a := range actions {
		var err error
		data, err = classic.Newest.Append(data, action.Packet{Action: a})
		if err != nil {
			t.Error(err)
		}
	}
	return data
}

func hello(name string) []action.Action {
	return []action.Action{&action.ClientInfos{Version: 6, BindKey: name}, &action.ChangeName{Name: name}}
}

// closesWithin reports whether the server ends a connection in a time.
func closesWithin(conn net.Conn, wait time.Duration) bool {
	_ = conn.SetReadDeadline(time.Now().Add(wait)) // or the read fails too
	_, err := io.Copy(io.Discard, conn)
	return !errors.Is(err, os.ErrDeadlineExceeded)
}

func TestSettingsAtTheLimits(t *testing.T) {
	text := func(n int) string { return `"` + strings.Repeat("w", n) + `"` }
	for key, values := range map[string][2]string{
		"name":            {text(64), text(65)},
		"max_clients":     {"10000", "10001"},
		"admin.banner":    {text(2000), text(2001)},
		"race.rounds":     {"100", "101"},
		"race.bots":       {"15", "16"},
		"race.minutes":    {"60", "61"},
		"race.time_limit": {"3600", "3601"},
	} {
		t.Run(key, func(t *testing.T) {
			m := newMachine(t)
			testkit.Write(t, filepath.Join(m.home, "berm-server.toml"), key+" = "+values[1])
			refused := m.Capped().Start(harness.Binary(t, "berm-server"))
			refused.Await(key)
			if refused.Wait() == nil {
				t.Error("the server took a value past the limit")
			}
			testkit.Write(t, filepath.Join(m.home, "berm-server.toml"), key+" = "+values[0])
			m.serve()
		})
	}
}

func TestHandshakesAtTheLimits(t *testing.T) {
	const most, perAddress, clientsPerAddress = 8192, 48, 32
	m := newMachine(t).serve()
	for i := range clientsPerAddress {
		m.join(fmt.Sprint("twin", i), 0)
	}
	if p := m.join("one more", 0); p.Refusal != action.TextCrowded {
		t.Errorf("a client past its address's limit was told %q", p.Refusal)
	}
	ann, nameless := m.join("Ann", 1), m.connect("tcp", 1, hello("")[0])
	m.metric("berm_clients", clientsPerAddress+2)

	var pending []net.Conn
	for i := range most { // each stops within a packet of the largest size
		conn := m.connect("tcp", 2+i/perAddress)
		_, _ = conn.Write(append([]byte("8187\n"), make([]byte, 8000)...)) // a refusal shows in the count
		pending = append(pending, conn)
		if i == perAddress-1 {
			m.connect("tcp", 2)
			m.metric("berm_refusals_total", 2)
		}
	}
	m.connect("tcp", 999)
	m.metric("berm_refusals_total", 3)
	if !ann.Sync() {
		t.Error("a player was lost among the handshakes")
	}
	if !closesWithin(pending[most-1], testkit.Patience) || !closesWithin(nameless, testkit.Patience) || !m.join("Bob", 999).Sync() {
		t.Error("the handshakes have not run out")
	}
}

// More players than the server keeps names for lose their connections. All but the first want the same names.
func TestReservedNamesAtTheLimit(t *testing.T) {
	const reserved = 20_000
	m := newMachine(t).serve()
	for i := range reserved/action.MaxSeats + 100 {
		stream, name := m.connect("tcp", i), []string{"Ann", "Bob"}[min(i, 1)]
		_, err := conn.NewConn(stream, new(conn.Meter)).Join(conn.JoinOptions{
			Seats: racetest.Seats(name, action.MaxSeats), Key: identity.New(), Trust: func(identity.Fingerprint) error { return nil },
		})
		if err != nil {
			t.Fatal(err)
		}
		stream.Close()
	}
	m.metric("berm_clients", 0)
	ann := m.player("Ann")
	testkit.Eventually(t, "the oldest name is free again", func() bool { return len(ann.Own()) == 1 && ann.Own()[0].Name == "Ann" })
}

// All but two of a full server's clients send as much of everything as they can, and half of them read nothing.
func TestTrafficAtTheLimits(t *testing.T) {
	const flooders = 254
	m := newMachine(t).serve()
	ann := m.join(strings.Repeat("A", 17), 0)
	m.server.Await(`msg=joined id=1 name=A{16} `)
	m.fallSilent()

	for i := range flooders {
		m.flood(i, i%2 == 0)
	}
	left := func(reason string, count int) {
		testkit.Eventually(t, fmt.Sprint(count, " are gone for this: ", reason), func() bool {
			ann.Heard()
			if !ann.Sync() {
				t.Fatalf("the one who behaves was closed: %q", ann.Refusal)
			}
			return strings.Count(m.server.Output(), reason) >= count
		})
	}
	left("does not read", flooders/2)
	if dropped, rejected := m.read("berm_frames_dropped_total"), m.read("berm_datagrams_rejected_total"); dropped == 0 || rejected == 0 {
		t.Errorf("%d frames were dropped, and %d datagrams rejected", dropped, rejected)
	}
	left("stopped answering", 1)
}

// flood has a client fill its stream until it is closed, and send datagrams at twice their limit for a while.
func (m *machine) flood(i int, reads bool) {
	name := fmt.Sprint("flood", i)
	stream := m.connect("tcp", 1+i, append(hello(name), &action.PlayingLevel{Level: level.Ref{ID: "here"}})...)
	socket := m.connect("udp", 1+i)
	if reads {
		go drain(stream)
	}
	line, frame := &action.Chat{Text: strings.Repeat("w", action.MaxText)}, &action.Frame{}
	burst := bytes.Repeat(encode(m.t, line, frame, frame, frame, &action.ChangeName{Name: name + "a"}, &action.ChangeName{Name: name}), 50)
	datagrams := [][]byte{encode(m.t, &action.UDPBind{Key: name}), encode(m.t, frame)}
	go func() {
		for err := error(nil); err == nil; {
			_, err = stream.Write(burst)
		}
	}()
	go func() {
		for n := range 3000 {
			_, _ = socket.Write(datagrams[min(n%500, 1)]) // or it is lost
			if n%100 == 0 {
				time.Sleep(100 * time.Millisecond)
			}
		}
	}()
}

// fallSilent has a client answer one ping, and from then on only read.
func (m *machine) fallSilent() {
	conn := m.connect("tcp", 0, hello("silent")...)
	var decoder classic.Decoder
	for in := bufio.NewReader(conn); ; {
		p, err := decoder.Read(in)
		if err != nil {
			m.t.Fatal(err)
		}
		if ping, ok := p.Action.(*action.Ping); ok {
			_, _ = conn.Write(encode(m.t, &action.Ping{Pong: true, Number: ping.Number})) // or it is never found silent
			go drain(conn)
			return
		}
	}
}

func drain(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) }
