package rendezvous

import (
	"context"
	"crypto/tls"
	"net"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// serverPatience is how long a host may be silent.
const serverPatience = 15 * time.Second

// Granter issues relay credentials for a client and its host, if it can.
type Granter func(client netip.Addr) (username, password string, ok bool)

// Server introduces clients to hosts.
type Server struct {
	tls      *tls.Config
	maxGames int
	grant    Granter

	mu       sync.Mutex
	games    map[gameID]*game
	lastCall uint64
}

// gameID includes the host's key, proven by TLS, so a client that holds the
// invite cannot take the game's place.
type gameID struct {
	key invite.Key
	tag invite.Tag
}

type game struct {
	host    *wire
	clients map[uint64]*wire // by call; guarded by Server.mu
}

// NewServer returns a server for up to maxGames games.
func NewServer(cert tls.Certificate, maxGames int, grant Granter) *Server {
	return &Server{
		maxGames: maxGames, grant: grant, games: map[gameID]*game{},
		tls: &tls.Config{
			Certificates: []tls.Certificate{cert}, ClientAuth: tls.RequestClientCert,
			NextProtos: []string{protocol}, MinVersion: tls.VersionTLS13, SessionTicketsDisabled: true,
		},
	}
}

// Starts reports whether a stream that begins with b may be for a Server.
func Starts(b byte) bool {
	const tlsHandshake = 0x16
	return b == tlsHandshake
}

// Serve serves one host or client until it leaves or conn is closed.
func (s *Server) Serve(conn net.Conn) {
	secure := tls.Server(conn, s.tls)
	ctx, cancel := context.WithTimeout(context.Background(), greetingTime)
	defer cancel()
	if secure.HandshakeContext(ctx) != nil {
		conn.Close()
		return
	}
	if certs := secure.ConnectionState().PeerCertificates; len(certs) > 0 {
		s.serveHost(newWire(secure, queueDepth), invite.KeyIn(certs[0]))
	} else {
		s.serveClient(newWire(secure, MaxCandidates+2))
	}
}

func (s *Server) serveHost(w *wire, key invite.Key) {
	defer w.close()
	first, err := w.receive(greetingTime)
	if err != nil || first.Op != opHost || len(first.Tag) != len(invite.Tag{}) {
		return
	}
	id, g := gameID{key, invite.Tag(first.Tag)}, &game{host: w, clients: map[uint64]*wire{}}
	if !s.register(id, g) {
		w.send(message{Op: opEnd, Reason: busy})
		return
	}
	defer s.unregister(id, g)
	for flood := rate.NewLimiter(MaxCalls, MaxCalls*MaxCandidates); flood.Allow(); {
		m, err := w.receive(serverPatience)
		if err != nil {
			return
		}
		s.mu.Lock()
		client := g.clients[m.Call]
		s.mu.Unlock()
		switch forward, ok := m.forwarded(0); {
		case m.Op == opPing:
			w.send(message{Op: opPing})
		case ok && client != nil:
			client.send(forward)
		case m.Op == opEnd && client != nil:
			client.send(message{Op: opEnd, Reason: declined})
			client.close()
		}
	}
}

// register lets a host that has reconnected replace its dead connection.
func (s *Server) register(id gameID, g *game) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if old := s.games[id]; old != nil {
		old.close()
	} else if len(s.games) >= s.maxGames {
		return false
	}
	s.games[id] = g
	g.host.send(message{Op: opOK})
	return true
}

func (s *Server) unregister(id gameID, g *game) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g.close()
	if s.games[id] == g {
		delete(s.games, id)
	}
}

func (g *game) close() {
	g.host.close()
	for _, client := range g.clients {
		client.close()
	}
}

func (s *Server) serveClient(w *wire) {
	defer w.close()
	defer time.AfterFunc(CallLife, w.close).Stop()
	first, err := w.receive(greetingTime)
	if err != nil || first.Op != opCall || len(first.Mode) > 32 ||
		len(first.Key) != len(invite.Key{}) || len(first.Tag) != len(invite.Tag{}) || len(first.Attempt) != len(invite.Attempt{}) {
		return
	}
	g, call, refusal := s.connect(w, first)
	if refusal != "" {
		w.send(message{Op: opEnd, Reason: refusal})
		return
	}
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(g.clients, call)
		g.host.send(message{Op: opEnd, Call: call})
	}()
	for range MaxCandidates + 1 {
		m, err := w.receive(CallLife)
		forward, ok := m.forwarded(call)
		if err != nil || !ok {
			return
		}
		g.host.send(forward)
	}
}

// connect opens a call and tells both sides.
func (s *Server) connect(w *wire, request message) (g *game, call uint64, refusal reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g = s.games[gameID{invite.Key(request.Key), invite.Tag(request.Tag)}]
	switch {
	case g == nil:
		return nil, 0, noGame
	case len(g.clients) >= MaxCalls:
		return nil, 0, busy
	}
	client := link.AddrPort(w.conn.RemoteAddr())
	var grant Grant
	if request.Mode == Relay {
		var ok bool
		grant.Username, grant.Password, ok = s.grant(client.Addr())
		if !ok {
			return nil, 0, noRelay
		}
	}
	s.lastCall++
	g.clients[s.lastCall] = w
	w.send(message{Op: opOK, Client: client, Grant: grant})
	g.host.send(message{Op: opCall, Call: s.lastCall, Attempt: request.Attempt, Mode: request.Mode, Client: client, Grant: grant})
	return g, s.lastCall, ""
}
