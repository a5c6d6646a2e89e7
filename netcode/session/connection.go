package session

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/pion/stun/v4"

	"berm/game/level"
	"berm/game/plain"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
)

const (
	// HandshakeTime is how long a server may take to let a client in.
	HandshakeTime = 10 * time.Second
	// SilenceTime is how long a direct link's stream may be silent before it counts as lost.
	SilenceTime = 8 * time.Second

	stallTime  = 3 * time.Second
	upkeepTime = 250 * time.Millisecond
)

// connection is one connection of a session.
type connection struct {
	session  *Session
	link     link.Link
	conn     *conn.Conn
	began    time.Time
	welcome  action.Welcome
	requests chan request // for our level's file

	// Guarded by the session's lock.
	heard, heardOnStream time.Time
	path                 datagramPath
	pings                pings
	pacer                pacer
	questions            questions
	name                 string // of the machine, in the classic dialect
	raceLevel            level.Ref
	passwordUnused       bool // as in Status
}

// connect dials and does the handshake.
func (s *Session) connect() (*connection, error) {
	to, err := s.dial(s.ctx)
	if err != nil {
		return nil, err
	}
	c := &connection{session: s, link: to, conn: conn.NewConn(to, new(conn.Meter)), requests: make(chan request, maxRequests)}
	c.path.key = rand.Text()
	s.mu.Lock()
	options := conn.JoinOptions{
		Name: s.seats.granted[0].Name, Seats: s.seats.wishes, BindKey: c.path.key,
		Key: s.options.Key, Run: s.run, Password: s.options.Password, Trust: s.checkKey,
	}
	s.mu.Unlock()
	options.OnProof = func() { s.proofs.send(options.Password) }

	handshake, cancel := context.WithTimeoutCause(s.ctx, to.Path().HandshakeTime(HandshakeTime), ErrNoAnswer)
	defer cancel()
	stop := context.AfterFunc(handshake, func() { c.conn.Close(context.Cause(handshake)) })
	first, err := c.conn.Join(options)
	if errors.Is(err, action.ErrFraming) || errors.Is(err, action.ErrContent) {
		err = ErrNotAServer
	}
	if !stop() {
		err = context.Cause(handshake)
	}
	if err != nil {
		c.conn.Close(err)
		return nil, err
	}
	if c.conn.PasswordProved() {
		s.proofs = proofs{known: options.Password}
	}
	s.activate(c, options, first)
	return c, nil
}

// activate makes a connection the session's, and tells the server what the player has set so far.
func (s *Session) activate(c *connection, sent conn.JoinOptions, first action.Packet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	c.began, c.heard, c.heardOnStream = now, now, now
	s.current, s.state, s.err, s.refused, s.racing = c, Connected, nil, 0, false
	c.name = sent.Name
	// A host is not asked for the password of its own game.
	c.passwordUnused = sent.Password != "" && !c.conn.PasswordProved() && c.link.Path() != link.Memory
	if welcome, ok := first.Action.(*action.Welcome); ok {
		c.welcome = action.Welcome{Client: welcome.Client, Name: plain.Text(welcome.Name)}
	}
	s.inbox.add(Event{At: now, Kind: Joined, Packet: action.FromServer(&c.welcome)})
	c.handle(now, first)
	if !slices.Equal(sent.Seats, s.seats.wishes) {
		c.sendSeats(nil)
	}
	if s.level.ID != "" {
		s.send(&action.PlayingLevel{Level: s.level})
	}
	c.pingStream(now)
}

// serve runs the connection until it ends, and returns why.
func (c *connection) serve() error {
	var others sync.WaitGroup
	defer others.Wait()
	others.Go(c.readDatagrams)
	others.Go(c.runUpkeep)
	others.Go(c.serveLevelFiles)
	defer context.AfterFunc(c.session.ctx, func() { c.conn.Finish(context.Canceled) })()
	for {
		p, err := c.conn.Read()
		if refusal, ok := p.Action.(*action.ServerError); ok {
			err = conn.Refusal(*refusal)
		}
		if err == nil {
			c.receive(p, true)
		} else if !errors.Is(err, action.ErrContent) { // X-Moto's server relays what it has not checked
			c.conn.Close(err)
			return context.Cause(c.conn.Context())
		}
	}
}

func (c *connection) readDatagrams() {
	var unpacker conn.Unpacker
	for buf := make([]byte, 2*link.MaxDatagram); ; {
		n, err := c.link.ReceiveDatagram(buf)
		if err != nil {
			return
		}
		if datagram := buf[:n]; !conn.Ours(datagram) && stun.IsMessage(datagram) {
			c.session.mu.Lock()
			c.takeSTUN(datagram)
			c.session.mu.Unlock()
		} else if _, ok := unpacker.Open(c.conn, datagram); ok {
			for p, ok := unpacker.Next(); ok && p.Action.Kind().Lossy(); p, ok = unpacker.Next() {
				c.receive(p, false)
			}
		}
	}
}

func (c *connection) receive(p action.Packet, onStream bool) {
	s, now := c.session, time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	c.heard = now
	if onStream {
		c.heardOnStream = now
	}
	c.handle(now, p)
}

// handle deals with what is the session's own business, and passes on the rest.
func (c *connection) handle(now time.Time, p action.Packet) {
	switch a := p.Action.(type) {
	case *action.Welcome:
	case *action.UDPBindQuery:
		c.bind(now)
	case *action.UDPBindValidation:
		c.bound(now)
	case *action.UDPBind:
		c.validate()
	case *action.Ping:
		c.takePing(now, a)
	case *action.Commands:
		c.session.commands = a.Commands
	case *action.LevelRequest:
		c.takeRequest(p.From.Client, a)
	case *action.LevelChunk:
		c.session.download.take(p.From.Client, a)
	case *action.Part:
		c.questions.takePart(a)
	case action.Numbered:
		cleanAnswer(a)
		if a.Tag().Number == 0 {
			c.deliver(now, p)
		} else {
			c.questions.takeAnswer(a)
		}
	case *action.Message:
		c.handle(now, action.Packet{From: p.From, Action: &action.Chat{Text: a.Text}})
	default:
		c.deliver(now, p)
	}
}

func (c *connection) deliver(now time.Time, p action.Packet) {
	s := c.session
	source := s.roster.players[p.From.Client]
	name := source.Name
	switch a := p.Action.(type) {
	case *action.Chat:
		a.Text, name = plain.Text(a.Text), source.SeatName(p.From.Seat)
	case *action.Notice:
		a.Clean()
	case *action.ConsoleAnswer:
		a.Text = plain.Text(a.Text)
	case *action.RaceState:
		c.raceLevel = a.Level
	}
	s.roster.apply(p)
	c.settleSeats(p)
	switch waiting := s.inbox.len(); {
	case waiting >= maxLossyEvents && p.Action.Kind().Lossy():
	case waiting >= maxEvents:
		c.conn.Finish(ErrOverrun)
	default:
		s.inbox.add(Event{At: now, Packet: p, Name: name})
	}
}

func (c *connection) runUpkeep() {
	for ticks := time.Tick(upkeepTime); ; {
		select {
		case <-c.conn.Context().Done():
			return
		case <-ticks:
		}
		c.session.mu.Lock()
		now := time.Now()
		silence := now.Sub(c.heardOnStream)
		c.keepPinging(now)
		c.keepPath(now)
		c.session.mu.Unlock()
		// Other links mend themselves, and say when they have given up.
		if silence > SilenceTime && c.link.Path() == link.Direct {
			c.conn.Close(ErrNoAnswer)
		}
	}
}
