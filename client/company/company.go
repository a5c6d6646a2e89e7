// Package company is the other players of a game, as this machine knows them:
// where their bikes are, and what they have said. It draws nothing.
package company

import (
	"fmt"
	"log/slog"
	"time"

	"berm/client/livery"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/action"
	"berm/netcode/race/racer"
	"berm/netcode/race/venue"
	"berm/netcode/session"
	"berm/ui/theme"
)

// rosterTime is how long after joining arrivals are taken for those who were there already.
const rosterTime = time.Second

// Company follows a session. It belongs to one goroutine.
type Company struct {
	*session.Session
	Racer *racer.Racer
	// Said is the chat, and Answers the console.
	Said, Answers Log

	log     *slog.Logger
	rack    *livery.Rack
	epoch   time.Time // of the times that ghosts and logs go by
	joined  time.Time
	own     []action.Seat
	level   level.Ref
	remotes []*remote // in order of arrival, so that they are drawn in a steady order
	byRider map[action.Rider]*remote
}

// New follows a session that has just been started. Times in its logs count from epoch.
func New(s *session.Session, levels venue.Levels, rack *livery.Rack, epoch time.Time, log *slog.Logger) *Company {
	return &Company{Session: s, Racer: racer.New(s, levels), log: log, rack: rack, epoch: epoch, byRider: map[action.Rider]*remote{}}
}

// Update takes in what has arrived, and reports whether somebody has spoken.
func (c *Company) Update() (spoken bool) {
	for _, e := range c.Drain() {
		switch e.Kind {
		case session.Joined:
			c.joined = e.At
			c.forget(func(action.Rider) bool { return true })
			c.Racer.Connected(e.Action.(*action.Welcome).Client, c.Can(action.KindRaceEnter))
			c.log.Debug("connected", "dialect", c.Status().Dialect)
		case session.Disconnected:
			if err := c.Status().Err; err != nil {
				c.Tell("Disconnected: "+err.Error(), theme.Bad)
			}
			c.log.Debug("disconnected")
		case session.Received:
			if !c.Racer.Receive(e.At, e.Packet) {
				spoken = c.receive(&e) || spoken
			}
		}
	}
	return spoken
}

func (c *Company) receive(e *session.Event) (spoken bool) {
	switch a := e.Action.(type) {
	case *action.Frame:
		c.takeFrame(e.At, e.From, &a.Frame)
	case *action.Chat:
		c.hear(e, a)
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
		if e.Name != "" && e.Name != a.Name {
			c.Tell(e.Name+" is now called "+a.Name, theme.Muted)
		}
	case *action.ChangeClients:
		c.greet(e.At, a.Changes)
	}
	return false
}

func (c *Company) greet(at time.Time, changes []action.ClientChange) {
	for _, change := range changes {
		switch {
		case change.Left:
			c.forgetClient(change.Client)
			c.Tell(change.Name+" has left", theme.Muted)
		case at.Sub(c.joined) > rosterTime:
			c.Tell(change.Name+" has joined", theme.Muted)
		}
		c.log.Debug("roster", "name", change.Name, "left", change.Left)
	}
}

// Introduce tells the server who sits here, and what names and liveries they wish for.
func (c *Company) Introduce(seats []action.Seat) {
	c.own = seats
	c.SetName(seats[0].Name)
	c.SetSeats(seats)
}

// Own returns the seats of this machine as the others see them, in the order in which they were introduced.
func (c *Company) Own() []action.Seat { return c.own }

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
