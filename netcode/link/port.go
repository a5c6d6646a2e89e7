package link

import (
	"context"
	"errors"
	"net"
	"net/netip"
)

// socketBuffer absorbs the bursts of thousands of clients. The system may grant less.
const socketBuffer = 4 << 20

// Port is a TCP listener and a UDP socket with the same port number: the far
// end of every direct link to one server.
type Port struct {
	TCP *net.TCPListener
	UDP *net.UDPConn

	held *heldQueue
}

// Listen opens a port. Without a host it takes IPv4 and IPv6 on every
// interface, without a port number [DefaultPort], and with port 0 any free one.
func Listen(address string) (*Port, error) {
	address, err := WithPort(address)
	if err != nil {
		return nil, err
	}
	addr, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, err
	}
	port, err := listen(addr)
	// A number that is free for TCP may be taken for UDP.
	for tries := 20; err != nil && addr.Port == 0 && tries > 0; tries-- {
		port, err = listen(addr)
	}
	return port, err
}

func listen(addr *net.TCPAddr) (*Port, error) {
	tcp, err := net.ListenTCP("tcp", addr)
	if err != nil {
		return nil, err
	}
	same := net.UDPAddr{IP: addr.IP, Zone: addr.Zone, Port: int(AddrPort(tcp.Addr()).Port())}
	socket, err := (&net.ListenConfig{Control: bindAlone}).ListenPacket(context.Background(), "udp", same.String())
	if err != nil {
		return nil, errors.Join(err, tcp.Close())
	}
	udp := socket.(*net.UDPConn)
	_, _ = udp.SetReadBuffer(socketBuffer), udp.SetWriteBuffer(socketBuffer) // the defaults work too
	return &Port{TCP: tcp, UDP: udp, held: openHeldQueue(udp)}, nil
}

// Addr returns the address that the port listens on.
func (p *Port) Addr() netip.AddrPort { return AddrPort(p.TCP.Addr()) }

// Receive waits for a datagram that is not held. It fails only once the port is closed.
func (p *Port) Receive(b []byte) (int, netip.AddrPort, error) {
	for {
		// Windows also reports ICMP messages and oversized datagrams here.
		if n, from, err := p.UDP.ReadFromUDPAddrPort(b); err == nil || errors.Is(err, net.ErrClosed) {
			return n, unmap(from), err
		}
	}
}

// Close closes the sockets.
func (p *Port) Close() error {
	p.held.close()
	return errors.Join(p.TCP.Close(), p.UDP.Close())
}
