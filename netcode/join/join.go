// Package join takes a player to a game by an address or an invite, keeps the
// way there working, and reports how that goes.
package join

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"berm/config"
	"berm/netcode/link"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/netcode/session"
)

// Options says who joins.
type Options struct {
	// Session is passed on, but for Known, which follows from the target.
	Session  session.Options
	Internet config.Internet
	// Data is the folder in which the keys of servers are remembered. If it is empty, they are not.
	Data string
}

// Stage is how far a Client has got.
type Stage string

// The stages.
const (
	Connecting   Stage = "connecting"
	AwaitingHost Stage = "awaiting-host" // who must paste Report.Reply
	Connected    Stage = "connected"
	Repairing    Stage = "repairing" // the way has failed, and another is looked for
	Failed       Stage = "failed"
)

// ReplyReason is why the host needs a reply code.
type ReplyReason uint8

// The reasons for a reply code.
const (
	NoRendezvous          ReplyReason = iota // the invite names no rendezvous server
	RendezvousUnreachable                    // it names one that does not answer
	ConnectionLost                           // the way has failed, and no server can find the host again
)

// Report is what a joining player needs to know. It is plain data.
type Report struct {
	Stage Stage
	Err   error // why, while Repairing or once Failed; while Connecting, why the last try has failed

	// While AwaitingHost:
	Reply       string // the code to send to the host
	ReplyReason ReplyReason
	StrictNAT   bool // the two routers will probably defeat the code, and no relay is set

	NAT     detect.Kind    // empty until it is measured
	Outside netip.AddrPort // this machine as the host or the internet sees it, if known

	// Once connected:
	Path link.Path
	TCP  bool // some stretch of an invite's way is a TCP stream
	UDP  bool // frames travel by UDP all the way
	RTT  time.Duration
	Loss float64 // the share of round trips that fail

	PasswordUnused bool // as in [session.Status]
}

// A dialer is how a Client gets to its game: by an address or by an invite.
type dialer interface {
	dial(ctx context.Context) (link.Link, error)
	// describe adds what the dialer knows to what the session does.
	describe(r *Report)
	// wait returns when the host has been told that the latest link is over.
	wait()
}

// Client is a session with one game, and the way there.
type Client struct {
	*session.Session
	dialer dialer
	done   chan struct{}
}

// Start begins to join the game at an address or of an invite, as the player
// typed or pasted it, and returns at once. The error says if that text is
// mistyped or cut short; all later news is in [Client.Report].
func Start(target string, options Options) (*Client, error) {
	ctx, cancel := context.WithCancel(context.Background())
	dialer, known, err := dialerFor(ctx, target, options)
	if err != nil {
		cancel()
		return nil, err
	}
	options.Session.Known = known
	c := &Client{Session: session.Start(dialer.dial, options.Session), dialer: dialer, done: make(chan struct{})}
	go func() {
		defer close(c.done)
		<-c.Session.Done()
		cancel()
		dialer.wait()
	}()
	return c, nil
}

func dialerFor(ctx context.Context, target string, options Options) (dialer, session.KeyMemory, error) {
	if strings.TrimSpace(target) == "" {
		return nil, nil, ErrNoTarget
	}
	target, err := invite.FromURL(target)
	if err != nil {
		return nil, nil, err
	}
	if invite.IsCode(target) {
		inv, err := invite.Parse(target)
		return newInviteDialer(ctx, inv, options), invitedKey(inv.Key), err
	}
	address, err := link.WithPort(target)
	return newAddressDialer(ctx, address, options.Internet), knownKey(options.Data, address), err
}

// Done is closed once a closed client has let go of its connection. A program
// that waits for it before it ends spares the host a wait for a vanished client.
func (c *Client) Done() <-chan struct{} { return c.done }

// Report returns the state of the way to the game. It does not wait, and is
// cheap enough to call for every frame drawn.
func (c *Client) Report() Report {
	s := c.Status()
	r := Report{Outside: s.Outside, Path: s.Path, UDP: s.UDP, RTT: s.RTT, Loss: s.Loss, PasswordUnused: s.PasswordUnused}
	switch {
	case s.State == session.Connecting:
		r.Stage, r.Err = Connecting, s.Err
	case s.State == session.Lost:
		r.Stage, r.Err = Repairing, s.Err
	case s.State == session.Failed:
		r.Stage, r.Err = Failed, s.Err
	case s.State == session.Closed:
		r.Stage, r.Err = Failed, ErrLeft
	case s.Stalled:
		r.Stage, r.Err = Repairing, ErrHostSilent
	default:
		r.Stage = Connected
	}
	c.dialer.describe(&r)
	return r
}
