package server

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
)

var errReplaced = errors.New("it has connected again")

// run names one session of one installation, across its connections.
type run struct {
	key identity.Fingerprint
	id  [16]byte
}

func (c *Client) run() run { return run{c.guest.Key, c.guest.Run} }

// ServeLink serves the client at the other end of a link until it has gone. On
// a [link.Memory] link that is the host, who needs no password and is an admin.
func (s *Server) ServeLink(l link.Link) {
	if pending := s.accept(l, l); pending != nil {
		pending.Serve(nil)
	}
}

// PendingClient is a connection that has not begun its handshake. Call either Serve or Release.
type PendingClient struct {
	client *Client
	stream net.Conn
}

// Accept counts a new connection of a port against the limits on handshakes, and gives it [HandshakeTime]. Past a limit it
// closes the connection and returns nil. It reads nothing, so the port's owner can still find out what the connection speaks.
func (s *Server) Accept(stream net.Conn) *PendingClient { return s.accept(stream, nil) }

func (s *Server) accept(stream net.Conn, l link.Link) *PendingClient {
	c := &Client{
		server: s, conn: conn.NewConn(stream, &s.meter), link: l, limits: newLimits(), appearance: appearance{mode: action.ModeGhost},
		remote: link.AddrPort(stream.RemoteAddr()).Addr(), local: link.AddrPort(stream.LocalAddr()).Addr(),
	}
	if !s.knock(c) {
		c.conn.Close(nil)
		return nil
	}
	_ = stream.SetDeadline(time.Now().Add(HandshakeTime)) // if this fails, so does reading
	return &PendingClient{c, stream}
}

// Release leaves the connection to another protocol, open and without a deadline.
func (p *PendingClient) Release() {
	p.client.server.hangUp(p.client)
	_ = p.stream.SetDeadline(time.Time{})
}

// Serve serves the client until it has gone. Unless admit is nil, it may refuse the client's address. It is asked only when
// the client wants to join, since anybody may ask for the number of players.
func (p *PendingClient) Serve(admit func(from netip.Addr) error) {
	c, s := p.client, p.client.server
	defer s.hangUp(c)
	if err := s.shakeHands(c, admit); err != nil {
		s.refuse(c, err)
	} else {
		_ = p.stream.SetReadDeadline(time.Time{})
		if c.link != nil {
			s.serving.Go(c.readLink)
		}
		err = c.readStream()
		s.mu.Lock()
		s.dismiss(c, err)
		s.mu.Unlock()
	}
	c.conn.Linger()
}

// knock counts a new connection, unless there are too many that have not finished their handshake.
func (s *Server) knock(c *Client) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.callers) >= MaxCallers || s.calling.Of(c.remote) >= s.settings.PerAddress+MaxCallersPerAddress {
		s.stats.Refusals++
		return false
	}
	s.callers[c.conn] = true
	s.calling.Add(c.remote, 1)
	s.serving.Add(1)
	return true
}

// hangUp undoes knock.
func (s *Server) hangUp(c *Client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetCaller(c)
	s.serving.Done()
}

func (s *Server) forgetCaller(c *Client) {
	if s.callers[c.conn] {
		delete(s.callers, c.conn)
		s.calling.Add(c.remote, -1)
	}
}

func (s *Server) shakeHands(c *Client, admit func(netip.Addr) error) error {
	door := conn.Door{TLS: s.tls, Count: s.count, Password: s.Settings().Password, Judge: c.judgeGuess}
	door.Screen = func() error {
		if admit == nil {
			return nil
		}
		return asRefusal(admit(c.remote))
	}
	if c.isHost() {
		door.Password = ""
		c.SetRole(command.Admin)
	}
	guest, err := c.conn.Accept(door)
	if err != nil {
		return err
	}
	guest.Program = action.CleanLine(guest.Program, maxProgram)
	c.id, c.guest, c.joined = action.ID(s.lastID.Add(1)), guest, time.Now()
	wishes, err := c.screen(guest.Seats)
	if err != nil {
		return err
	}
	return s.enter(c, wishes)
}

// maxProgram is how many characters are kept of what a client says it is.
const maxProgram = 64

func (c *Client) judgeGuess(right bool) error {
	switch {
	case !c.server.guesses.Allow(c.remote, right):
		return conn.Refusal(action.TextThrottled)
	case !right:
		c.server.log.Warn("wrong password", "address", c.remote)
		return conn.Refusal(action.TextPassword)
	}
	return nil
}

func asRefusal(err error) error {
	if err == nil || isRefusal(err) {
		return err
	}
	return conn.Refusal(err.Error())
}

// enter gives a client its place, if there is one.
func (s *Server) enter(c *Client, wishes []action.Seat) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.byRun[c.run()]; old != nil {
		s.dismiss(old, errReplaced)
	}
	switch {
	case s.closed:
		return conn.Refusal(action.TextShutdown)
	case len(s.clients) >= s.settings.MaxClients && !c.isHost():
		return conn.Refusal(action.TextFull)
	case s.present.Of(c.remote) >= s.settings.PerAddress:
		return conn.Refusal(action.TextCrowded)
	}
	s.forgetCaller(c)
	s.stats.Connections++
	s.clients, s.byID[c.id] = append(s.clients, c), c
	s.present.Add(c.remote, 1)
	if c.conn.Secure() {
		s.byRun[c.run()] = c
	} else if s.byKey[c.bindKey()] == nil {
		s.byKey[c.bindKey()] = c
	}
	c.pulse.heard = c.joined

	c.conn.Welcome(c.id, s.settings.Name)
	if c.conn.Can(action.KindCommands) {
		c.send(&action.Commands{Commands: s.commands.Describe()})
	}
	c.queryPath(c.joined)
	s.news.newcomers = append(s.news.newcomers, c)
	s.seat(c, wishes)
	s.schedule()
	s.upkeep.alarm.set(upkeepTime)
	return nil
}

func (s *Server) refuse(c *Client, reason error) {
	s.mu.Lock()
	s.stats.Refusals++
	s.mu.Unlock()
	s.log.Debug("refused", "address", c.remote, "reason", reason)
	c.finish(reason)
}

// finish closes the connection, and says why if that is any use to the client.
func (c *Client) finish(reason error) {
	if isRefusal(reason) || errors.Is(reason, action.ErrFraming) || errors.Is(reason, action.ErrContent) {
		c.send(&action.ServerError{Text: action.SplitText(action.CleanText(reason.Error()))[0], Seat: conn.RefusedSeat(reason)})
	}
	c.conn.Finish(reason)
}

func isRefusal(err error) bool { return errors.As(err, new(conn.Refusal)) }

// dismiss takes a client out of everything, and closes its connection.
func (s *Server) dismiss(c *Client, reason error) {
	if s.byID[c.id] != c {
		return
	}
	c.gone, c.listening = true, false
	c.finish(reason)
	if c.mode == action.ModeRace {
		s.referee.leave(c.id, !isRefusal(reason))
	}
	s.leaveRoom(c)
	s.unseat(c)
	s.unbind(c)
	at := slices.Index(s.clients, c)
	s.clients = slices.Delete(s.clients, at, at+1)
	s.present.Add(c.remote, -1)
	delete(s.byID, c.id)
	delete(s.byRun, c.run())
	if s.byKey[c.bindKey()] == c {
		delete(s.byKey, c.bindKey())
	}
	if c.named() {
		s.log.Info("left", "id", c.id, "name", c.name, "reason", reason)
	}
	if c.told.name != "" && !s.closed {
		s.news.left = append(s.news.left, action.ClientChange{Client: c.id, Left: true})
		s.schedule()
	}
}
