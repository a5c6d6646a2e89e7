//go:build e2e && linux

package race_test

import (
	"bufio"
	"io"
	"net/netip"
	"slices"
	"sync"
	"testing"

	"berm/e2e/harness"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
)

// tap stands on X-Moto's port between one stock client and a server, and notes what the client is sent.
type tap struct {
	mu      sync.Mutex
	packets []action.Packet
	client  netip.AddrPort // where its datagrams come from
}

func startTap(t *testing.T, host harness.Host, server string) *tap {
	t.Helper()
	var port *link.Port
	if err := host.Do(func() (err error) {
		port, err = link.Listen("127.0.0.1")
		return err
	}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { port.Close() })
	p := &tap{}
	go func() {
		client, err := port.TCP.Accept()
		if err != nil {
			return
		}
		defer client.Close()
		up, err := host.Dialer(server)(t.Context())
		if err != nil {
			return // which the client reports
		}
		defer up.Close()
		go p.passStream(io.TeeReader(up, client))
		go p.passDatagramsUp(port, up)
		go p.passDatagramsDown(port, up)
		_, _ = io.Copy(up, client)
	}()
	return p
}

func (p *tap) locked(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
}

func (p *tap) note(packet action.Packet) {
	if f, ok := packet.Action.(*action.Frame); ok {
		packet.Action = new(*f)
	}
	p.locked(func() { p.packets = append(p.packets, packet) })
}

func (p *tap) passStream(from io.Reader) {
	var decoder classic.Decoder
	for r := bufio.NewReader(from); ; {
		packet, err := decoder.Read(r)
		if err != nil {
			return
		}
		p.note(packet)
	}
}

func (p *tap) passDatagramsUp(port *link.Port, up link.Link) {
	for buf := make([]byte, link.MaxDatagram); ; {
		n, from, err := port.Receive(buf)
		if err != nil {
			return
		}
		p.locked(func() { p.client = from })
		up.SendDatagram(buf[:n])
	}
}

func (p *tap) passDatagramsDown(port *link.Port, up link.Link) {
	var decoder classic.Decoder
	for buf := make([]byte, link.MaxDatagram); ; {
		n, err := up.ReceiveDatagram(buf)
		if err != nil {
			return
		}
		p.locked(func() { _, _ = port.UDP.WriteToUDPAddrPort(buf[:n], p.client) })
		if packet, err := decoder.Datagram(buf[:n]); err == nil {
			p.note(packet)
		}
	}
}

// sent returns the actions of one type that the client has had from a rider.
func sent[A action.Action](p *tap, from action.Rider) (all []A) {
	var packets []action.Packet
	p.locked(func() { packets = slices.Clone(p.packets) })
	for _, packet := range packets {
		if a, ok := packet.Action.(A); ok && packet.From == from {
			all = append(all, a)
		}
	}
	return all
}
