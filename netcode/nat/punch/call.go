package punch

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/nat/invite"
	"berm/netcode/nat/rendezvous"
)

const (
	// udpTime is how long a relay gets to answer by UDP before TCP is used.
	udpTime = 500 * time.Millisecond
	// hangUpGrace lets the host finish after the client, who is through first, hangs up.
	hangUpGrace = 5 * time.Second
)

// Signalled is an attempt whose addresses are swapped through a rendezvous server.
type Signalled struct {
	Role   Role
	Secret invite.Secret
	Call   *rendezvous.Call
	Server string              // the rendezvous server, which is the relay too
	TURN   []config.TURNServer // this side's standard relays
}

// Negotiate runs one side of an attempt until it has a carrier or ctx ends.
func (s *Socket) Negotiate(ctx context.Context, side Signalled) (*Agent, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	call := side.Call
	plan := Plan{Role: side.Role, Secret: side.Secret, Attempt: call.Attempt, OnRelay: call.Send}
	var outside netip.AddrPort
	switch call.Mode {
	case rendezvous.Relay:
		plan.RelayOnly = true
		plan.Relays, outside = s.relayAt(ctx, side.Server, call.Grant)
	case rendezvous.HostTURN, rendezvous.ClientTURN:
		plan.Relays = side.TURN
	}
	a, err := s.Start(plan)
	if err != nil {
		return nil, err
	}
	a.learn(side, outside)
	if !plan.RelayOnly {
		go s.offer(context.WithoutCancel(ctx), a, call)
	}
	go func() {
		err := call.Receive(a.Add)
		if side.Role == Host {
			time.Sleep(hangUpGrace)
			err = errors.New("the guest gave up")
		}
		cancel(err)
	}()
	if err := a.Wait(ctx); err != nil {
		return nil, err
	}
	return a, nil
}

// learn keeps what the server saw of the client, which a relay would hide.
func (a *Agent) learn(side Signalled, outside netip.AddrPort) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.outside = outside
	if side.Role == Client && !outside.IsValid() {
		a.outside = side.Call.Client
	}
	// The server must not be able to pass a client off as one from the host's own network.
	if side.Role == Host && ipscope.Public(side.Call.Client.Addr()) {
		a.peer = side.Call.Client
	}
}

// offer sends the socket's addresses to the other side.
func (s *Socket) offer(ctx context.Context, a *Agent, call *rendezvous.Call) {
	for _, addr := range s.Inside() {
		call.Send(invite.Candidate{Addr: addr})
	}
	// Asked anew each time, since a repair often follows a router's change of mind.
	if outside := s.Outside(ctx); outside.IsValid() {
		a.SetOutside(outside)
		call.Send(invite.Candidate{Addr: outside})
	}
}

// relayAt returns a Berm relay, by UDP if that gets there.
func (s *Socket) relayAt(ctx context.Context, server string, grant rendezvous.Grant) ([]config.TURNServer, netip.AddrPort) {
	ctx, cancel := context.WithTimeout(ctx, udpTime)
	defer cancel()
	relay := config.TURNServer{URL: "turn:" + server, Username: grant.Username, Password: grant.Password}
	outside, err := s.stun.Outside(ctx, []string{server})
	if err != nil {
		relay.URL += "?transport=tcp"
	}
	return []config.TURNServer{relay}, outside
}
