// Package tunnel makes a link out of QUIC, between a host and a client that holds
// its invite.
//
// The connection runs over a [Carrier], which is anything that moves packets: a
// mapped port, a punched hole or a relay. When one fails, or a better one turns
// up, the client moves the connection to another and the link goes on.
package tunnel

import (
	"io"
	"net/netip"
	"time"

	"github.com/quic-go/quic-go"

	"berm/netcode/internal/inbox"
	"berm/netcode/link"
)

// IdleTimeout is how long a link waits for a working carrier.
const IdleTimeout = 20 * time.Second

const (
	protocol      = "berm-tunnel/1" // for TLS's ALPN
	packetSize    = 1200            // the least that QUIC allows
	handshakeTime = 10 * time.Second
)

// The codes that a connection is closed with.
const (
	codeDone quic.ApplicationErrorCode = iota
	codeRefused
	codeBusy
)

// Carrier moves whole packets between a client and its host, or loses them.
type Carrier interface {
	io.ReadWriteCloser
	Way() Way
}

// Way describes a Carrier.
type Way struct {
	Path    link.Path
	TCP     bool           // some stretch of it is a TCP stream
	Peer    netip.AddrPort // the other side, as well as it is known
	Outside netip.AddrPort // this side as the internet sees it, if known
}

func quicConfig() *quic.Config {
	return &quic.Config{
		EnableDatagrams:         true,
		HandshakeIdleTimeout:    handshakeTime,
		MaxIdleTimeout:          IdleTimeout,
		KeepAlivePeriod:         2 * time.Second,
		MaxIncomingStreams:      1,
		MaxIncomingUniStreams:   -1,
		InitialPacketSize:       packetSize,
		DisablePathMTUDiscovery: true,
	}
}

// pump hands a carrier's packets on until it fails.
func pump(carrier Carrier, deliver func(p []byte)) {
	for p := make([]byte, inbox.MaxPacket); ; {
		n, err := carrier.Read(p)
		if err != nil {
			return
		}
		deliver(p[:n])
	}
}
