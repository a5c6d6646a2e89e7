package punch

import (
	"context"
	"errors"
	"net/netip"
	"time"

	"berm/config"
	"berm/netcode/internal/ipscope"
	"berm/netcode/internal/pause"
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

	// Only for a client:
	Host     []netip.AddrPort // where the invite says that the host's socket is
	MayProbe func() bool      // asked before the host is invited to probe many ports
}

// Negotiate runs one side of an attempt until it has a carrier or ctx ends.
func (s *Socket) Negotiate(ctx context.Context, side Signalled) (*Agent, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	call := side.Call
	plan := Plan{Role: side.Role, Secret: side.Secret, Attempt: call.Attempt, OnRelay: call.Send}
	var outside netip.AddrPort
	switch call.Mode {
	case rendezvous.Punch:
		s.openEarly(side.Host, plan.probe())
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
		go s.sendAddresses(context.WithoutCancel(ctx), a, call)
	}
	if call.Mode == rendezvous.Punch && side.Role == Host {
		go a.makeOffer(ctx, call)
	} else if call.Mode == rendezvous.Punch {
		go a.takeOffer(ctx, call, side.MayProbe)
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

// sendAddresses sends the socket's addresses to the other side.
func (s *Socket) sendAddresses(ctx context.Context, a *Agent, call *rendezvous.Call) {
	for _, addr := range s.Inside() {
		call.Send(invite.Candidate{Addr: addr})
	}
	// Asked anew each time, since a repair often follows a router's change of mind.
	if outside := s.Outside(ctx); outside.IsValid() {
		a.SetOutside(outside)
		call.Send(invite.Candidate{Addr: outside})
	}
}

// makeOffer is the host's way on once ordinary punching has failed. It takes a new socket, as the client's checks may have
// spoilt the shared one.
func (a *Agent) makeOffer(ctx context.Context, call *rendezvous.Call) {
	if !pause.For(ctx, ordinaryTime) {
		return
	}
	spares := a.newSpares(ctx)
	base, err := spares.listen(0)
	if err != nil {
		return
	}
	outside, mapping := base.outside(ctx, a.socket.servers), a.socket.Mapping(ctx)
	if !probeable(outside.Addr()) {
		return
	}
	call.SendOffer(a.plan.sign(invite.Offer{IP: outside.Addr().As4(), Ports: [invite.OfferPorts]uint16{outside.Port()}, Mapping: mapping}))
	select {
	case client := <-call.Offers():
		if a.plan.trusts(client) {
			go a.probeOffered(spares.ctx, base.conn, client)
			a.probeMany(spares, base.conn, mapping, client)
		}
	case <-ctx.Done():
	}
}

// takeOffer opens the client's holes if the host makes an offer, and then tells it where they are.
func (a *Agent) takeOffer(ctx context.Context, call *rendezvous.Call, mayProbe func() bool) {
	select {
	case host := <-call.Offers():
		if !a.plan.trusts(host) {
			return
		}
		if offer, ok := a.OpenHoles(ctx, host.Addr(host.Ports[0]), host.Mapping, mayProbe); ok {
			call.SendOffer(offer)
		}
	case <-ctx.Done():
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
