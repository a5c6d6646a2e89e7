package remote

import (
	"slices"
	"time"

	"berm/netcode/protocol/action"
	"berm/ui/locale"
	"berm/ui/theme"
)

// rosterTime is how long after joining arrivals are taken for those who were there already.
const rosterTime = time.Second

// noteClients tells of clients that have come or gone. Berm's server follows an arrival with its seats, which are greeted instead.
func (g *Game) noteClients(at time.Time, changes []action.ClientChange) {
	for _, change := range changes {
		switch {
		case change.Left:
			g.forgetClient(change.Client)
			g.noteSeats(at, change.Client, nil)
		case !g.Session.Can(action.KindSeats):
			g.noteSeats(at, change.Client, []action.Seat{{Name: change.Name}})
		}
		g.log.Debug("roster", "name", change.Name, "left", change.Left)
	}
}

// noteSeats tells who has sat down at another machine, who has left it, and who has a new name.
func (g *Game) noteSeats(at time.Time, client action.ID, seats []action.Seat) {
	gone := slices.Clone(g.seated[client])
	g.seated[client] = seats
	if len(seats) == 0 {
		delete(g.seated, client)
	}
	var joined, left []string
	for _, seat := range seats {
		was := slices.IndexFunc(gone, func(old action.Seat) bool { return samePlayer(old, seat) })
		if was < 0 {
			joined = append(joined, seat.Name)
			continue
		}
		if name := gone[was].Name; name != seat.Name {
			g.Tell(g.T("%s is now called %s", name, seat.Name), theme.Muted)
		}
		gone = slices.Delete(gone, was, was+1)
	}
	for _, seat := range gone {
		left = append(left, seat.Name)
	}
	if len(left) > 0 {
		g.Tell(g.N("%s has left", "%s have left", len(left), g.Enumerate(left)), theme.Muted)
	}
	// Berm's server numbers its clients in order, and tells us our number.
	later := g.self != 0 && client > g.self
	if len(joined) > 0 && (later || at.Sub(g.joined) > rosterTime) {
		g.Tell(g.N("%s has joined", "%s have joined", len(joined), g.Enumerate(joined)), theme.Muted)
	}
}

// samePlayer reports whether two seats of one machine have the same player. A guest, who has no profile, keeps a name or a livery.
func samePlayer(a, b action.Seat) bool {
	return a.Profile == b.Profile && (!a.Profile.IsZero() || a.Name == b.Name || a.Livery == b.Livery)
}

// explainGrants tells this machine's players, once, why they do not have the name or the colours that they chose.
func (g *Game) explainGrants() {
	own := g.Session.Own()
	if slices.Equal(own, g.explained) || len(own) != len(g.wishes) {
		return
	}
	for i, seat := range own {
		wish := g.wishes[i]
		renamed, repainted := seat.Name != wish.Name, seat.Livery != wish.Livery
		wanted, got := g.colourName(wish.Livery), g.colourName(seat.Livery)
		switch {
		case slices.Contains(g.explained, seat):
		case renamed && repainted:
			g.Tell(g.T("name, colour, name, colour|%s and %s were taken, so you are %s, in %s", wish.Name, wanted, seat.Name, got), theme.Muted)
		case renamed:
			g.Tell(g.T("name, name|%s was taken, so you are %s", wish.Name, seat.Name), theme.Muted)
		case repainted:
			g.Tell(g.T("colour, name, colour|%s was taken, so %s rides in %s", wanted, seat.Name, got), theme.Muted)
		}
	}
	g.explained = own
}

func (g *Game) colourName(wears uint8) string {
	return g.Content(locale.ColourContext, g.palette.Names[wears])
}
