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
	"berm/client/seats"
	"berm/client/window"
	"berm/config"
	"berm/netcode/discovery"
	"berm/ui/screen"
	"berm/ui/widget"
)

type finder struct {
	*window.Window
	prefs  *prefs.Store
	seats  *seats.Seating
	levels *levels.Manager
	join   func(target string) error

	state   screen.JoinState
	nearby  *discovery.Browser
	known   *discovery.Watcher
	chosen  string // the address of the selected game, which stays selected as others come and go
	focused bool   // a game has been given the focus
}

// Open opens the screen. Join is called with an address or an invite.
func Open(w *window.Window, chosen *prefs.Store, dirs config.Dirs, seats *seats.Seating, levels *levels.Manager, join func(target string) error) {
	ctx, stop := context.WithCancel(w.Context())
	recent, err := chosen.RecentServers(dirs).List()
	w.Complain(err)
	addresses := slices.Concat(chosen.Network.Favourites, recent)
	f := &finder{
		Window: w, prefs: chosen, seats: seats, levels: levels, join: join,
		nearby: discovery.Browse(ctx), known: discovery.Watch(ctx, addresses),
	}
	w.Push(&window.Screen{Name: "join", Joinable: true, Draw: f.draw, Closed: stop})
}

func (f *finder) games() []screen.Game {
	var games []screen.Game
	add := func(g discovery.Game, nearby, up bool) {
		if slices.ContainsFunc(games, func(listed screen.Game) bool { return listed.Address == g.Address }) {
			return
		}
		game := screen.Game{
			Name: cmp.Or(g.Name, g.Address), Address: g.Address, Level: f.levels.Index.Name(g.Level), Ping: g.Ping,
			Locked: g.Password, Nearby: nearby, Favourite: slices.Contains(f.prefs.Network.Favourites, g.Address),
		}
		if up {
			game.Players = strconv.Itoa(g.Players)
		}
		games = append(games, game)
	}
	for _, game := range f.nearby.Games() {
		add(game, true, true)
	}
	for _, server := range f.known.Servers() {
		if server.Asked && !server.Up {
			server.Level = "No answer"
		}
		add(server.Game, false, server.Up)
	}
	return games
}

func (f *finder) draw(c *widget.Context) {
	games, list := f.games(), &f.state.List
	if len(games) > 0 && !f.focused && f.state.Address.Text() == "" && f.Top().Name == "join" {
		f.focused, f.chosen = true, games[0].Address
		f.Top().Focus.On(screen.GamesID)
		f.Log.Debug("games listed", "first", games[0].Name)
	}
	list.Selected = max(slices.IndexFunc(games, func(g screen.Game) bool { return g.Address == f.chosen }), 0)
	page := screen.Join{State: &f.state, Games: games, Seats: f.seats.Strip(), Join: f.pick, Mark: f.mark, Back: f.Pop}
	if err := f.nearby.Err(); err != nil {
		page.Problem = explain.SearchFailure(err)
	}
	page.Draw(c)
	if list.Selected < len(games) {
		f.chosen = games[list.Selected].Address
	}
}

func (f *finder) mark(address string) {
	marked := !slices.Contains(f.prefs.Network.Favourites, address)
	f.prefs.Change(func(g *config.Game) { g.Network.Favourites = prefs.Marked(g.Network.Favourites, address, marked) })
}

func (f *finder) pick(target string) {
	if err := f.join(strings.TrimSpace(target)); err != nil {
		f.Tell("That cannot be joined", explain.Error(err))
	}
}
