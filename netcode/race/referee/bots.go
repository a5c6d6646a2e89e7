package referee

import (
	"slices"
	"time"

	"berm/game/world"
	"berm/netcode/protocol/action"
)

// firstBotID is where the ids of bots start. A server counts its clients' up from 1.
const firstBotID action.ID = 1 << 30

// Limits on waiting for bots when no person is left in a round.
const (
	// BotGrace is how long they ride on to be watched. The rest of their rides is then worked out at once.
	BotGrace = 4 * time.Second
	// botOvertime is how long that rest may be.
	botOvertime = 2 * time.Minute
)

// botNames returns what bots are called: more names than there are bots, since people may have some.
func botNames() []string {
	return []string{
		"Sprocket", "Rusty", "Piston", "Gasket", "Clutch", "Spoke", "Dynamo", "Rivet", "Sparky", "Knobbly", "Torque", "Cog",
		"Diesel", "Ratchet", "Muffler", "Spanner", "Camshaft", "Fender", "Nitro", "Widget", "Tappet", "Grommet", "Shim", "Choke",
	}
}

func (r *Referee) bots() []*client {
	return slices.DeleteFunc(slices.Clone(r.clients), func(c *client) bool { return !c.isBot() })
}

// botsWanted returns how many bots the race has room for. The plan's number is company for the host's
// machine, or else the first to come. Each further person takes the place of one.
func (r *Referee) botsWanted() int {
	ids := append(r.ids(isHost), r.ids(everybody)...)
	if len(ids) == 0 {
		return 0
	}
	wanted := min(r.rotation.plan.Bots, action.MaxBots)
	for id, c := range r.present {
		if id != ids[0] {
			wanted -= len(c.seats)
		}
	}
	return max(wanted, 0)
}

// fillWithBots adds bots or sends them away, those with the fewest points first. It is for between
// rounds. A knockout keeps its bots, since nobody who comes late can take their places in it.
func (r *Referee) fillWithBots() {
	bots, wanted := r.bots(), r.botsWanted()
	if len(bots) == wanted || r.number > 0 && r.mode() == action.Knockout {
		return
	}
	slices.SortStableFunc(bots, func(a, b *client) int { return standing(a.entrants[0], b.entrants[0]) })
	for _, gone := range bots[min(wanted, len(bots)):] {
		r.rules.Forfeit(&gone.entrants[0].Account)
		r.clients = slices.DeleteFunc(r.clients, func(c *client) bool { return c == gone })
	}
	for range wanted - len(bots) {
		r.addBot()
	}
	r.dressBots()
	r.published.changed = true
}

func (r *Referee) addBot() {
	number := 0
	for slices.ContainsFunc(r.clients, func(c *client) bool { return c.ID == firstBotID+action.ID(number) }) {
		number++
	}
	c := &client{ClientInfo: ClientInfo{ID: firstBotID + action.ID(number)}, seats: []action.Seat{{}}}
	c.driver = &botDriver{referee: r, number: number}
	r.clients = append(r.clients, c)
	r.seat(c)
}

// dressBots gives a name and a livery to each bot that has none, or has one that a person has.
func (r *Referee) dressBots() {
	bots := r.bots()
	if len(bots) == 0 {
		return
	}
	names, worn := r.peoplesLooks()
	byPeople := worn
	for _, c := range bots {
		names[action.NameKey(c.Name)]++
		if c.Name != "" {
			worn[c.seats[0].Livery]++
		}
	}
	for _, c := range bots {
		seat := &c.seats[0]
		if c.Name == "" || byPeople[seat.Livery] > 0 {
			seat.Livery = spareLivery(&worn)
			worn[seat.Livery]++
		}
		if c.Name == "" || names[action.NameKey(c.Name)] > 1 {
			c.Name = r.spareName(names)
			names[action.NameKey(c.Name)]++
		}
		seat.Name = c.Name
		c.relabel()
	}
}

// peoplesLooks counts the names, by their keys, and the liveries of the people in the race. A
// person's livery counts for more than all the bots could, so that bots rather share among themselves.
func (r *Referee) peoplesLooks() (names map[string]int, worn [action.Liveries]int) {
	names = map[string]int{}
	note := func(seat action.Seat) {
		names[action.NameKey(seat.Name)] = 1
		worn[seat.Livery%action.Liveries] += action.MaxBots
	}
	for _, c := range r.present {
		for _, seat := range c.seats {
			note(seat)
		}
	}
	for id, e := range r.allEntrants() {
		if id.Client < firstBotID {
			note(e.Seat)
		}
	}
	return names, worn
}

// spareLivery returns the last of the least worn, since people are given the first.
func spareLivery(worn *[action.Liveries]int) uint8 {
	best := uint8(0)
	for livery := range uint8(action.Liveries) {
		if worn[livery] <= worn[best] {
			best = livery
		}
	}
	return best
}

func (r *Referee) spareName(taken map[string]int) string {
	names := botNames()
	first := r.random.IntN(len(names))
	for i := 0; ; i++ {
		name := names[(first+i)%len(names)]
		if i >= len(names) {
			name = action.NumberedName(name, 1+i/len(names))
		}
		if taken[action.NameKey(name)] == 0 {
			return name
		}
	}
}

// mindBots runs in each update of a race. It keeps the bots to the people's pace, and from keeping anybody waiting.
func (r *Referee) mindBots(clock int) {
	round := r.round
	if round.line == nil {
		return
	}
	if round.updates%updatesPerRanking == 0 {
		r.measurePeople()
	}
	if slices.ContainsFunc(round.bikes, func(b *racingBike) bool { return b.riding() && !b.client.isBot() }) {
		round.peopleRode = clock
		return
	}
	switch waited := world.Duration(clock - round.peopleRode); {
	case len(r.present) == 0:
		r.finishBots(0)
	case round.rules.TimeAttack: // whoever is here is about to join in
	case waited >= BotGrace:
		r.finishBots(clock + world.Ticks(botOvertime))
	}
}

// finishBots rides the bots at once up to a tick of the round's clock, and stops them there.
func (r *Referee) finishBots(until int) {
	for moved := true; moved; {
		moved = false
		for _, b := range r.round.bikes {
			if !b.client.isBot() {
				continue
			}
			if in, ok := r.input(b, until); ok {
				r.step(b, in)
				moved = true
			}
		}
	}
	for _, b := range r.round.bikes {
		if b.client.isBot() && b.live {
			r.end(b, action.TimedOut)
		}
	}
}
