// Package servers is the Join screen: the games on this network, and the servers that the player knows.
package servers

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"berm/client/explain"
	"berm/client/levels"
	"berm/client/prefs"
	"berm/client/remote"
	"berm/client/seats"
	"berm/client/window"
	"berm/config"
	"berm/netcode/discovery"
	"berm/ui/screen"
	"berm/ui/widget"
)

// List is the Join screen. Fill in its exported fields, and call Open.
type List struct {
	Window  *window.Window
	Prefs   *prefs.Store
	Seats   *seats.Seating
	Levels  *levels.Manager
	Network remote.Network
	Recent  prefs.Recent
	Paste   func() (string, error) // reads the clipboard, on another goroutine

	// Join is called with an address, an invite or a link, and says if that is mistyped.
	Join func(target string) error

	screen  *window.Screen
	state   screen.JoinState
	offer   clipboardOffer
	found   func() remote.Found
	chosen  string // the address of the selected game, which stays selected as others come and go
	focused bool   // a game has been given the focus
}

// Open opens the screen, which searches for games for as long as it is open.
func (l *List) Open() {
	recent, err := l.Recent.List()
	l.Window.Complain(err)
	ctx, stop := context.WithCancel(l.Window.Context())
	l.found = l.Network.Search(ctx, slices.Concat(l.Prefs.Network.Favourites, recent))
	l.screen = l.Window.Push(&window.Screen{Name: "join", Joinable: true, Draw: l.draw, Closed: stop})
}

// games lists an invite on the clipboard, the games on this network, and then the known servers that are not among them.
func (l *List) games(found remote.Found) []screen.Game {
	var games []screen.Game
	if l.offer.game != nil {
		games = append(games, *l.offer.game)
	}
	add := func(g discovery.Game, nearby, up bool) {
		if slices.ContainsFunc(games, func(listed screen.Game) bool { return listed.Address == g.Address }) {
			return
		}
		game := screen.Game{
			Name: cmp.Or(g.Name, g.Address), Address: g.Address, Level: l.Levels.Index.Name(g.Level), Ping: g.Ping,
			Locked: g.Password, Nearby: nearby, Favourite: slices.Contains(l.Prefs.Network.Favourites, g.Address),
		}
		if up {
			game.Players = strconv.Itoa(g.Players)
		}
		games = append(games, game)
	}
	for _, game := range found.Nearby {
		add(game, true, true)
	}
	for _, server := range found.Known {
		if server.Asked && !server.Up {
			server.Level = l.Window.T("No answer")
		}
		add(server.Game, false, server.Up)
	}
	return games
}

func (l *List) draw(c *widget.Context) {
	copied := l.offer.update(c.Translator, l.Window.Devices.Focused, l.Paste)
	if copied {
		l.focused = false // it is what the player has come for
	}
	found := l.found()
	games, list := l.games(found), &l.state.List
	if len(games) > 0 && !l.focused && l.state.Address.Text() == "" && l.Window.Top() == l.screen {
		l.focused, l.chosen = true, games[0].Address
		l.screen.Focus.On(screen.GamesID)
		l.Window.Log.Debug("games listed", "first", games[0].Name)
	}
	list.Selected = max(slices.IndexFunc(games, func(g screen.Game) bool { return g.Address == l.chosen }), 0)
	page := screen.Join{State: &l.state, Games: games, Seats: l.Seats.Strip(), Join: l.pick, Mark: l.mark, Back: l.Window.Pop}
	if found.Err != nil {
		page.Problem = explain.SearchFailure(c.Translator, found.Err)
	}
	page.Draw(c)
	if list.Selected < len(games) {
		l.chosen = games[list.Selected].Address
	}
}

func (l *List) mark(address string) {
	marked := !slices.Contains(l.Prefs.Network.Favourites, address)
	l.Prefs.Change(func(g *config.Game) { g.Network.Favourites = prefs.Marked(g.Network.Favourites, address, marked) })
}

func (l *List) pick(target string) {
	if err := l.Join(strings.TrimSpace(target)); err != nil {
		l.Window.Tell(l.Window.T("That cannot be joined"), explain.Error(l.Window.Translator, err))
	}
}
