// Package remote is the other players of a game, as this machine knows them:
// where their bikes are, and what they have said. It draws nothing.
package remote

import (
	"fmt"
	"log/slog"
	"time"

	"berm/client/explain"
	"berm/client/viewport/livery"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racer"
	"berm/netcode/session"
	"berm/ui/theme"
)

// Company follows a session. It belongs to one goroutine.
type Company struct {
	*session.Session
	Racer *racer.Racer
	// Said is the chat, and Answers the console.
	Said, Answers Log

	log     *slog.Logger
	rack    *livery.Palette
	epoch   time.Time // of the times that ghosts and logs go by
	joined  time.Time
	level   level.Ref
	remotes []*remote // in order of arrival, so that they are drawn in a steady order
	byRider map[action.Rider]*remote

	self      action.ID                   // zero if the server does not tell
	seated    map[action.ID][]action.Seat // the others, as the chat has last told of them
	wishes    []action.Seat               // as they were introduced
	explained []action.Seat               // the grants that the chat has explained
}

// New follows a session that has just been started. Times in its logs count from epoch.
func New(s *session.Session, levels race.Levels, rack *livery.Palette, epoch time.Time, log *slog.Logger) *Company {
	return &Company{
		Session: s, Racer: racer.New(s, levels), log: log, rack: rack, epoch: epoch,
		byRider: map[action.Rider]*remote{}, seated: map[action.ID][]action.Seat{},
	}
}

// Update takes in what has arrived, and reports whether somebody has spoken.
func (c *Company) Update() (spoken bool) {
	for _, e := range c.Drain() {
		switch e.Kind {
		case session.Joined:
			c.joined, c.self = e.At, e.Action.(*action.Welcome).Client
			clear(c.seated)
			c.Racer.Connected(c.self, c.Can(action.KindRaceEnter))
			c.log.Debug("connected", "dialect", c.Status().Dialect)
			if c.Status().PasswordUnused {
				c.Tell(explain.PasswordUnused(), theme.Warn)
				spoken = true
			}
		case session.Disconnected:
			c.forget(func(action.Rider) bool { return true }) // their names have gone with the roster
			if err := c.Status().Err; err != nil {
				c.Tell("Disconnected. "+explain.Error(err), theme.Bad)
			}
			c.log.Debug("disconnected")
		case session.Received:
			if !c.Racer.Receive(e.At, e.Packet) {
				spoken = c.receive(&e) || spoken
			}
		}
	}
	c.explainGrants()
	return spoken
}

func (c *Company) receive(e *session.Event) (spoken bool) {
	switch a := e.Action.(type) {
	case *action.Frame:
		c.takeFrame(e.At, e.From, &a.Frame)
	case *action.Chat:
		c.hear(e, a)
		return true
	case *action.Notice:
		c.Tell(explain.Notice(a), theme.Note)
		return true
	case *action.ConsoleAnswer:
		c.log.Debug("console", "answer", a.Text)
		c.Answers.add(line(a.Text, theme.Text))
	case *action.Outcome:
		if a.Finished && !c.Racer.Entered() {
			c.Tell(fmt.Sprintf("%s finished in %s", c.riderName(e.From), theme.Clock(world.Duration(int(a.Ticks)))), theme.Good)
		}
	case *action.PlayingLevel:
		if !a.Level.Matches(c.level) {
			c.forgetClient(e.From.Client)
		}
	case *action.ChangeName:
		if e.Name != "" && !c.Can(action.KindSeats) {
			c.noteSeats(e.At, e.From.Client, []action.Seat{{Name: a.Name}})
		}
	case *action.Seats:
		if e.From.Client != c.self && e.Name != "" {
			c.forgetClient(e.From.Client) // a seat may now be somebody else's
			c.noteSeats(e.At, e.From.Client, a.Seats)
		}
	case *action.ChangeClients:
		c.greet(e.At, a.Changes)
	}
	return false
}

// Introduce tells the server who sits here, and what names and liveries they wish for.
// [session.Session.Own] returns what they have got.
func (c *Company) Introduce(seats []action.Seat) {
	c.wishes = action.CleanSeats(seats)
	c.SetSeats(seats)
}

// Ride says which level this machine is on, or none by the zero value. In a race the server tells the others.
func (c *Company) Ride(ref level.Ref) {
	if ref != c.level {
		c.level = ref
		c.forget(func(action.Rider) bool { return true })
	}
	if !c.Racer.Entered() {
		c.SetLevel(ref)
	}
}

// Level returns the level that this machine is on, or the zero value.
func (c *Company) Level() level.Ref { return c.level }

// Busiest returns the level that most of the others ride, or the zero value.
// X-Moto's players, who name no version, count for every version of theirs.
func (c *Company) Busiest() (busiest level.Ref) {
	players, riders := c.Players(), map[level.Ref]int{}
	for _, p := range players {
		riders[p.Level] += max(len(p.Seats), 1)
	}
	most := 0
	for _, p := range players {
		n := riders[p.Level]
		if !p.Level.Version.IsZero() {
			n += riders[level.Ref{ID: p.Level.ID}]
		}
		if p.Level.ID != "" && n > most {
			busiest, most = p.Level, n
		}
	}
	return busiest
}
