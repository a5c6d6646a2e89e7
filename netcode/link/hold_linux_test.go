package link

import (
	"bytes"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"testing"

	"berm/e2e/testkit"
)

// dialUDP returns a socket that sends to a port from a loopback address.
func dialUDP(t *testing.T, port *Port, loopback string) (*net.UDPConn, netip.AddrPort) {
	socket, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(loopback), port.Addr().Port())))
	if err != nil {
		t.Skipf("no %s here: %v", loopback, err)
	}
	t.Cleanup(func() { socket.Close() })
	return socket, AddrPort(socket.LocalAddr())
}

func holdingPort(t *testing.T, address string) *Port {
	port, err := Listen(address)
	if err != nil {
		t.Skipf("no %s here: %v", address, err)
	}
	t.Cleanup(func() { port.Close() })
	if port.held == nil {
		t.Skip("this kernel cannot hold datagrams")
	}
	return port
}

// awaitHeld returns the next n datagrams that are held, each after its sender.
func awaitHeld(t *testing.T, port *Port, n int) (held []string) {
	testkit.Eventually(t, "the datagrams are held", func() bool {
		port.ReadHeld(func(datagram []byte, from netip.AddrPort) {
			held = append(held, fmt.Sprint(from, " ", string(datagram)))
		})
		return len(held) >= n
	})
	return held
}

func TestAPortHoldsOnlyWhatIsSelected(t *testing.T) {
	for _, c := range []struct{ listen, from string }{
		{"127.0.0.1:0", "127.0.0.1"}, {"[::1]:0", "::1"}, {":0", "127.0.0.1"}, {":0", "::1"},
	} {
		t.Run(c.listen+" from "+c.from, func(t *testing.T) {
			port := holdingPort(t, c.listen)
			ada, adasAddr := dialUDP(t, port, c.from)
			bob, bobsAddr := dialUDP(t, port, c.from)
			passes := func(from *net.UDPConn, datagram string) {
				t.Helper()
				testkit.Must(from.Write([]byte(datagram)))
				buf := make([]byte, 2*MaxDatagram)
				if n, _, err := port.Receive(buf); err != nil || string(buf[:n]) != datagram {
					t.Fatalf("sent %q, and received %q, %v", datagram, buf[:n], err)
				}
			}
			passes(ada, "frame")

			patterns := []Pattern{{Prefix: "frame"}, {Prefix: "s", MinSize: 4}}
			if !port.Hold(Selection{Patterns: patterns, ExceptPorts: []uint16{1, bobsAddr.Port()}}) {
				t.Fatal("nothing is held")
			}
			var want []string
			for i := range 2*maxMessages + 1 {
				datagram := []string{fmt.Sprint("frame", i), "seal"}[i%2]
				testkit.Must(ada.Write([]byte(datagram)))
				want = append(want, fmt.Sprint(adasAddr, " ", datagram))
			}
			for _, other := range []string{"", "fram", "flame", "sea", "ping", "frame" + string(make([]byte, MaxDatagram))} {
				passes(ada, other)
			}
			passes(bob, "frame")
			held := awaitHeld(t, port, len(want))
			if !slices.Equal(slices.Sorted(slices.Values(held)), slices.Sorted(slices.Values(want))) {
				t.Errorf("held were %q", held)
			}

			var batch Batch
			batch.Add(port.Route(adasAddr.Addr(), adasAddr), []byte("answer"))
			batch.Flush()
			if buf := make([]byte, 10); string(buf[:testkit.Must(ada.Read(buf))]) != "answer" {
				t.Errorf("the answer is %q", buf)
			}

			if port.Hold(Selection{}) {
				t.Error("something is still held")
			}
			passes(ada, "frame")
		})
	}
}

func TestAPortTakesTheMostExceptionsThatAServerMakes(t *testing.T) {
	port, ports := holdingPort(t, "127.0.0.1:0"), make([]uint16, 256)
	if !port.Hold(Selection{Patterns: slices.Repeat([]Pattern{{Prefix: "51\n0\n0\nf\n"}}, 6), ExceptPorts: ports}) {
		t.Error("the filter was refused")
	}
}

func TestNoOtherProgramGetsAPortThatHolds(t *testing.T) {
	if other, err := net.ListenPacket("udp", holdingPort(t, "127.0.0.1:0").Addr().String()); err == nil {
		other.Close()
		t.Error("a second socket was bound")
	}
}

func TestLongDatagramsOfOneSizeAllArrive(t *testing.T) {
	const count = maxSegments + 1
	client, route := routeToClient(t)
	var batch Batch
	for i := range byte(count) {
		batch.Add(route, bytes.Repeat([]byte{i}, MaxDatagram))
	}
	batch.Flush()
	for i := range byte(count) {
		buf := make([]byte, 2*MaxDatagram)
		if n, err := client.ReceiveDatagram(buf); err != nil || n != MaxDatagram || buf[0] != i {
			t.Fatalf("datagram %d has %d bytes of %d, %v", i, n, buf[0], err)
		}
	}
}

func TestASocketAddressKeepsItsZone(t *testing.T) {
	for _, text := range []string{"192.0.2.1:4130", "[2001:db8::1]:1", "[fe80::1%lo]:65535", "[fe80::1%9999]:7"} {
		addr := newSocketAddress(netip.MustParseAddrPort(text))
		if got := addr.addrPort(zoneNames{}); got.String() != text {
			t.Errorf("%s came back as %v", text, got)
		}
	}
}
