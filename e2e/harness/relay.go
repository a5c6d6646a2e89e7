//go:build e2e && linux

package harness

import (
	"bytes"
	"io"
	"math/rand/v2"
	"net"
	"time"
)

// Line is how bad a connection is, in each direction.
type Line struct {
	Delay time.Duration
	Loss  float64 // the share of the packets, from 0 to 1
}

// resendTime is how much later than the others a lost piece of a stream arrives.
const resendTime = 200 * time.Millisecond

// Relay stands between the host's loopback addresses from and to, by TCP and UDP, until the test ends.
func (h Host) Relay(from, to string, line Line) {
	h.t.Helper()
	var streams net.Listener
	var datagrams net.PacketConn
	err := h.Do(func() (err error) {
		streams, err = net.Listen("tcp", from)
		if err == nil {
			datagrams, err = net.ListenPacket("udp", from)
		}
		return err
	})
	if err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		streams.Close()
		datagrams.Close()
	})
	go h.relayStreams(streams, to, line)
	go h.relayDatagrams(datagrams, to, line)
}

func (h Host) relayStreams(listener net.Listener, to string, line Line) {
	for {
		client, err := listener.Accept()
		if err != nil {
			return
		}
		server, err := h.Dial("tcp", to)
		if err != nil {
			client.Close()
			continue
		}
		go line.copyStream(client, server)
		go line.copyStream(server, client)
	}
}

// copyStream loses nothing, but a lost piece holds up all that follow it, as in TCP.
func (l Line) copyStream(to io.WriteCloser, from io.Reader) {
	type piece struct {
		data []byte
		due  time.Time
	}
	pieces := make(chan piece, 4096)
	go func() {
		defer close(pieces)
		readEach(from, func(data []byte) {
			due := time.Now().Add(l.Delay)
			if rand.Float64() < l.Loss {
				due = due.Add(resendTime)
			}
			pieces <- piece{data, due}
		})
	}()
	defer to.Close()
	for p := range pieces {
		time.Sleep(time.Until(p.due))
		_, _ = to.Write(p.data) // the other direction finds that the connection has ended
	}
}

func (h Host) relayDatagrams(port net.PacketConn, to string, line Line) {
	servers := map[string]net.Conn{} // by client
	for buffer := make([]byte, 1<<16); ; {
		n, client, err := port.ReadFrom(buffer)
		if err != nil {
			break
		}
		server := servers[client.String()]
		if server == nil {
			server, err = h.Dial("udp", to)
			if err != nil {
				continue
			}
			servers[client.String()] = server
			go readEach(server, func(data []byte) { line.pass(func() { _, _ = port.WriteTo(data, client) }) })
		}
		data := bytes.Clone(buffer[:n])
		line.pass(func() { _, _ = server.Write(data) })
	}
	for _, server := range servers {
		server.Close()
	}
}

// pass sends a datagram late, or never.
func (l Line) pass(send func()) {
	if rand.Float64() >= l.Loss {
		time.AfterFunc(l.Delay, send)
	}
}

// readEach hands over a copy of what each read gives, until one fails.
func readEach(from io.Reader, take func([]byte)) {
	for buffer := make([]byte, 1<<16); ; {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		take(bytes.Clone(buffer[:n]))
	}
}
