// Package lan is a TCP port for the local network only, by the rule that a hosted game goes by: this machine and its neighbours
// get in, and its routers do not, since they may forward for anybody.
package lan

import (
	"fmt"
	"net"
	"net/netip"

	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
)

// Listener accepts connections from the local network, and closes all others unread.
type Listener struct {
	net.Listener
	locate func(netip.Addr) ipscope.Place
}

// Listen opens a port on every IPv4 address of this machine, or any free port if that one is taken.
func Listen(port uint16) (*Listener, error) {
	listener, err := net.Listen("tcp4", fmt.Sprint(":", port))
	if err != nil {
		listener, err = net.Listen("tcp4", ":0")
	}
	if err != nil {
		return nil, err
	}
	return &Listener{listener, ipscope.Locate}, nil
}

// Accept implements [net.Listener].
func (l *Listener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil || l.locate(link.AddrPort(conn.RemoteAddr()).Addr()) == ipscope.Local {
			return conn, err
		}
		conn.Close()
	}
}

// Addresses returns where the neighbours find the port now. A machine that is on no network has only its loopback address.
func (l *Listener) Addresses() (addresses []netip.AddrPort) {
	port := link.AddrPort(l.Addr()).Port()
	for _, network := range ipscope.Networks() {
		if network.Addr().Is4() {
			addresses = append(addresses, netip.AddrPortFrom(network.Addr(), port))
		}
	}
	if len(addresses) == 0 {
		addresses = append(addresses, netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port))
	}
	return addresses
}
