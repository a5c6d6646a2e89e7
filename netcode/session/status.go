package session

import (
	"context"
	"net/netip"
	"time"

	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
)

// State is how a session stands with its server.
type State uint8

// The states.
const (
	Connecting State = iota // for the first time, or again at the player's wish
	Connected
	Lost   // and trying to come back
	Failed // and waiting for [Session.Reconnect], [Session.Trust] or [Session.Close]
	Closed
)

func (s State) String() string {
	return [...]string{"connecting", "connected", "lost", "failed", "closed"}[s]
}

// Status describes a session. All after Refused is zero unless it is connected.
type Status struct {
	State State
	Err   error // why it is lost or has failed, or while Connecting why the last try has
	// Refused, after a failure, is the seat without which the others may join, counting from 1. It is 0 if there is none.
	Refused int

	Self       action.ID // our id; 0 in the classic dialect, which does not tell it
	ServerName string
	ServerKey  identity.Fingerprint
	Dialect    string // "classic" or "compact"
	Path       link.Path
	UDP        bool           // frames travel as datagrams, not on the stream
	Outside    netip.AddrPort // where the server sees our datagrams come from, if it says
	RTT        time.Duration  // zero until it is measured
	Loss       float64        // the share of recent probes that got no answer
	Stalled    bool           // the server has been silent for longer than it should

	// PasswordUnused is set if there is a password and the server has let us in without asking for it.
	// The password then says nothing about who the server is, and the player has to be told so.
	PasswordUnused bool
}

// Status returns how the session is doing now.
func (s *Session) Status() Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	status := Status{State: s.state, Err: s.err, Refused: int(s.refused)}
	if c := s.current; c != nil {
		now := time.Now()
		status.Self, status.ServerName, status.ServerKey = c.welcome.Client, c.welcome.Name, s.trust.current
		status.Dialect, status.Path = c.conn.Dialect(), c.link.Path()
		status.UDP, status.Outside = c.conn.UsesDatagrams(), c.path.outside.addr
		status.RTT, status.Loss = c.pings.rtt, c.pings.loss(now)
		status.Stalled = now.Sub(c.heard) > stallTime
		status.PasswordUnused = c.passwordUnused
	}
	return status
}

// Can reports whether the session is connected to a server that knows a kind of action.
func (s *Session) Can(kind action.Kind) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.current != nil && s.current.conn.Can(kind)
}

// Await waits until the status passes a test, for a program with no game loop.
// If the session fails or the context ends first, it says why.
func (s *Session) Await(ctx context.Context, wanted func(Status) bool) (Status, error) {
	for ticks := time.Tick(5 * time.Millisecond); ; {
		switch status := s.Status(); {
		case wanted(status):
			return status, nil
		case status.State == Failed:
			return status, status.Err
		case ctx.Err() != nil:
			return status, context.Cause(ctx)
		}
		<-ticks
	}
}
