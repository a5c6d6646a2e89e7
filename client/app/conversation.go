package app

import (
	"fmt"
	"strings"

	"berm/client/explain"
	"berm/client/input"
	"berm/client/remote/chat"
	"berm/client/viewport"
	"berm/client/viewport/livery"
	"berm/client/window"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/ui/hud"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// maxTyped is how many characters a chat or console line can have.
const maxTyped = 500

// conversation is the state of the player list, the chat and the console.
type conversation struct {
	listed   bool           // the dock stays open beside the viewports
	talk     *window.Screen // the chat or the console, while one has the keyboard
	dock     hud.DockState
	players  []hud.Player
	machines []action.ID // of each of players

	console screen.ConsoleState
	history []string
	recall  int // lines back in history
}

// docked reports whether the dock takes its room from the viewports.
func (o *online) docked() bool {
	return o.listed && o.stage.Owner != nil && o.stage.Owner.Steering || o.Has(o.talk) && o.talk.Name == "chat"
}

func (o *online) takeTalkKeys() {
	hit, riding := o.seats.Input.HitInMenu, o.Top().Steering
	if riding {
		hit = o.seats.Input.Hit
	}
	switch {
	case o.Top() == o.talk && o.talk.Name == "console" && hit(input.Console):
		o.Pop()
	case o.seats.Input.Typing || o.Has(o.talk):
	case hit(input.Chat):
		o.openChat()
	case hit(input.Console):
		o.openConsole()
	case riding && hit(input.Players):
		o.listed = !o.listed
		o.Log.Debug("player list", "shown", o.listed)
	}
}

// announceInMenus shows the newest message where there is no chat to read it in.
func (o *online) announceInMenus() {
	if !o.Has(o.talk) && !o.stage.InSight() {
		lines := o.company.Said.Lines
		o.Notices.Add(fmt.Sprintf("%.160s", strings.ReplaceAll(lines[len(lines)-1].Text, "\n", " ")), theme.Note)
	}
}

// drawBeside draws the dock beside the viewports or, while that is closed, the newest messages.
func (o *online) drawBeside(c *widget.Context) {
	switch {
	case o.private || o.docked() && o.Has(o.talk):
	case o.listed:
		o.drawDock(c, false)
	default:
		hud.Ticker(c, c.Canvas.Bounds(), o.company.Said.Lines)
	}
}

func (o *online) openChat() {
	o.dock.Entry.Limit, o.dock.Scroll = maxTyped, 0
	o.talk = o.Push(&window.Screen{Name: "chat", Overlay: true, KeyboardOnly: o.Top().Steering, Draw: func(c *widget.Context) {
		rest := c.Canvas.Bounds()
		rest.CutRight(hud.DockWidth, 0)
		if !o.stage.InSight() {
			c.Canvas.Fill(rest, theme.Veil.Faded(0.6))
		}
		if o.drawDock(c, true); c.Take(widget.Back) || c.Clicked(rest) {
			o.Remove(o.talk)
		}
	}})
	o.talk.Focus.On(hud.ChatID)
}

func (o *online) drawDock(c *widget.Context, typing bool) {
	area := c.Canvas.Bounds()
	own := o.listPlayers()
	hud.Dock{
		State: &o.dock, Connection: o.connection(), Players: o.players, Speakers: o.players[:own], Lines: o.company.Said.Lines,
		Typing: typing, ChatKey: o.seats.Input.KeyLabel(input.Chat), Type: o.openChat, Send: o.say,
		Follow: func(row int) {
			if p, ok := o.company.Player(o.machines[row]); ok {
				o.follow(p)
			}
		},
	}.Draw(c, area.CutRight(hud.DockWidth, 0))
}

// listPlayers makes a row for each rider. This machine's come first, and it returns how many they are.
func (o *online) listPlayers() (own int) {
	o.players, o.machines = o.players[:0], o.machines[:0]
	list := func(machine action.ID, row hud.Player, wears livery.Index) {
		row.Number, row.Colour = wears.Number(), o.seats.Palette.Colour(wears)
		o.players, o.machines = append(o.players, row), append(o.machines, machine)
	}
	here := o.whereabouts(o.company.Level(), o.company.Racer.Entered())
	for _, seat := range o.company.Own() {
		list(viewport.Local, hud.Player{Name: seat.Name, Level: here, Own: true}, livery.Index(seat.Livery))
	}
	own = len(o.players)
	for _, p := range o.company.Players() {
		there := o.whereabouts(p.Level, p.Racing)
		for seat := range uint8(max(len(p.Seats), 1)) {
			list(p.ID, hud.Player{Name: p.SeatName(seat), Level: there, Ping: p.Ping}, o.company.Livery(p, seat))
		}
	}
	return own
}

func (o *online) whereabouts(ref level.Ref, racing bool) string {
	switch own := o.company.Level(); {
	case racing:
		return strings.TrimSuffix("Racing: "+o.levels.Index.Name(ref.ID), ": ")
	case ref.ID == "":
		return "In the menus"
	case ref.ID == own.ID && !ref.Matches(own):
		return "Another version of " + o.levels.Index.Name(ref.ID)
	}
	return o.levels.Index.Name(ref.ID)
}

func (o *online) say() {
	if typed := strings.TrimSpace(o.dock.Entry.Text()); typed != "" {
		name, err := o.company.Say(o.dock.Speaker, typed)
		if name != "" {
			err = o.rename(name)
		}
		if err != nil {
			return // the line stays, to be mended
		}
	}
	o.dock.Entry.SetText("")
	o.Remove(o.talk)
}

func (o *online) rename(name string) error {
	player := o.seats.Player(o.party.Indexes[o.dock.Speaker])
	if err := o.seats.CheckName(player, name); err != nil {
		o.company.Tell(explain.Error(err), theme.Bad)
		return err
	}
	player.Name = name
	o.seats.Save(player)
	return nil
}

func (o *online) openConsole() {
	entry := &o.console.Entry
	entry.Limit = maxTyped
	o.talk = o.Push(&window.Screen{Name: "console", Overlay: true, KeyboardOnly: o.Top().Steering, Draw: func(c *widget.Context) {
		completed, help := chat.Complete(entry.Text(), o.company.Commands())
		entry.Secret = o.company.Secret(entry.Text())
		screen.Console{
			State: &o.console, Lines: o.company.Answers.Lines, Help: help,
			Send: o.command, Complete: func() { entry.SetText(completed) }, Recall: o.recallCommand, Back: o.Pop,
		}.Draw(c)
	}})
}

func (o *online) command() {
	typed := strings.TrimSpace(o.console.Entry.Text())
	if typed != "" && o.company.Command(typed) {
		o.history = append(o.history, typed)
	}
	o.console.Entry.SetText("")
	o.console.Scroll, o.recall = 0, 0
}

func (o *online) recallCommand(step int) {
	if o.recall = min(max(o.recall-step, 0), len(o.history)); o.recall == 0 {
		o.console.Entry.SetText("")
	} else {
		o.console.Entry.SetText(o.history[len(o.history)-o.recall])
	}
}
