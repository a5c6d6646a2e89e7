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

// MaxAttempts is how many searches for a path to a client may run at once.
const MaxAttempts = 128

const (
	attemptTime = 15 * time.Second
	// handshakeGrace is how long a client that has found a path gets to connect by it.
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
func (in *invites) answerCall(p *issuedInvite, call *rendezvous.Call) {
	if call.Mode == rendezvous.HostTURN && len(in.settings.TURN) == 0 {
		call.Decline()
		return
	}
	side := punch.Signalled{Role: punch.Host, Secret: p.secret, Call: call, Server: in.settings.Rendezvous, TURN: in.settings.TURN}
	err := in.attempt(call.Attempt, call.Client.Addr(), NoPath, func(ctx context.Context) (*punch.Agent, error) {
		return in.socket.Negotiate(ctx, side)
	})
	if err != nil {
		call.Decline()
	}
}

// answerReply starts the host's side of a two-code exchange.
func (in *invites) answerReply(code string) error {
	reply, err := invite.ParseReply(code)
	if err != nil {
		return err
	}
	p := in.issuedFor(reply.Invite)
	if p == nil {
		return ErrOtherInvite
	}
	if len(reply.Candidates) == 0 {
		return fmt.Errorf("this reply code %w", invite.ErrCutShort)
	}
	from := reply.Candidates[len(reply.Candidates)-1].Addr.Addr()
	return in.attempt(reply.Attempt, from, NoPathByReply, func(ctx context.Context) (*punch.Agent, error) {
		in.mu.Lock()
		mapping := in.mapping
		in.mu.Unlock()
		return in.socket.Answer(ctx, p.secret, mapping, reply)
	})
}

// attempt looks for a carrier in the background, and then lets the tunnels use it.
func (in *invites) attempt(id invite.Attempt, from netip.Addr, failure State, find func(context.Context) (*punch.Agent, error)) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case in.running[id]:
		return ErrReplyRepeated
	case in.searching == MaxAttempts:
		return ErrBusy
	}
	in.running[id] = true
	in.searching++
	end := in.gateway.clients.attempt(id.Client(), from, failure)
	go func() {
		defer in.change(func() { delete(in.running, id) })
		ctx, cancel := context.WithTimeout(in.ctx, attemptTime)
		agent, err := find(ctx)
		cancel()
		in.change(func() { in.searching-- })
		if err != nil {
			end()
			return
		}
		time.AfterFunc(handshakeGrace, end)
		defer context.AfterFunc(in.ctx, func() { time.AfterFunc(closeGrace, func() { agent.Close() }) })()
		in.tunnels.Carry(agent)
	}()
	return nil
}
