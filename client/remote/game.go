// Package remote is this machine's connection to a game on the network: how one is joined or hosted, where the other players'
// bikes are, and what they have said. It draws nothing.
package remote

import (
	"log/slog"
	"slices"
	"time"

	"berm/client/explain"
	"berm/client/seats"
	"berm/client/viewport/livery"
	"berm/game/level"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race"
	"berm/netcode/race/racer"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/theme"
)

// Game is a game that this machine is in: another's, the one that it hosts, or a private one for a race between its seats.
// It belongs to one goroutine.
type Game struct {
	*locale.Translator
	Session *session.Session
	Racer   *racer.Racer
	// Chat and Console are the lines that have been shown in each.
	Chat, Console Log

	Name    string // as the player knows it, until the server has told its own
	Private bool   // nobody else can join
	Invited bool   // it was joined by an invite

	// One of these is nil.
	Hosted *Hosted
	Way    Way

	log     *slog.Logger
	palette *livery.Palette
	epoch   time.Time // of the times that remote bikes and logs go by
	joined  time.Time
	level   level.Ref
	bikes   []*remoteBike // in order of arrival, so that they are drawn in a steady order
	byRider map[action.Rider]*remoteBike

	self      action.ID                   // zero if the server does not tell
	seated    map[action.ID][]action.Seat // the others, as the chat has last told of them
	occupied  seats.Occupied              // as the server was last told
	wishes    []action.Seat               // as they were introduced
	explained []action.Seat               // the grants that the chat has explained

	muted          map[muteKey]bool
	answersForChat int // commands whose answers are awaited in the chat
	boardNews      BoardNews
}

// New follows a session that has just been started. Times in its logs count from epoch.
func New(tr *locale.Translator, s *session.Session, levels race.Levels, palette *livery.Palette, epoch time.Time, log *slog.Logger) *Game {
	return &Game{
		Translator: tr, Session: s, Racer: racer.New(s, levels), log: log, palette: palette, epoch: epoch,
		byRider: map[action.Rider]*remoteBike{}, seated: map[action.ID][]action.Seat{}, muted: map[muteKey]bool{},
	}
}

// Update takes in what has arrived, and reports whether somebody has spoken.
func (g *Game) Update() (spoken bool) {
	for _, e := range g.Session.Drain() {
		switch e.Kind {
		case session.Joined:
			g.joined, g.self = e.At, e.Action.(*action.Welcome).Client
			clear(g.seated)
			g.answersForChat, g.boardNews = 0, BoardNews{Joined: true, Changed: true}
			g.Racer.Connected(g.self, g.Session.Can(action.KindRaceEnter))
			g.log.Debug("connected", "dialect", g.Session.Status().Dialect)
			if g.Session.Status().PasswordUnused {
				g.Tell(explain.PasswordUnused(g.Translator), theme.Warn)
				spoken = true
			}
		case session.Disconnected:
			g.forget(func(action.Rider) bool { return true }) // their names have gone with the roster
			if err := g.Session.Status().Err; err != nil {
				g.Tell(g.T("Disconnected: %s", explain.Phrase(g.Translator, err)), theme.Bad)
			}
			g.log.Debug("disconnected")
		case session.Received:
			if !g.Racer.Receive(e.At, e.Packet) {
				spoken = g.receive(&e) || spoken
			}
		}
	}
	g.explainGrants()
	return spoken
}

func (g *Game) receive(e *session.Event) (spoken bool) {
	switch a := e.Action.(type) {
	case *action.Frame:
		g.takeFrame(e.At, e.From, &a.Frame)
	case *action.Chat:
		if g.Muted(e.From) {
			return false
		}
		g.hear(e, a)
		return true
	case *action.Notice:
		g.takeNotice(a)
		return true
	case *action.Verdict:
		g.boardNews.Verdicts = append(g.boardNews.Verdicts, a)
	case *action.ConsoleAnswer:
		return g.takeAnswer(a.Text)
	case *action.Outcome:
		if a.Finished && !g.Racer.Entered() {
			g.Tell(g.T("%s finished in %s", g.riderName(e.From), theme.Clock(world.Duration(int(a.Ticks)))), theme.Good)
		}
	case *action.PlayingLevel:
		if !a.Level.Matches(g.level) {
			g.forgetClient(e.From.Client)
		}
	case *action.ChangeName:
		if e.Name != "" && !g.Session.Can(action.KindSeats) {
			g.noteSeats(e.At, e.From.Client, []action.Seat{{Name: a.Name}})
		}
	case *action.Seats:
		if e.From.Client != g.self && e.Name != "" {
			g.forgetClient(e.From.Client) // a seat may now be somebody else's
			g.noteSeats(e.At, e.From.Client, a.Seats)
		}
	case *action.ChangeClients:
		g.noteClients(e.At, a.Changes)
	}
	return false
}

// Release waits until a closed session has let go of its connection, and then stops the server if it is ours. That can take seconds.
func (g *Game) Release() {
	<-g.Session.Done()
	if g.Way != nil {
		<-g.Way.Done()
	}
	if g.Hosted != nil {
		g.Hosted.game.Close()
	}
}

// Occupied returns the seats as the server was last told of them.
func (g *Game) Occupied() seats.Occupied { return g.occupied }

// SetOccupied tells the server of the seats, if they have changed.
func (g *Game) SetOccupied(occupied seats.Occupied) {
	if occupied != g.occupied {
		g.occupied = occupied
		g.introduce(slices.Clone(occupied.Seats[:occupied.Count]))
	}
}

// introduce tells the server who sits here, and what names and liveries they wish for.
// [session.Session.Own] returns what they have got.
func (g *Game) introduce(wishes []action.Seat) {
	g.wishes = action.CleanSeats(wishes)
	g.Session.SetSeats(wishes)
}

// SetLevel says which level this machine is on, or none by the zero value. In a race the server tells the others.
func (g *Game) SetLevel(ref level.Ref) {
	if ref != g.level {
		g.level = ref
		g.forget(func(action.Rider) bool { return true })
	}
	if !g.Racer.Entered() {
		g.Session.SetLevel(ref)
	}
}

// Level returns the level that this machine is on, or the zero value.
func (g *Game) Level() level.Ref { return g.level }

// Busiest returns the level that most of the others ride, or the zero value.
// X-Moto's players, who name no version, count for every version of theirs.
func (g *Game) Busiest() (busiest level.Ref) {
	players, riders := g.Session.Players(), map[level.Ref]int{}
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
