package remote

import (
	"fmt"
	"log/slog"
	"time"

	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/seats"
	"berm/config"
	"berm/game/level"
	"berm/netcode/host"
	"berm/netcode/identity"
	"berm/netcode/join"
	"berm/netcode/nat/invite"
	"berm/netcode/session"
	"berm/ui/locale"
)

// Connector joins and hosts games as this machine: with its key, its seats and its levels.
type Connector struct {
	*locale.Translator
	Network  Network
	Prefs    *prefs.Store
	Seats    *seats.Seating
	Levels   *levels.Manager
	Dirs     config.Dirs
	Password string    // from the environment: the one to give when joining, and to ask for when hosting
	Epoch    time.Time // as for [New]
	Log      *slog.Logger
	// Complain is told of a problem that does not stop the game.
	Complain func(error)

	key *identity.Key // nil until it is needed
}

// Join begins to join the game at an address or of an invite. The error says if that text is mistyped.
func (c *Connector) Join(target string) (*Game, error) {
	s, way, err := c.Network.Join(target, join.Options{Session: c.sessionOptions(), Internet: c.Prefs.Internet, Data: c.Dirs.Data})
	if err != nil {
		return nil, err
	}
	g := c.newGame(s)
	g.Name, g.Way, g.Invited = target, way, invite.IsCode(target)
	if g.Invited {
		g.Name = c.T("your friend's game")
	}
	return g, nil
}

// Host starts a game that the local network can find and join, and joins it.
func (c *Connector) Host() (*Game, error) { return c.host(false) }

// HostPrivate starts a game without a port, for a race between the seats of this machine, and joins it.
func (c *Connector) HostPrivate() (*Game, error) { return c.host(true) }

func (c *Connector) host(private bool) (*Game, error) {
	settings := config.Server{}.Defaults()
	settings.Name, settings.Internet = c.Seats.GameName(), c.Prefs.Internet
	settings.Listen = config.Address(fmt.Sprint(c.Prefs.Network.Port))
	settings.Reach, settings.Password = config.Reach{Announce: true}, c.Password
	running, gate, err := c.Network.Host(host.Options{
		Settings: settings, Key: c.identity(), AnyPort: true, Private: private, Levels: c.Levels, Dirs: c.Dirs, Log: c.Log,
		PackagedVersion: c.Levels.Collection().Library.PackagedVersion, Boards: !private,
	})
	if err != nil {
		return nil, err
	}
	g := c.newGame(session.Start(running.Server.Dialer(), c.sessionOptions()))
	g.Name, g.Private = settings.Name, private
	g.Hosted = &Hosted{Gateway: gate, game: running, reach: settings.Reach}
	return g, nil
}

func (c *Connector) newGame(s *session.Session) *Game {
	g := New(c.Translator, s, c.Levels, c.Seats.Palette, c.Epoch, c.Log)
	g.SetOccupied(c.Seats.Occupied())
	return g
}

// sessionOptions returns what this machine brings to any server.
func (c *Connector) sessionOptions() session.Options {
	levelFile := func(ref level.Ref) ([]byte, error) {
		_, data, err := c.Levels.Load(ref)
		return data, err
	}
	occupied := c.Seats.Occupied()
	return session.Options{Seats: occupied.Seats[:occupied.Count], Key: c.identity(), Password: c.Password, LevelFile: levelFile}
}

// identity returns the installation's key. If that cannot be read or stored, one for this run stands in.
func (c *Connector) identity() *identity.Key {
	if c.key != nil {
		return c.key
	}
	key, err := identity.Load(c.Dirs.Data)
	if err != nil {
		key = identity.New()
		c.Complain(locale.Errorf("others will take you for a stranger, since your key is not to be had: %s", err))
	}
	c.key = key
	return key
}
