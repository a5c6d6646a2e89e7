package gateway

import (
	"crypto/tls"
	"net/netip"

	"berm/config"
	"berm/netcode/nat/relay"
	"berm/netcode/nat/rendezvous"
)

// public is the rendezvous and relay that a server offers to other hosts.
type public struct {
	rendezvous *rendezvous.Server
	relay      *relay.Server
	streams    *streamLimiter
}

func newPublic(limits config.Public, cert tls.Certificate, send func(p []byte, to netip.AddrPort)) (*public, error) {
	turn, err := relay.New(limits, send)
	if err != nil {
		return nil, err
	}
	return &public{
		rendezvous: rendezvous.NewServer(cert, limits.Games, turn.Grant), relay: turn,
		// Room for each game's host and a client, and for each allocation.
		streams: newStreamLimiter(2*limits.Games+limits.Relays, limits.PerAddress),
	}, nil
}

func (p *public) close() {
	p.streams.close()
	p.relay.Close()
}
