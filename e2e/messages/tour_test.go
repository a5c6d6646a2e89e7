//go:build !race

package messages_test

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/config"
	"berm/netcode/host"
	"berm/netcode/protocol/action"
	"berm/ui/screen"
	"berm/ui/widget"
)

// parts returns the tour. Each part begins on the title screen, and the later ones show what the earlier have stored.
func parts() []func(*tour) {
	return []func(*tour){
		(*tour).players, (*tour).settings, (*tour).campaign, (*tour).ride, (*tour).browser, (*tour).replays,
		(*tour).editor, (*tour).fourSeats, (*tour).race, (*tour).online,
	}
}

func (v *tour) players() {
	v.look("title")
	v.Choose("seat.2")
	v.look("players")
	v.open("add-phone", "phone")
	v.App.Window.ReturnToFirst()
	v.App.Players.Edit(v.App.Seats.FirstPlayer())
	v.look("profile")
	v.open("delete", "confirm")
	v.App.Window.ReturnToFirst()
	v.App.Site.Open()
	v.look("site-consent")
	v.Choose("agree")
	v.Logs("download ended")
	v.look("download")
}

func (v *tour) settings() {
	v.Choose("settings")
	v.open("language", "languages")
	for _, row := range []struct {
		id    widget.ID
		opens string
	}{{}, {"keys.drive", "rebind"}, {"reset", "confirm"}, {}, {}, {"xmoto-user-folder", "question"}, {"rendezvous", "question"}} {
		v.look("settings")
		if row.id != "" {
			v.open(row.id, row.opens)
		}
		v.Tap(ebiten.KeyPageDown)
	}
}

func (v *tour) campaign() {
	v.Choose("play")
	v.look("campaign")
	v.TabTo(screen.WorldsID)
	for range len(campaign.Worlds()) - 1 {
		v.Tap(ebiten.KeyArrowRight)
		v.look("campaign")
	}
	v.Tap(ebiten.KeyEnter, ebiten.KeyEnter)
	v.look("message")
	v.App.Ride(v.App.Loader.ByID(campaign.Levels()[0]), nil)
	v.look("ride")
}

func (v *tour) ride() {
	v.App.Ride(v.App.Loader.ByID("test"), nil)
	v.Finish()
	v.look("ride")
	v.Tap(ebiten.KeyEscape)
	v.look("pause")
	v.open("ghosts", "ghosts")
	v.open("aids", "aids")
	v.open("best-times", "times")
}

func (v *tour) browser() {
	v.Choose("play")
	v.Choose("all-levels")
	v.look("levels")
	v.open("quick-start", "quick-start")
	v.open("statistics", "statistics")
	v.Choose("view")
	v.look("levels")
	v.Choose("filter")
	for _, criterion := range []struct {
		id      widget.ID
		options int
	}{{"progress", 4}, {"when", 3}, {"medal", 7}, {"length", 4}, {"scripted", 3}, {"physics", 3}, {"sort-by", 13}} {
		v.turn(criterion.id, criterion.options)
	}
	for _, id := range []string{campaign.Levels()[0], "test"} {
		v.App.Browser().OpenPage(id)
		v.look("level")
		v.Tap(ebiten.KeyPageDown)
		v.look("level")
	}
}

func (v *tour) replays() {
	v.Choose("replays")
	v.look("replays")
	v.Tap(ebiten.KeyF3)
	v.look("replay-options")
	v.Choose("watch")
	v.look("replay")
}

func (v *tour) editor() {
	v.Choose("editor")
	for key := ebiten.KeyDigit8; key >= ebiten.KeyDigit1; key-- {
		v.look("editor")
		v.Tap(key)
	}
	v.Drag(200, 600) // on the ground
	for _, command := range []widget.ID{"menu", "undo", "snap", "fit", "save", "ride", "problems"} {
		v.TabTo(command) // which shows its help
		v.look("editor")
	}
	v.open("texture", "pictures")
	v.open("edge", "pictures")
	v.open("problems", "problems")
	v.open("ride", "test-ride")
	v.Choose("menu")
	v.look("pause")
	v.open("keys", "keys")
}

func (v *tour) fourSeats() {
	for seat := 1; seat < config.MaxSeats; seat++ {
		v.App.Seats.Input.Toggle(seat)
	}
	v.look("title")
	v.App.Ride(v.App.Loader.ByID(campaign.Levels()[0]), nil)
	v.look("ride")
	v.App.Ride(v.App.Loader.ByID("test"), nil)
	v.Finish()
	v.look("ride")
	v.App.Window.ReturnToFirst()
	v.Choose("race")
	v.look("race")
	for seat := 1; seat < config.MaxSeats; seat++ {
		v.App.Seats.Input.Toggle(seat)
	}
}

func (v *tour) race() {
	v.Choose("race")
	v.In(action.Lobby)
	v.turn("mode", 3)
	v.turn("cup", 8)
	v.turn("rules", 2)
	v.turn("lives", 2)
	v.turn("vote", 2)
	v.TabTo("bots")
	v.Tap(ebiten.KeyArrowRight)
	v.turn("strength", 4)
	v.App.Window.ReturnToFirst()

	if err := v.App.RaceAlone(&action.RacePlan{Levels: []string{"test"}, Rounds: 2}); err != nil {
		v.t.Fatal(err)
	}
	for _, end := range []action.Phase{action.Results, action.Standings} {
		v.In(action.Countdown)
		v.look("race")
		v.Hold(ebiten.KeyArrowUp, true)
		v.In(action.Results)
		v.Hold(ebiten.KeyArrowUp, false)
		v.look("race")
		v.In(end)
		v.Pass(3 * time.Second) // the rows slide in
		v.look("race")
		v.Choose("start")
	}
}

func (v *tour) online() {
	v.Choose("join")
	v.look("join")
	v.App.Window.ReturnToFirst()
	v.Join("192.0.2.99")
	v.look("failure")
	v.App.Window.ReturnToFirst()
	silent := v.Network.Serve(host.Options{})
	silent.Cut()
	v.Join(silent.Address)
	v.Pass(30 * time.Second) // by when it says why it takes so long
	v.look("connecting")
	v.App.Window.ReturnToFirst()

	guest := v.neighbour("Eve", v.Host().Address)
	v.look("best-runs")
	v.Choose("send")
	guest.look("game")
	guest.open("connection", "connection")
	v.look("game")
	v.Choose("internet-play")
	v.look("game")
	v.open("connection", "connection")
	v.open("console", "console")
	v.open("server-levels", "server-levels")
	v.Choose("chat")
	v.look("chat")
	v.App.Online.Dock.Choose(1)
	v.look("player")
	v.open("ban", "ban")

	v.App.Ride(v.App.Loader.ByID("test"), nil)
	v.On("ride")
	guest.Pass(time.Second)
	guest.look("game") // with the offer to follow
	v.Finish()
	v.Logs("msg=verdict")
	v.look("ride")
	v.Tap(ebiten.KeyEscape)
	v.look("pause")
	v.open("board", "board")
	v.App.Window.Return(v.App.Online.Overview())
	v.open("boards", "ranking")
	v.Choose("race")
	v.look("race")
	guest.App.Race(nil)
	guest.look("race")
	v.App.Window.ReturnToFirst()
	guest.look("failure")
}
