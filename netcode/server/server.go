// Package server is Berm's game server. It keeps the roster, passes on chat and frames, runs the races, and answers the
// commands that package console registers.
//
// It has no socket. It is handed links, and package gateway hands it the streams and datagrams that come to a port. Each
// client has a goroutine that reads its stream. One lock guards all shared state, and nothing waits for a client under it.
package server

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"berm/config"
	"berm/game/level"
	"berm/netcode/identity"
	"berm/netcode/internal/alarm"
	"berm/netcode/internal/throttle"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
	"berm/netcode/race"
	"berm/netcode/race/referee"
)

// Options are what a server is made from.
type Options struct {
	Settings config.Server
	Key      *identity.Key
	Levels   race.Levels  // to race on; nil for no races
	Log      *slog.Logger // nil for none
}

// Hooks plug other packages into a server. Set them before it serves. Any may be nil.
type Hooks struct {
	// Admit judges a client by its first wishes, before anybody hears of it, and
	// by all later ones. The text of an error is the client's last message.
	Admit func(c *Client, wishes []action.Seat) error
	// Muted reports whether a seat's chat is to be dropped.
	Muted func(client Info, seat int) bool
	// Chat is told of each public line.
	Chat func(from action.ID, name, text string)
	// Left is told of each client that has gone. It must not call the server, which is locked.
	Left func(was Info)
	// PackagedVersion returns the version of X-Moto's own copy of a level, or zero if that is unknown. It may take its time.
	PackagedVersion func(id string) level.Version
	// Boards takes a client's actions for the boards, and its requests for the server's own levels. Only that client waits for it.
	Boards func(c *Client, a action.Action)
	// Finish is told of each finish in a race, and must not keep the referee waiting.
	Finish func(referee.Finish)
}

// Server is a game server. Its methods may be called from any goroutine.
type Server struct {
	Hooks Hooks

	log      *slog.Logger
	tls      *tls.Config
	commands *command.Table
	guesses  throttle.Guesses
	meter    conn.Meter
	strays   *rate.Limiter
	lastID   atomic.Int32
	serving  sync.WaitGroup
	referee  *refereeLoop // nil without races

	mu             sync.Mutex
	settings       config.Server
	closed         bool
	hosted         bool // a player's game runs it
	stats          Stats
	unpacker       conn.Unpacker       // for the datagrams of the port
	handshakes     map[*conn.Conn]bool // still shaking hands
	handshakesFrom throttle.Census
	clients        []*Client // in order of arrival
	clientsFrom    throttle.Census
	byID           map[action.ID]*Client
	bySession      map[sessionKey]*Client
	byKey          map[bindKey]*Client        // those whose datagrams are not sealed
	byAddr         map[netip.AddrPort]*Client // the clients of the port that have bound
	rooms          map[string]*room           // by the id of their level
	riding         int                        // clients in rooms
	raceAnnounced  time.Time                  // when the free riders were last told of a race
	grants         grants
	relay          relay
	holding        holding
	updates        rosterUpdates
	upkeep         upkeep
}

// New returns a server with no clients.
func New(options Options) (*Server, error) {
	if err := options.Settings.Validate(); err != nil {
		return nil, err
	}
	secure, err := conn.ServerTLS(options.Key)
	if err != nil {
		return nil, err
	}
	s := &Server{
		log: options.Log, tls: secure, commands: command.NewTable(), settings: options.Settings,
		strays:     rate.NewLimiter(strayRate, strayRate),
		handshakes: map[*conn.Conn]bool{}, handshakesFrom: throttle.Census{}, clientsFrom: throttle.Census{}, rooms: map[string]*room{},
		byID: map[action.ID]*Client{}, bySession: map[sessionKey]*Client{},
		byKey: map[bindKey]*Client{}, byAddr: map[netip.AddrPort]*Client{},
	}
	if s.log == nil {
		s.log = slog.New(slog.DiscardHandler)
	}
	s.stats.Started = time.Now()
	s.grants = newGrants()
	s.relay.alarm = alarm.New(s.sendNextBatch)
	s.initHolding()
	s.updates.timer.init(&s.mu, s.publish)
	s.upkeep.timer.init(&s.mu, s.runUpkeep)
	if options.Levels != nil {
		s.referee = startReferee(referee.New(refereeSettings(s.settings.Race), options.Levels, outlet{s}, s.log), outlet{s})
	}
	return s, nil
}

// Dialer returns a dialer of in-memory links, whose client is the host and an admin.
func (s *Server) Dialer() link.Dialer {
	return func(context.Context) (link.Link, error) {
		near, far := link.Pair(link.Conditions{})
		go s.ServeLink(far)
		return near, nil
	}
}

// Close says goodbye to every client, and waits at most a moment for them to go.
func (s *Server) Close() {
	s.mu.Lock()
	s.closed = true
	why := conn.Refuse(action.ReasonShutdown) // after which clients wait for a restart
	if s.hosted {
		why = conn.Refuse(action.ReasonHostLeft)
	}
	for c := range s.handshakes {
		c.Close(why)
	}
	for _, c := range slices.Backward(slices.Clone(s.clients)) {
		s.disconnect(c, why)
	}
	s.upkeep.timer.stop()
	s.relay.alarm.Close()
	s.mu.Unlock()
	s.serving.Wait()
	if s.referee != nil {
		s.referee.close()
	}
}

// Commands returns the command table, to be filled before the server serves.
func (s *Server) Commands() *command.Table { return s.commands }

// Clients returns the clients that have a name, in order of arrival.
func (s *Server) Clients() []*Client {
	s.mu.Lock()
	defer s.mu.Unlock()
	return only(s.clients, (*Client).named)
}

// Client returns the client with an id, or nil.
func (s *Server) Client(id action.ID) *Client {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byID[id]
}

// Settings returns the settings in force.
func (s *Server) Settings() config.Server {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.settings
}

// Reconfigure changes the name, the password and the limits for those who join from now on.
// The time limits of races change from the next round on, and their other settings from the next cup.
func (s *Server) Reconfigure(settings config.Server) error {
	if err := settings.Validate(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.settings = settings
	if s.referee != nil {
		s.referee.reconfigure(settings.Race)
	}
	return nil
}
