package punch

import (
	"context"
	"encoding/hex"
	"fmt"
	"math"
	"net"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/stun/v4"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/link"
	"berm/netcode/link/tunnel"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/rendezvous"
)

const (
	checkEvery = 100 * time.Millisecond
	// relayWait gives a pair without a relay the time to show up first.
	relayWait = 150 * time.Millisecond
)

// Role is a side of an attempt.
type Role string

// The client picks the pair of addresses to use.
const (
	Host   Role = "host"
	Client Role = "guest" // ICE credentials are derived from this text, so it cannot change
)

func (r Role) other() Role {
	if r == Host {
		return Client
	}
	return Host
}

// Plan is one side's view of an attempt.
type Plan struct {
	Role    Role
	Secret  invite.Secret
	Attempt invite.Attempt
	Relays  []config.TURNServer
	// RelayOnly leaves the socket out: a Berm relay talks to nothing but itself.
	RelayOnly bool
	// OnRelay is told each address that a relay allocates.
	OnRelay func(invite.Candidate)
}

// credentials returns a side's ICE credentials, which need no signalling as
// both sides can derive them.
func (p Plan) credentials(side Role) (ufrag, password string) {
	text := hex.EncodeToString(p.Secret.Derive("ice " + string(side) + " " + string(p.Attempt[:])))
	return text[:16], text[16:48]
}

// Agent is one side of an attempt. Once Wait has returned, it is a carrier.
type Agent struct {
	*ice.Conn
	ice    *ice.Agent
	socket *Socket
	plan   Plan
	close  func()

	mu      sync.Mutex
	via     map[netip.AddrPort]invite.Via // of both sides' candidates
	added   int
	outside netip.AddrPort // this side's, by STUN
	peer    netip.AddrPort // the other side's, by the rendezvous server
}

// Start begins to check the pairs of addresses that the Agent will be given.
func (s *Socket) Start(plan Plan) (*Agent, error) {
	options, err := plan.options()
	if err != nil {
		return nil, err
	}
	agent, err := ice.NewAgentWithOptions(options...)
	if err != nil {
		return nil, fmt.Errorf("starting ICE: %w", err)
	}
	a := &Agent{ice: agent, socket: s, plan: plan, via: map[netip.AddrPort]invite.Via{}}
	a.close = sync.OnceFunc(a.release)
	if err := a.start(); err != nil {
		a.close()
		return nil, fmt.Errorf("starting ICE: %w", err)
	}
	return a, nil
}

func (p Plan) options() ([]ice.AgentOption, error) {
	options := []ice.AgentOption{
		ice.WithLocalCredentials(p.credentials(p.Role)),
		ice.WithLoggerFactory(silence()),
		ice.WithMulticastDNSMode(ice.MulticastDNSModeDisabled),
		ice.WithCandidateTypes([]ice.CandidateType{ice.CandidateTypeRelay}), // the socket is added by hand
		ice.WithCheckInterval(checkEvery),
		ice.WithSrflxAcceptanceMinWait(0), ice.WithPrflxAcceptanceMinWait(0), ice.WithRelayAcceptanceMinWait(relayWait),
		// The caller decides when to give up, and the tunnel when a carrier is dead.
		ice.WithMaxBindingRequests(math.MaxUint16 - 1), ice.WithDisconnectedTimeout(0), ice.WithFailedTimeout(0),
	}
	if len(p.Relays) == 0 {
		return append(options, ice.WithNetworkTypes([]ice.NetworkType{ice.NetworkTypeUDP4, ice.NetworkTypeUDP6})), nil
	}
	var uris []*stun.URI
	for _, relay := range p.Relays {
		uri, err := stun.ParseURI(relay.URL)
		if err != nil {
			return nil, fmt.Errorf("the relay %q: %w", relay.URL, err)
		}
		uri.Username, uri.Password = relay.Username, relay.Password
		uris = append(uris, uri)
	}
	return append(options, ice.WithUrls(uris), ice.WithNetworkTypes([]ice.NetworkType{ice.NetworkTypeUDP4})), nil
}

func (a *Agent) start() (err error) {
	if !a.plan.RelayOnly {
		for _, wildcard := range []net.IP{net.IPv4zero, net.IPv6zero} {
			if err := a.addSocket(wildcard); err != nil {
				return err
			}
		}
	}
	if len(a.plan.Relays) > 0 {
		if err := a.ice.OnCandidate(a.gathered); err != nil {
			return err
		}
		if err := a.ice.GatherCandidates(); err != nil {
			return err
		}
	}
	if a.plan.Role == Client {
		a.Conn, err = a.ice.StartDial(a.plan.credentials(Host))
	} else {
		a.Conn, err = a.ice.StartAccept(a.plan.credentials(Client))
	}
	return err
}

