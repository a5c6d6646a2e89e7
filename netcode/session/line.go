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
	session *Session
	link    link.Link
	conn    *conn.Conn
	began   time.Time
	welcome action.Welcome
	asked   chan request // for our level's file

	// Guarded by the session's lock.
	heard, heardOnStream time.Time
	path                 datagramPath
	pings                pings
	pacer                pacer
	name                 string // of the machine, in the classic dialect
	raceLevel            level.Ref
	passwordUnused       bool // as in Status
}

// connect dials and shakes hands.
func (s *Session) connect() (*connection, error) {
	to, err := s.dial(s.ctx)
	if err != nil {
		return nil, err
	}
	l := &connection{session: s, link: to, conn: conn.NewConn(to, new(conn.Meter)), asked: make(chan request, maxRequests)}
	l.path.key = rand.Text()
	s.mu.Lock()
	applicant := conn.JoinOptions{
		Name: s.seats.granted[0].Name, Seats: s.seats.wishes, BindKey: l.path.key,
		Key: s.options.Key, Run: s.run, Password: s.options.Password, Trust: s.judge,
	}
	s.mu.Unlock()

	handshake, cancel := context.WithTimeoutCause(s.ctx, HandshakeTime, ErrNoAnswer)
	defer cancel()
	stop := context.AfterFunc(handshake, func() { l.conn.Close(context.Cause(handshake)) })
	first, err := l.conn.Join(applicant)
	if errors.Is(err, action.ErrFraming) || errors.Is(err, action.ErrContent) {
		err = ErrNotAServer
	}
	if !stop() {
		err = context.Cause(handshake)
	}
	if err != nil {
		l.conn.Close(err)
		return nil, err
	}
	s.adopt(l, applicant, first)
	return l, nil
}

// adopt makes a line the session's, and tells the server what the player has set so far.
func (s *Session) adopt(l *connection, sent conn.JoinOptions, first action.Packet) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	l.began, l.heard, l.heardOnStream = now, now, now
	s.line, s.state, s.err, s.refused, s.racing = l, Connected, nil, 0, false
	l.name = sent.Name
	// A host is not asked for the password of its own game.
	l.passwordUnused = sent.Password != "" && !l.conn.PasswordProved() && l.link.Path() != link.Memory
	if welcome, ok := first.Action.(*action.Welcome); ok {
		l.welcome = action.Welcome{Client: welcome.Client, Name: plain.Text(welcome.Name)}
	}
	s.inbox.add(Event{At: now, Kind: Joined, Packet: action.FromServer(&l.welcome)})
	l.handle(now, first)
	if !slices.Equal(sent.Seats, s.seats.wishes) {
		l.introduce(nil)
	}
	if s.level.ID != "" {
		s.send(&action.PlayingLevel{Level: s.level})
	}
	l.pingStream(now)
}

// serve runs the line until it ends, and returns why.
func (l *connection) serve() error {
	var others sync.WaitGroup
	defer others.Wait()
	others.Go(l.readDatagrams)
	others.Go(l.keepUp)
	others.Go(l.lendLevels)
	defer context.AfterFunc(l.session.ctx, func() { l.conn.Finish(context.Canceled) })()
	for {
		p, err := l.conn.Read()
		if refusal, ok := p.Action.(*action.ServerError); ok {
			err = conn.Refusal(*refusal)
		}
		if err == nil {
			l.receive(p, true)
		} else if !errors.Is(err, action.ErrContent) { // X-Moto's server relays what it has not checked
			l.conn.Close(err)
			return context.Cause(l.conn.Context())
		}
	}
}

func (l *connection) readDatagrams() {
	var unpacker conn.Unpacker
	for buf := make([]byte, 2*link.MaxDatagram); ; {
		n, err := l.link.ReceiveDatagram(buf)
		if err != nil {
			return
		}
		if datagram := buf[:n]; !conn.Ours(datagram) && stun.IsMessage(datagram) {
			l.session.mu.Lock()
			l.takeSTUN(datagram)
			l.session.mu.Unlock()
		} else if _, ok := unpacker.Open(l.conn, datagram); ok {
			for p, ok := unpacker.Next(); ok && p.Action.Kind().Lossy(); p, ok = unpacker.Next() {
				l.receive(p, false)
			}
		}
	}
}

func (l *connection) receive(p action.Packet, onStream bool) {
	s, now := l.session, time.Now()
	s.mu.Lock()
	defer s.mu.Unlock()
	l.heard = now
	if onStream {
		l.heardOnStream = now
	}
	l.handle(now, p)
}

// handle deals with what is the session's own business, and passes on the rest.
func (l *connection) handle(now time.Time, p action.Packet) {
	switch a := p.Action.(type) {
	case *action.Welcome:
	case *action.UDPBindQuery:
		l.bind(now)
	case *action.UDPBindValidation:
		l.bound(now)
	case *action.UDPBind:
		l.validate()
	case *action.Ping:
		l.takePing(now, a)
	case *action.Commands:
		l.session.commands = a.Commands
	case *action.LevelRequest:
		l.takeRequest(p.From.Client, a)
	case *action.LevelChunk:
		l.session.download.take(p.From.Client, a)
	case *action.Message:
		l.handle(now, action.Packet{From: p.From, Action: &action.Chat{Text: a.Text}})
	default:
		l.deliver(now, p)
	}
}

func (l *connection) deliver(now time.Time, p action.Packet) {
	s := l.session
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
		l.raceLevel = a.Level
	}
	s.roster.apply(p)
	l.settleSeats(p)
	switch waiting := s.inbox.len(); {
	case waiting >= maxLossyEvents && p.Action.Kind().Lossy():
	case waiting >= maxEvents:
		l.conn.Finish(ErrOverrun)
	default:
		s.inbox.add(Event{At: now, Packet: p, Name: name})
	}
}

func (l *connection) keepUp() {
	for ticks := time.Tick(upkeepTime); ; {
		select {
		case <-l.conn.Context().Done():
			return
		case <-ticks:
		}
		l.session.mu.Lock()
		now := time.Now()
		silence := now.Sub(l.heardOnStream)
		l.keepPinging(now)
		l.keepPath(now)
		l.session.mu.Unlock()
		// Other links mend themselves, and say when they have given up.
		if silence > SilenceTime && l.link.Path() == link.Direct {
			l.conn.Close(ErrNoAnswer)
		}
	}
}
