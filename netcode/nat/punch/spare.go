package punch

import (
	"context"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/pion/stun/v4"
	"golang.org/x/net/ipv4"

	"berm/netcode/link"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
)

// fullTTL is a time to live that gets a packet anywhere.
const fullTTL = 64

// A spare is a further socket, to measure the router or to try one more hole. It is for IPv4 alone: no NAT is in IPv6's way,
// and Linux, macOS and Windows disagree on which option sets the IPv4 time to live of a socket for both.
type spare struct {
	conn *net.UDPConn
	stun *detect.Client
	// keep stops the socket from being closed, unless that is too late.
	keep func() bool
}

// listenSpare opens a spare until ctx ends. It passes what arrives, but for STUN's answers, to take, until that returns true.
func listenSpare(ctx context.Context, take func(s *spare, p []byte, from netip.AddrPort) bool) (*spare, error) {
	conn, err := net.ListenUDP("udp4", nil)
	if err != nil {
		return nil, err
	}
	s := &spare{conn: conn, stun: detect.NewClient(conn), keep: context.AfterFunc(ctx, func() { conn.Close() })}
	go func() {
		const longestCheck = 512
		for p := make([]byte, longestCheck); ; {
			n, from, err := s.filtered().ReadFrom(p)
			if err != nil || take != nil && take(s, p[:n], link.AddrPort(from)) {
				return
			}
		}
	}()
	return s, nil
}

func (s *spare) filtered() net.PacketConn { return stunFilter{s.conn, s.stun} }

// setTTL sets how many routers the socket's packets get to. The last of them drops the packet.
func (s *spare) setTTL(hops int) error { return ipv4.NewConn(s.conn).SetTTL(hops) }

func (s *spare) outside(ctx context.Context, servers []string) netip.AddrPort {
	return askOutside(ctx, s.stun, servers)
}

// spares are the further sockets of an attempt. The first that hears from the other side goes to ICE, and the rest are
// closed there and then.
type spares struct {
	agent *Agent
	ctx   context.Context // ends with the attempt, or once a socket has heard
	stop  context.CancelFunc
	heard atomic.Bool
}

func (a *Agent) newSpares(ctx context.Context) *spares {
	s := &spares{agent: a}
	s.ctx, s.stop = context.WithCancel(ctx)
	return s
}

// listen opens one more socket. If life is not zero, the socket is closed after that time in silence.
func (s *spares) listen(life time.Duration) (*spare, error) {
	if life == 0 {
		return listenSpare(s.ctx, s.take)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	time.AfterFunc(life, cancel)
	return listenSpare(ctx, s.take)
}

func (s *spares) take(socket *spare, p []byte, from netip.AddrPort) bool {
	if !s.agent.plan.fromOtherSide(p) || s.heard.Load() || !socket.keep() {
		return false
	}
	first := !s.heard.Swap(true)
	s.stop()
	if !first || socket.setTTL(fullTTL) != nil || s.agent.addLocal(net.IPv4zero, socket.filtered()) != nil {
		socket.conn.Close()
		return true
	}
	s.agent.Add(invite.Candidate{Addr: from})
	return true
}

// probe returns the packet that this side opens holes with, or looks for them. It is signed as ICE's checks are, and ICE ignores it.
func (p Plan) probe() []byte {
	_, password := p.credentials(p.Role.other())
	indication := stun.NewType(stun.MethodBinding, stun.ClassIndication)
	return stun.MustBuild(stun.TransactionID, indication, stun.NewShortTermIntegrity(password)).Raw
}

// fromOtherSide reports whether a packet shows a hole that both sides will use. The client chooses the hole, by the first
// probe that comes through, so the host waits for the check that follows.
func (p Plan) fromOtherSide(packet []byte) bool {
	_, password := p.credentials(p.Role)
	m := new(stun.Message)
	return stun.Decode(packet, m) == nil && stun.NewShortTermIntegrity(password).Check(m) == nil &&
		(p.Role == Client || m.Type == stun.BindingRequest)
}
