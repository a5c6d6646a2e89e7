package screen

import (
	"time"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

// GamesID is the Join screen's list of games.
const GamesID widget.ID = "games"

// Game is a server that can be joined.
type Game struct {
	Name, Address, Level string
	Players              string
	Ping                 time.Duration // 0 if it has not answered
	Locked               bool
	Nearby, Favourite    bool
	// LeadsTo is set for an invite, and is shown in place of its Address, which is a secret.
	LeadsTo string
}

// JoinState is what the Join screen keeps between frames.
type JoinState struct {
	List    widget.List
	Address widget.Field
}

// Join lists the games on this network, and recent and favourite servers.
type Join struct {
	State   *JoinState
	Games   []Game
	Problem string // why this network cannot be searched
	Seats   Seats

	Join, Mark func(address string)
	Back       func()
}

// Draw draws the screen.
func (j Join) Draw(c *widget.Context) {
	header, area := page(c, c.T("Join"), j.Back)
	c.Hint(header.CutRight(c.HintWidth(favouriteKeys, c.T("Favourite")), 0), favouriteKeys, c.T("Favourite"))
	seats := area.CutBottom(seatsHeight, theme.Gap)
	entry := area.CutBottom(theme.Row+4, theme.Gap)

	list := c.Panel(area)
	if j.Problem != "" {
		c.Canvas.Text(list.CutBottom(20, 4), j.Problem, theme.Detail().In(theme.Warn.Paint()))
	}
	if len(j.Games) == 0 {
		placeholder(c, list, c.T("No games on this network yet. One shows up here as soon as somebody hosts it."), false)
	}
	if c.List(list, &j.State.List, widget.Items{
		ID: GamesID, Count: len(j.Games), Height: 54, Gap: rowGap,
		Draw: func(i int, r paint.Rect, focused bool) {
			c.Plate(r, focused)
			if star := r.CutRight(44, 0); j.Games[i].LeadsTo == "" && favourite(c, star, j.Games[i].Favourite, focused) {
				j.Mark(j.Games[i].Address)
			}
			j.Games[i].draw(c, r.Inset(12, 7))
		},
	}) {
		j.Join(j.Games[j.State.List.Selected].Address)
	}

	button := entry.CutRight(140, theme.Gap)
	confirmed := c.Field("address", entry, &j.State.Address, c.T("Address, invite or link"))
	if pressed := c.Button("join", button, c.T("Join")); confirmed || pressed {
		j.Join(j.State.Address.Text())
	}
	j.Seats.draw(c, seats)
}

func (g Game) draw(c *widget.Context, r paint.Rect) {
	icon, colour, place := paint.IconReplay, theme.Muted, g.Address
	if g.Nearby {
		icon, colour, place = paint.IconSignal, theme.Good, c.T("%s · on this network", g.Address)
	}
	if g.LeadsTo != "" {
		icon, colour, place = paint.IconPeople, theme.Accent, g.LeadsTo
	}
	c.Canvas.Icon(icon, r.CutLeft(24, 12), 22, colour.Paint())
	c.Canvas.Text(r.CutRight(70, theme.Gap), c.Ping(g.Ping), theme.Body().At(paint.End))
	if players := r.CutRight(90, theme.Gap); g.Players != "" {
		c.Canvas.Icon(paint.IconPeople, players.CutLeft(18, 6), 18, theme.Muted.Paint())
		c.Canvas.Text(players, g.Players, theme.Body())
	}
	c.Canvas.Text(r.CutRight(r.W*0.36, theme.Gap), g.Level, theme.Body().In(theme.Muted.Paint()))
	name := r.Row(0, 2, 0)
	if g.Locked {
		c.Canvas.Icon(paint.IconLock, name.CutLeft(14, 6), 14, theme.Warn.Paint())
	}
	c.Canvas.Text(name, g.Name, theme.Label())
	c.Canvas.Text(r.Row(1, 2, 0), place, theme.Detail().Sized(13))
}