func (a *Agent) addSocket(wildcard net.IP) error {
	ufrag, _ := a.plan.credentials(a.plan.Role)
	conn, err := a.socket.mux.GetConn(ufrag, &net.UDPAddr{IP: wildcard})
	if err != nil {
		return err
	}
	return a.addLocal(wildcard, conn)
}

// addLocal has ICE read conn, check from it, and close it in the end.
func (a *Agent) addLocal(wildcard net.IP, conn net.PacketConn) error {
	candidate, err := ice.NewCandidateHost(&ice.CandidateHostConfig{
		Network: "udp", Address: wildcard.String(), Port: int(link.AddrPort(conn.LocalAddr()).Port()), Component: ice.ComponentRTP,
	})
	if err != nil {
		return err
	}
	return a.ice.AddVirtualCandidate(candidate, conn)
}

func (a *Agent) gathered(candidate ice.Candidate) {
	relay, ok := candidate.(*ice.CandidateRelay)
	if !ok {
		return
	}
	found := invite.Candidate{Addr: addressOf(relay), Via: invite.RelayByUDP}
	if protocol := relay.RelayProtocol(); protocol == "tcp" || protocol == "tls" {
		found.Via = invite.RelayByTCP
	}
	a.mu.Lock()
	a.via[found.Addr] = found.Via
	a.mu.Unlock()
	a.plan.OnRelay(found)
}

func addressOf(candidate ice.Candidate) netip.AddrPort {
	addr, _ := netip.ParseAddr(candidate.Address())
	return netip.AddrPortFrom(addr.Unmap(), uint16(candidate.Port()))
}

// Add gives the Agent an address of the other side. One that is of no use is ignored.
func (a *Agent) Add(c invite.Candidate) {
	ip := c.Addr.Addr()
	// A relay refuses private addresses, and ICE would wait for each refusal.
	usable := ip.IsLoopback() || ipscope.Public(ip) || ip.IsGlobalUnicast() && len(a.plan.Relays) == 0
	a.mu.Lock()
	defer a.mu.Unlock()
	if !usable || c.Addr.Port() == 0 || a.added == rendezvous.MaxCandidates {
		return
	}
	if candidate, err := remoteCandidate(c); err == nil && a.ice.AddRemoteCandidate(candidate) == nil {
		a.added++
		a.via[c.Addr] = c.Via
	}
}

func remoteCandidate(c invite.Candidate) (ice.Candidate, error) {
	address, port := c.Addr.Addr().String(), int(c.Addr.Port())
	if c.Via == invite.NoRelay {
		return ice.NewCandidateHost(&ice.CandidateHostConfig{Network: "udp", Address: address, Port: port, Component: ice.ComponentRTP})
	}
	protocol := "udp"
	if c.Via == invite.RelayByTCP {
		protocol = "tcp"
	}
	return ice.NewCandidateRelay(&ice.CandidateRelayConfig{
		Network: "udp", Address: address, Port: port, Component: ice.ComponentRTP, RelayProtocol: protocol,
	})
}

// SetOutside records this side's outside address, for Way.
func (a *Agent) SetOutside(outside netip.AddrPort) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.outside = outside
}

// Wait returns once packets get through both ways. If ctx ends first, it closes
// the Agent and returns the context's cause.
func (a *Agent) Wait(ctx context.Context) error {
	if err := a.ice.AwaitConnect(ctx); err != nil {
		a.close()
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		return err
	}
	return nil
}

// Way describes the pair of addresses in use.
func (a *Agent) Way() tunnel.Way {
	local, remote := link.AddrPort(a.LocalAddr()), link.AddrPort(a.RemoteAddr())
	a.mu.Lock()
	defer a.mu.Unlock()
	way := tunnel.Way{Path: link.Punched, Peer: remote, Outside: a.outside}
	if via := max(a.via[local], a.via[remote]); via != invite.NoRelay {
		way.Path, way.TCP = link.Relayed, via == invite.RelayByTCP
		if a.peer.IsValid() {
			way.Peer = a.peer
		}
	}
	return way
}

// Close ends the attempt or the carrier.
func (a *Agent) Close() error {
	a.close()
	return nil
}

// release does not wait, as closing ICE waits for any relay that is still being dialled.
func (a *Agent) release() {
	go func() {
		a.ice.Close()
		if a.plan.Role == Client { // whose socket serves one attempt, so that each has an address of its own
			a.socket.Close()
		}
	}()
}
