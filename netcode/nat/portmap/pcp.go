package portmap

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"time"

	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
)

// The numbers of the Port Control Protocol, RFC 6887.
const (
	pcpPort     = 5351
	pcpVersion  = 2
	pcpAnnounce = 0
	pcpMap      = 1
	pcpAnswer   = 0x80 // added to the opcode of a request
	pcpMaxSize  = 1100

	// pcpFirstWait doubles after each request. The RFC's three seconds would keep a player waiting for the invite.
	pcpFirstWait = 250 * time.Millisecond
)

// pcpHeader starts every message.
type pcpHeader struct {
	Version, Opcode uint8
	_               uint8
	Result          uint8    // in an answer
	Lifetime        uint32   // seconds
	Client          [16]byte // in a request; an answer has the router's uptime here
}

// pcpMapping follows the header of a request to map a port, and of its answer.
type pcpMapping struct {
	Nonce           [12]byte
	Protocol        uint8
	_               [3]byte
	Inside, Outside uint16
	OutsideAddr     [16]byte
}

// pcpRouter speaks PCP.
type pcpRouter struct {
	server netip.AddrPort
	nonce  [12]byte // shows that a mapping is ours
}

func findPCP(ctx context.Context, server netip.AddrPort, secret []byte) []router {
	if !server.IsValid() {
		return nil
	}
	// Each router gets a nonce of its own, so that none can follow this machine from network to network.
	sum := sha256.Sum256(slices.Concat(secret, server.Addr().AsSlice(), ipscope.Source(server.Addr()).AsSlice()))
	r := pcpRouter{server: server, nonce: [12]byte(sum[:])}
	if _, err := r.exchange(ctx, pcpHeader{Opcode: pcpAnnounce}, nil); errors.Is(err, ErrNoAnswer) {
		return nil
	}
	return []router{r}
}

func (pcpRouter) method() Method { return PCP }

func (r pcpRouter) forward(ctx context.Context, wanted rule) (grant, error) {
	granted, err := r.request(ctx, wanted, lease)
	if err != nil {
		return grant{}, err
	}
	// Only a mapping tells the outside address.
	if err := checkOutside(granted.outside.Addr()); err != nil {
		r.remove(ctx, wanted)
		return grant{}, err
	}
	return granted, nil
}

func (r pcpRouter) remove(ctx context.Context, held rule) {
	held.outside = 0
	_, _ = r.request(ctx, held, 0)
}

func (r pcpRouter) request(ctx context.Context, of rule, life time.Duration) (grant, error) {
	mapping := pcpMapping{
		Nonce: r.nonce, Protocol: map[transport]uint8{tcp: 6, udp: 17}[of.transport],
		Inside: of.inside, Outside: of.outside, OutsideAddr: netip.IPv4Unspecified().As16(),
	}
	answer, err := r.exchange(ctx, pcpHeader{Opcode: pcpMap, Lifetime: uint32(life.Seconds())}, &mapping)
	outside := netip.AddrPortFrom(netip.AddrFrom16(mapping.OutsideAddr).Unmap(), mapping.Outside)
	return grant{outside, time.Duration(answer.Lifetime) * time.Second}, err
}

// exchange repeats a request until it is answered. A mapping, if there is one, is replaced by the answer's.
func (r pcpRouter) exchange(ctx context.Context, header pcpHeader, mapping *pcpMapping) (pcpHeader, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	conn, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(r.server))
	if err != nil {
		return pcpHeader{}, ErrNoAnswer
	}
	context.AfterFunc(ctx, func() { conn.Close() })
	header.Version, header.Client = pcpVersion, link.AddrPort(conn.LocalAddr()).Addr().As16()
	request, _ := binary.Append(nil, binary.BigEndian, header) // its size is fixed, so it cannot fail
	if mapping != nil {
		request, _ = binary.Append(request, binary.BigEndian, mapping)
	}
	for p, wait := make([]byte, pcpMaxSize), pcpFirstWait; ; wait *= 2 {
		_, _ = conn.Write(request)                     // or it is lost
		_ = conn.SetReadDeadline(time.Now().Add(wait)) // fails only once closed, which reading reports
		n, err := conn.Read(p)
		for ; err == nil; n, err = conn.Read(p) {
			if answer, ok := readPCPAnswer(p[:n], header.Opcode, mapping); ok {
				return answer, pcpCause(answer.Result)
			}
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) {
			return pcpHeader{}, ErrNoAnswer
		}
	}
}

// readPCPAnswer reports whether p answers a request, and then replaces the request's mapping, if any.
func readPCPAnswer(p []byte, opcode uint8, asked *pcpMapping) (header pcpHeader, ok bool) {
	if len(p) > 0 && p[0] != pcpVersion { // as from a router that speaks only NAT-PMP
		return pcpHeader{Result: pcpUnsupportedVersion}, true
	}
	n, err := binary.Decode(p, binary.BigEndian, &header)
	if err != nil || header.Opcode != opcode|pcpAnswer {
		return header, false
	}
	if asked == nil || header.Result != pcpSuccess {
		return header, true
	}
	var got pcpMapping
	_, err = binary.Decode(p[n:], binary.BigEndian, &got)
	if err != nil || got.Nonce != asked.Nonce || got.Protocol != asked.Protocol || got.Inside != asked.Inside {
		return header, false
	}
	*asked = got
	return header, true
}

// The result codes that have a cause of their own.
const (
	pcpSuccess            = 0
	pcpUnsupportedVersion = 1
	pcpNotAuthorized      = 2
	pcpNetworkFailure     = 7
)

func pcpCause(result uint8) error {
	if result == pcpSuccess {
		return nil
	}
	return causeOf(int(result), map[int]error{
		pcpUnsupportedVersion: ErrNoAnswer, pcpNotAuthorized: ErrForbidden, pcpNetworkFailure: ErrNoAddress,
	})
}
