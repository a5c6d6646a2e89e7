// Package company is the other players of a game, as this machine knows them:
// where their bikes are, and what they have said. It draws nothing.
package company

import (
	"fmt"
	"log/slog"
	"time"

	"berm/client/livery"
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
	// Worn is the liveries of this machine's seats, which nobody else gets.
	Worn []livery.Livery

	log     *slog.Logger
	rack    *livery.Rack
	epoch   time.Time // of the times that ghosts and logs go by
	joined  time.Time
	name    string
	level   string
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
		if a.Level != c.level {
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

// Introduce tells the others who sits here. The first seat names the machine.
func (c *Company) Introduce(seats []action.Seat, worn []livery.Livery) {
	c.name, c.Worn = seats[0].Name, worn
	c.SetName(c.name)
	c.SetSeats(seats)
}

// Ride says which level this machine is on, or "" for none. In a race the server tells the others.
func (c *Company) Ride(level string) {
	if level != c.level {
		c.level = level
		c.forget(func(action.Rider) bool { return true })
	}
	if !c.Racer.Entered() {
		c.SetLevel(level)
	}
}

// Level returns the level that this machine is on, or "".
func (c *Company) Level() string { return c.level }

// Busiest returns the level that most of the others ride, or "".
func (c *Company) Busiest() (level string) {
	riders := map[string]int{}
	for _, p := range c.Players() {
		if p.Level != "" {
			if riders[p.Level]++; riders[p.Level] > riders[level] {
				level = p.Level
			}
		}
	}
	return level
}
