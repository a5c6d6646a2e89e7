// Package session is a client's connection to a server, Berm's or X-Moto's. It
// joins, keeps the datagram path alive and comes back after a loss by itself.
//
// It is made for a game loop: no method waits, and the caller collects what has
// arrived with [Session.Drain] once a frame.
package session

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

// The pause before another try at a lost connection doubles between these.
const (
	firstPause = 250 * time.Millisecond
	lastPause  = 4 * time.Second
)

// Options are what a session brings to a server. Only Name or Seats is needed.
type Options struct {
	// Seats are as for [Session.SetSeats]. Without any, one guest has the Name.
	Seats []action.Seat
	Name  string
	// Key is the installation's. Without one the session speaks only the classic dialect.
	Key      *identity.Key
	Password string
	// Known keeps the server's key between sessions. Without it the key is kept only for this one.
	Known KeyMemory
	// LevelFile returns a level's file for a player who lacks it. It is asked
	// only for the version being ridden, on a goroutine of the session.
	LevelFile func(level.Ref) ([]byte, error)
}

// FirstName returns the name of the first seat.
func (o *Options) FirstName() string {
	if len(o.Seats) > 0 {
		return o.Seats[0].Name
	}
	return o.Name
}

// Session lasts from joining a server to leaving it, over as many connections as it takes. Its
// methods may be called from any goroutine.
type Session struct {
	dial   link.Dialer
	run    [16]byte
	ctx    context.Context
	cancel context.CancelFunc
	retry  chan struct{}
	done   chan struct{}
	proofs proofs // only for keepConnected's goroutine

	mu       sync.Mutex
	options  Options // of which Password changes
	trust    trust
	current  *connection // nil between connections
	state    State
	err      error
	inbox    inbox
	roster   roster
	commands []action.Command
	level    level.Ref
	seats    ownSeats
	refused  uint8 // as in Status
	racing   bool
	download *Download

	uploads, queries queue
}

// Start begins to join a server, and returns at once.
func Start(dial link.Dialer, options Options) *Session {
	if len(options.Seats) == 0 {
		options.Seats = []action.Seat{{Name: options.Name}}
	}
	wishes := action.CleanSeats(options.Seats)
	s := &Session{
		dial: dial, options: options, seats: ownSeats{wishes: wishes, granted: wishes},
		retry: make(chan struct{}, 1), done: make(chan struct{}),
	}
	rand.Read(s.run[:])
	s.ctx, s.cancel = context.WithCancel(context.Background())
	go s.keepConnected()
	return s
}

// keepConnected makes one connection after another until the session is closed. Before the player has been in,
// only silence is worth another try: any answer is more likely to show a mistake in the address.
func (s *Session) keepConnected() {
	defer close(s.done)
	defer s.setState(Closed, nil)
	var pause time.Duration
	for joined := false; ; {
		began := time.Now()
		c, err := s.connect()
		if err == nil {
			joined, err = true, c.serve()
			if time.Since(c.began) > lastPause {
				pause = 0
			}
		}
		if s.ctx.Err() != nil {
			return
		}
		err = classify(err)
		refusal, _ := errors.AsType[conn.Refusal](err)
		s.mu.Lock()
		s.refused = refusal.Seat
		s.mu.Unlock()
		var again <-chan time.Time
		switch mayRetry := s.proofs.unanswered < maxUnanswered; {
		case mayRetry && joined && temporary(err):
			s.setState(Lost, err)
			again, pause = time.After(pause), min(max(2*pause, firstPause), lastPause)
		case mayRetry && !joined && timedOut(err, time.Since(began)):
			s.setState(Connecting, err)
			again = time.After(lastPause - time.Since(began)) // mostly none: the try itself was the pause
		default:
			s.setState(Failed, err)
			joined, s.proofs.unanswered = false, 0
		}
		select {
		case <-again:
		case <-s.retry:
		case <-s.ctx.Done():
			return
		}
	}
}

// setState enters a state in which there is no connection.
func (s *Session) setState(state State, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != nil {
		s.inbox.add(Event{At: time.Now(), Kind: Disconnected})
	}
	s.state, s.err, s.current, s.roster, s.commands = state, err, nil, roster{}, nil
}

// Reconnect drops the connection and makes a new one. After a failure it tries again.
func (s *Session) Reconnect() {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.current != nil:
		s.current.conn.Finish(ErrReconnecting)
	case s.state == Failed:
		s.state, s.err = Connecting, nil
		s.retry <- struct{}{} // it has room: keepConnected takes one for each failure
	}
}

// SetPassword sets the join password for the next connection.
func (s *Session) SetPassword(password string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.options.Password = password
}

// Close leaves the server. What has been sent still gets a moment to go out.
func (s *Session) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.racing { // or the server would keep our bikes waiting
		s.send(&action.ClientMode{Mode: action.ModeGhost})
	}
	s.send(&action.Goodbye{})
	s.cancel()
}

// Done is closed once a closed session has let go of its connection.
func (s *Session) Done() <-chan struct{} { return s.done }
