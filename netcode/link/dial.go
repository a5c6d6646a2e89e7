package link

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"
)

// DefaultPort is X-Moto's port, for TCP and UDP.
const DefaultPort = 4130

const dialTimeout = 5 * time.Second

// AddressError means that what was typed is no address.
type AddressError struct {
	Address string
	BadPort bool // only its port is wrong
}

func (e *AddressError) Error() string {
	if e.BadPort {
		return fmt.Sprintf("the port of %q is not a number up to 65535", e.Address)
	}
	return fmt.Sprintf("%q is not an address: write HOST or HOST:PORT", e.Address)
}

// WithPort returns an address as people type it (a host, a host and port, or
// an IPv6 address with or without brackets) in one form, HOST:PORT.
func WithPort(address string) (string, error) {
	address = strings.TrimSpace(address)
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		host, port = strings.TrimSuffix(strings.TrimPrefix(address, "["), "]"), strconv.Itoa(DefaultPort)
	}
	switch ip, err := netip.ParseAddr(host); {
	case err == nil:
		host = ip.String()
	case strings.ContainsAny(host, ":/ []"):
		return "", &AddressError{Address: address}
	default:
		host = strings.ToLower(host)
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", &AddressError{Address: address, BadPort: true}
	}
	return net.JoinHostPort(host, port), nil
}

// Dial connects by TCP and opens a UDP socket to the same address and port.
func Dial(ctx context.Context, address string) (Link, error) {
	address, err := WithPort(address)
	if err != nil {
		return nil, err
	}
	dialer := net.Dialer{Timeout: dialTimeout}
	stream, err := dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	datagrams, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(AddrPort(stream.RemoteAddr())))
	if err != nil {
		return nil, errors.Join(err, stream.Close())
	}
	return &direct{Conn: stream, udp: datagrams}, nil
}

type direct struct {
	net.Conn
	udp *net.UDPConn
}

func (d *direct) Path() Path { return Direct }

func (d *direct) SendDatagram(b []byte) {
	_, _ = d.udp.Write(b) // a datagram that cannot be sent is a lost one
}

func (d *direct) ReceiveDatagram(b []byte) (int, error) {
	for {
		// Any other error reports an ICMP message about an earlier datagram.
		if n, err := d.udp.Read(b); err == nil || errors.Is(err, net.ErrClosed) {
			return n, err
		}
	}
}

func (d *direct) Close() error { return errors.Join(d.Conn.Close(), d.udp.Close()) }
