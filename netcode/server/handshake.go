package server

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"time"

	"berm/game/plain"
	"berm/netcode/identity"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
)

var errReplaced = errors.New("it has connected again")

// sessionKey names one session of one installation, across its connections.
type sessionKey struct {
	key identity.Fingerprint
	id  [16]byte
}

func (c *Client) sessionKey() sessionKey { return sessionKey{c.hello.Key, c.hello.Run} }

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
	if !s.beginHandshake(c) {
		c.conn.Close(nil)
		return nil
	}
	allowed := HandshakeTime
	if l != nil {
		allowed = l.Path().HandshakeTime(allowed)
	}
	_ = stream.SetDeadline(time.Now().Add(allowed)) // if this fails, so does reading
	return &PendingClient{c, stream}
}

// Release leaves the connection to another protocol, open and without a deadline.
func (p *PendingClient) Release() {
	p.client.server.endConnection(p.client)
	_ = p.stream.SetDeadline(time.Time{})
}

// Serve serves the client until it has gone. Unless admit is nil, it may refuse the client's address. It is asked only when
// the client wants to join, since anybody may ask for the number of players.
func (p *PendingClient) Serve(admit func(from netip.Addr) error) {
	c, s := p.client, p.client.server
	defer s.endConnection(c)
	if err := s.handshake(c, admit); err != nil {
		s.refuse(c, err)
	} else {
		_ = p.stream.SetReadDeadline(time.Time{})
		if c.link != nil {
			s.serving.Go(c.readLink)
		}
		err = c.readStream()
		s.mu.Lock()
		s.disconnect(c, err)
		s.mu.Unlock()
	}
	c.conn.Linger()
}

// beginHandshake counts a new connection, unless there are too many that have not finished their handshake.
func (s *Server) beginHandshake(c *Client) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || len(s.handshakes) >= MaxHandshakes || s.handshakesFrom.Of(c.remote) >= s.settings.PerAddress+MaxHandshakesPerAddress {
		s.stats.Refusals++
		return false
	}
	s.handshakes[c.conn] = true
	s.handshakesFrom.Add(c.remote, 1)
	s.serving.Add(1)
	return true
}

// endConnection undoes beginHandshake, once the server is done with the connection.
func (s *Server) endConnection(c *Client) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.endHandshake(c)
	s.serving.Done()
}

func (s *Server) endHandshake(c *Client) {
	if s.handshakes[c.conn] {
		delete(s.handshakes, c.conn)
		s.handshakesFrom.Add(c.remote, -1)
	}
}

func (s *Server) handshake(c *Client, admit func(netip.Addr) error) error {
	options := conn.AcceptOptions{TLS: s.tls, Count: s.count, Password: s.Settings().Password, Judge: c.checkGuess}
	options.Screen = func() error {
		if admit == nil {
			return nil
		}
		return asRefusal(admit(c.remote))
	}
	if c.isHost() {
		options.Password = ""
		c.SetRole(command.Admin)
	}
	hello, err := c.conn.Accept(options)
	if err != nil {
		return err
	}
	hello.Program = plain.Label(hello.Program, maxProgram)
	c.id, c.hello, c.joined = action.ID(s.lastID.Add(1)), hello, time.Now()
	wishes, err := c.checkWishes(hello.Seats)
	if err != nil {
		return err
	}
	return s.addClient(c, wishes)
}

// maxProgram is how many characters are kept of what a client says it is.
const maxProgram = 64

func (c *Client) checkGuess(right bool) error {
	switch {
	case !c.server.guesses.Allow(c.remote, right):
		return conn.Refuse(action.ReasonThrottled)
	case !right:
		c.server.log.Warn("wrong password", "address", c.remote)
		return conn.Refuse(action.ReasonWrongPassword)
	}
	return nil
}

func asRefusal(err error) error {
	if err == nil {
		return nil
	}
	return conn.AsRefusal(err)
}

// addClient welcomes a client that has finished its handshake, unless the server is full.
func (s *Server) addClient(c *Client, wishes []action.Seat) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.bySession[c.sessionKey()]; old != nil {
		s.disconnect(old, errReplaced)
	}
	switch {
	case s.closed:
		return conn.Refuse(action.ReasonShutdown)
	case len(s.clients) >= s.settings.MaxClients && !c.isHost():
		return conn.Refuse(action.ReasonFull)
	case s.clientsFrom.Of(c.remote) >= s.settings.PerAddress:
		return conn.Refuse(action.ReasonCrowded)
	}
	s.endHandshake(c)
	s.stats.Connections++
	c.host = c.isHost()
	s.hosted = s.hosted || c.host
	s.clients, s.byID[c.id] = append(s.clients, c), c
	s.clientsFrom.Add(c.remote, 1)
	if c.conn.Secure() {
		s.bySession[c.sessionKey()] = c
	} else if s.byKey[c.bindKey()] == nil {
		s.byKey[c.bindKey()] = c
	}
	c.liveness.heard = c.joined

	c.conn.Welcome(c.id, s.settings.Name)
	if c.conn.Can(action.KindCommands) {
		c.send(&action.Commands{Commands: s.commands.Describe()})
	}
	c.queryPath(c.joined)
	s.updates.newcomers = append(s.updates.newcomers, c)
	s.seat(c, wishes)
	s.schedule()
	s.upkeep.timer.set(upkeepTime)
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
		c.send(conn.AsRefusal(reason).Action())
	}
	c.conn.Finish(reason)
}

func isRefusal(err error) bool { return errors.As(err, new(conn.Refusal)) }

// disconnect takes a client out of everything, and closes its connection.
func (s *Server) disconnect(c *Client, reason error) {
	if s.byID[c.id] != c {
		return
	}
	if s.Hooks.Left != nil {
		s.Hooks.Left(c.info())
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
	s.clientsFrom.Add(c.remote, -1)
	delete(s.byID, c.id)
	delete(s.bySession, c.sessionKey())
	if s.byKey[c.bindKey()] == c {
		delete(s.byKey, c.bindKey())
	}
	if c.named() {
		s.log.Info("left", "id", c.id, "name", c.name, "reason", reason)
	}
	if c.told.name != "" && !s.closed {
		s.updates.left = append(s.updates.left, action.ClientChange{Client: c.id, Left: true})
		s.schedule()
	}
}
