package gateway

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"berm/netcode/nat/invite"
	"berm/netcode/nat/punch"
	"berm/netcode/nat/rendezvous"
)

// MaxAttempts is how many tries at a way in may run at once.
const MaxAttempts = 128

const (
	attemptTime = 15 * time.Second
	// handshakeGrace is how long a guest who found a way gets to come in by it.
	handshakeGrace = 10 * time.Second
)

// Why [Gateway.Answer] refuses a reply code that is well formed.
var (
	ErrInvitesOff    = errors.New("this game makes no invites, so it takes no reply codes")
	ErrOtherInvite   = errors.New("this reply code answers another invite: send the guest your current one")
	ErrReplyRepeated = errors.New("this reply code has been pasted already")
	ErrBusy          = errors.New("too many guests are connecting: try again in a moment")
)

// answerCall starts the host's side of an attempt that a rendezvous server announced.
func (r *reception) answerCall(p *pass, call *rendezvous.Call) {
	if call.Mode == rendezvous.HostTURN && len(r.settings.TURN) == 0 {
		call.Decline()
		return
	}
	side := punch.Signalled{Role: punch.Host, Secret: p.secret, Call: call, Server: r.settings.Rendezvous, TURN: r.settings.TURN}
	err := r.attempt(call.Attempt, call.Client.Addr(), NoPath, func(ctx context.Context) (*punch.Agent, error) {
		return r.socket.Negotiate(ctx, side)
	})
	if err != nil {
		call.Decline()
	}
}

// answerReply starts the host's side of a two-code exchange.
func (r *reception) answerReply(code string) error {
	reply, err := invite.ParseReply(code)
	if err != nil {
		return err
	}
	p := r.passFor(reply.Invite)
	if p == nil {
		return ErrOtherInvite
	}
	if len(reply.Candidates) == 0 {
		return fmt.Errorf("this reply code %w", invite.ErrCutShort)
	}
	from := reply.Candidates[len(reply.Candidates)-1].Addr.Addr()
	return r.attempt(reply.Attempt, from, NoPathByReply, func(ctx context.Context) (*punch.Agent, error) {
		agent, err := r.socket.Start(punch.Plan{Role: punch.Host, Secret: p.secret, Attempt: reply.Attempt})
		if err != nil {
			return nil, err
		}
		for _, candidate := range reply.Candidates {
			agent.Add(candidate)
		}
		return agent, agent.Wait(ctx)
	})
}

// attempt looks for a carrier in the background, and then lets the tunnels use it.
func (r *reception) attempt(id invite.Attempt, from netip.Addr, failure State, find func(context.Context) (*punch.Agent, error)) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.running[id]:
		return ErrReplyRepeated
	case r.searching == MaxAttempts:
		return ErrBusy
	}
	r.running[id] = true
	r.searching++
	end := r.gateway.guests.attempt(id.Client(), from, failure)
	go func() {
		defer r.change(func() { delete(r.running, id) })
		ctx, cancel := context.WithTimeout(r.ctx, attemptTime)
		agent, err := find(ctx)
		cancel()
		r.change(func() { r.searching-- })
		if err != nil {
			end()
			return
		}
		time.AfterFunc(handshakeGrace, end)
		defer context.AfterFunc(r.ctx, func() { time.AfterFunc(farewellTime, func() { agent.Close() }) })()
		r.tunnels.Carry(agent)
	}()
	return nil
}
