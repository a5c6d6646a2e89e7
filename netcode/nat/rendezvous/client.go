package rendezvous

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"time"

	"berm/netcode/internal/hedge"
	"berm/netcode/internal/pause"
	"berm/netcode/nat/invite"
)

// A host pings often, as that is how it learns that its router has dropped the
// connection; clients cannot find it again until it has made a new one.
const (
	pingEvery    = time.Second
	hostPatience = 2500 * time.Millisecond
	longestPause = 10 * time.Second
)

// Call is one side of an introduction. It has no end of its own: it lasts as
// long as the context that it was made under.
type Call struct {
	Attempt invite.Attempt
	Mode    Mode
	Client  netip.AddrPort // the client's TCP address as the server sees it
	Grant   Grant          // only in the mode Relay

	wire       *wire
	id         uint64
	candidates chan invite.Candidate
	offers     chan invite.Offer
	err        error // set before candidates is closed
}

func newCall(w *wire, m message) *Call {
	return &Call{
		Attempt: invite.Attempt(m.Attempt), Mode: m.Mode, Client: m.Client, Grant: m.Grant,
		wire: w, id: m.Call, candidates: make(chan invite.Candidate, MaxCandidates), offers: make(chan invite.Offer, 1),
	}
}

// Send gives the other side an address to try.
func (c *Call) Send(candidate invite.Candidate) {
	c.wire.send(message{Op: opCandidate, Call: c.id, Candidate: candidate})
}

// SendOffer tells the other side how to get through where ordinary punching has failed. A side has one offer.
func (c *Call) SendOffer(offer invite.Offer) {
	c.wire.send(message{Op: opOffer, Call: c.id, Offer: offer.Bytes()})
}

// Offers delivers the other side's offer, if it makes one.
func (c *Call) Offers() <-chan invite.Offer { return c.offers }

// Decline tells the client that the host will not try.
func (c *Call) Decline() { c.wire.send(message{Op: opEnd, Call: c.id, Reason: declined}) }

// Receive passes the other side's addresses to take, and returns why they ended.
func (c *Call) Receive(take func(invite.Candidate)) error {
	for candidate := range c.candidates {
		take(candidate)
	}
	return c.err
}

// deliver takes what the other side has sent. It drops what is past the limits.
func (c *Call) deliver(m message) {
	switch {
	case m.Op == opCandidate && len(c.candidates) < cap(c.candidates):
		c.candidates <- m.Candidate
	case m.Op == opOffer && len(m.Offer) == invite.OfferSize && len(c.offers) < cap(c.offers):
		c.offers <- invite.OfferFrom([invite.OfferSize]byte(m.Offer))
	}
}

func (c *Call) end(err error) {
	c.err = err
	close(c.candidates)
}

// Dial calls the host of an invite, through the server that the invite names.
func Dial(ctx context.Context, inv invite.Invite, attempt invite.Attempt, mode Mode) (*Call, error) {
	ctx, hangUp := context.WithCancel(ctx)
	tag := inv.Secret.Tag()
	w, answer, err := greet(ctx, inv.Rendezvous, nil, message{Op: opCall, Key: inv.Key[:], Tag: tag[:], Attempt: attempt[:], Mode: mode})
	if err != nil {
		hangUp()
		return nil, err
	}
	answer.Attempt, answer.Mode = attempt[:], mode
	call := newCall(w, answer)
	go func() {
		defer hangUp()
		for {
			m, err := w.receive(CallLife)
			if err != nil || m.Op == opEnd {
				call.end(m.Reason.err())
				return
			}
			call.deliver(m)
		}
	}()
	return call, nil
}

// Registration keeps a game known to a server.
type Registration struct {
	Server      string          // HOST:PORT
	Certificate tls.Certificate // the host's identity, which nobody else can register under
	Tag         invite.Tag
	OnCall      func(*Call) // must not block
	OnState     func(error) // nil once the game is registered, or else why it is not
}

// Keep registers the game, and again whenever the connection breaks, until ctx ends.
func (r Registration) Keep(ctx context.Context) {
	var wait time.Duration
	for {
		began := time.Now()
		err := r.serve(ctx)
		if ctx.Err() != nil {
			return
		}
		r.OnState(err)
		wait = min(2*wait+100*time.Millisecond, longestPause)
		if time.Since(began) > pingEvery {
			wait = 0
		}
		if !pause.For(ctx, wait) {
			return
		}
	}
}

func (r Registration) serve(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	w, _, err := greet(ctx, r.Server, []tls.Certificate{r.Certificate}, message{Op: opHost, Tag: r.Tag[:]})
	if err == nil {
		r.OnState(nil)
		go ping(ctx, w)
		err = r.takeCalls(w)
	}
	// A silent connection may only be lossy. If it were closed before the next has replaced it,
	// clients would hear meanwhile that the game has ended.
	var grace time.Duration
	if errors.Is(err, os.ErrDeadlineExceeded) {
		grace = greetingTime
	}
	time.AfterFunc(grace, hangUp)
	return err
}

// takeCalls returns when the connection breaks, and ends the calls that are open then.
func (r Registration) takeCalls(w *wire) error {
	calls := map[uint64]*Call{}
	defer func() {
		for _, call := range calls {
			call.end(ErrDropped)
		}
	}()
	for {
		m, err := w.receive(hostPatience)
		if err != nil {
			return fmt.Errorf("%w (%w)", ErrUnreachable, err)
		}
		switch call := calls[m.Call]; {
		case m.Op == opCall && call == nil && len(calls) < MaxCalls && len(m.Attempt) == len(invite.Attempt{}):
			calls[m.Call] = newCall(w, m)
			r.OnCall(calls[m.Call])
		case m.Op == opEnd && call != nil:
			call.end(m.Reason.err())
			delete(calls, m.Call)
		case call != nil:
			call.deliver(m)
		}
	}
}

func ping(ctx context.Context, w *wire) {
	for ticks := time.Tick(pingEvery); ; {
		select {
		case <-ticks:
			w.send(message{Op: opPing})
		case <-ctx.Done():
			return
		}
	}
}

// greet connects to a server, sends the first message and returns the answer.
// The wire lasts until ctx ends.
func greet(ctx context.Context, address string, certs []tls.Certificate, first message) (*wire, message, error) {
	dialer := tls.Dialer{Config: &tls.Config{
		Certificates: certs,
		NextProtos:   []string{protocol},
		MinVersion:   tls.VersionTLS13,
		// Nothing rests on who the server is: the invite pins the host's key, and its secret never comes here.
		InsecureSkipVerify: true,
		// The default adds a post-quantum key share, and with it packets to lose.
		CurvePreferences: []tls.CurveID{tls.X25519},
	}}
	dialing, cancel := context.WithTimeout(ctx, greetingTime)
	defer cancel()
	conn, err := hedge.Dial(dialing, func(ctx context.Context) (net.Conn, error) { return dialer.DialContext(ctx, "tcp", address) })
	if err != nil {
		return nil, message{}, fmt.Errorf("%w (%w)", ErrUnreachable, err)
	}
	w := newWire(conn, queueDepth)
	context.AfterFunc(ctx, w.close)
	w.send(first)
	answer, err := w.receive(greetingTime)
	switch {
	case err != nil:
		return nil, answer, fmt.Errorf("%w (%w)", ErrUnreachable, err)
	case answer.Op != opOK:
		return nil, answer, answer.Reason.err()
	}
	return w, answer, nil
}
