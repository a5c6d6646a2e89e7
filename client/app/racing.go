package app

import (
	"slices"
	"strconv"
	"time"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/client/input"
	"berm/client/levels"
	"berm/client/records"
	"berm/client/seats"
	"berm/client/sound/synth"
	"berm/client/viewport"
	"berm/client/window"
	"berm/config"
	"berm/game/level"
	"berm/game/run"
	"berm/game/script"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// racing is race mode, from the lobby to the standings.
type racing struct {
	*online
	screen *window.Screen
	racer  *racer.Racer
	view   racer.View // a copy, since leaving empties the racer's in the middle of a frame
	lobby

	entered seats.Occupied
	riding  []int                            // the seat of each of the view's
	players [config.MaxSeats]records.Profile // and who is in it
	phase   action.Phase
	began   time.Duration // the phase
	count   string        // what the countdown shows

	track   *world.Track     // of the round
	course  *levels.Prepared // nil until it is ready
	benches [config.MaxSeats]bench
}

// openRace enters race mode. A plan makes it start without a stop in the lobby.
func (o *online) openRace(straight *action.RacePlan) {
	if !o.private {
		o.Return(o.hub)
	}
	o.seats.Input.EnsureRider()
	r := &racing{online: o, racer: o.company.Racer}
	r.screen = o.stage.Begin(r, &window.Screen{Name: "race", Joinable: true, Draw: r.draw, Closed: r.end})
	if o.private {
		o.entrance = r.screen
	}
	r.enter()
	r.view = *r.racer.Update(time.Now(), nil)
	switch {
	case straight == nil && o.hosted != nil:
		r.editPlan(func(p *action.RacePlan) { p.Levels = campaign.Worlds()[0].Levels })
	case straight != nil && len(straight.Levels) > 0:
		r.editPlan(func(p *action.RacePlan) { *p = *straight })
		fallthrough
	case straight != nil:
		r.racer.SetReady(true)
	}
}

func (r *racing) end() {
	r.racer.Leave()
	r.company.Ride(level.Ref{})
	if r.private {
		r.leave()
	}
}

// enter keeps the race's seats in step with those that are taken, between rounds.
func (r *racing) enter() {
	r.introduce()
	if r.party != r.entered {
		r.entered = r.party
		r.riding = r.entered.Indexes[:r.entered.Count]
		for i, seat := range r.riding {
			r.players[i] = r.seats.Player(seat)
		}
		r.racer.Enter(r.entered.Seats[:r.entered.Count])
	}
}

func (r *racing) onTrack() bool { return r.phase == action.Countdown || r.phase == action.Racing }

func (r *racing) Advance(f *viewport.Frame) {
	if !r.onTrack() && r.phase != action.Loading {
		r.enter()
	}
	var inputs [config.MaxSeats]run.Input
	for i := range r.riding {
		inputs[i] = r.input(i)
	}
	now := time.Now()
	r.view = *r.racer.Update(now, inputs[:len(r.riding)])
	for _, ended := range r.view.Ended {
		r.keep(ended)
	}
	r.followRound()
	r.followPhase()
	r.followTrack()
	r.countDown()
	if r.Top() == r.screen && r.showsTrack() && r.seats.Input.Hit(input.Pause) {
		r.openPause()
	}
	seats := r.view.Seats[:min(len(r.view.Seats), len(r.riding))]
	for i := range seats {
		r.followFate(i, &seats[i])
	}
	if !r.showsTrack() {
		return
	}
	f.Level, f.Elapsed = r.course, r.Elapsed
	for i := range seats {
		subject := r.subject(i, &seats[i])
		f.Targets, f.Bikes = append(f.Targets, subject), append(f.Bikes, subject.Bike)
	}
	f.Bikes = r.company.AppendRiders(f.Bikes, r.view.Entrants, now)
	for i := range seats {
		r.watchOthers(i, &f.Targets[i], f.Bikes)
	}
}

// showsTrack lets the riders see their own finish before the results cover it.
func (r *racing) showsTrack() bool {
	const curtain = 1500 * time.Millisecond
	return r.course != nil && len(r.view.Seats) > 0 && (r.onTrack() || r.phase == action.Results && r.Now-r.began < curtain)
}

func (r *racing) followPhase() {
	if r.view.Phase != r.phase {
		r.phase, r.began, r.screen.Focus = r.view.Phase, r.Now, widget.Focus{}
		names := [...]string{"lobby", "loading", "countdown", "racing", "results", "standings"}
		r.Log.Debug("race", "phase", names[r.phase], "level", r.view.Level.ID)
		if r.phase == action.Countdown {
			r.Return(r.screen) // nobody must miss the start for being in a menu
		}
		if r.phase == action.Countdown && r.view.Classic && len(r.riding) > 1 {
			r.company.Tell("X-Moto's server lets only the first seat race.", theme.Warn)
		}
	}
}

// followTrack hands the keys to the bikes or to the menus.
func (r *racing) followTrack() {
	if r.screen.Steering && !r.showsTrack() {
		if r.Top() == r.screen {
			r.Startle()
		}
		r.results.Selected = max(slices.IndexFunc(r.view.Entrants, func(e racer.Entrant) bool { return e.Own }), 0)
		r.Log.Debug("results shown")
	}
	r.screen.Steering = r.showsTrack()
	r.screen.Joinable = !r.screen.Steering && !r.onTrack() && r.phase != action.Loading
}

func (r *racing) countDown() {
	count := ""
	switch {
	case r.phase == action.Countdown:
		count = strconv.Itoa(seconds(r.view.Left))
	case r.phase == action.Racing && r.count != "" && r.Now-r.began < time.Second*2/3:
		count = "GO!"
	}
	if count != r.count && count == "GO!" {
		r.sound.Play(synth.Go)
	} else if count != r.count && count != "" {
		r.sound.Play(synth.Count)
	}
	r.count = count
}

// seconds rounds up, as a countdown does.
func seconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }

// followRound makes a course of each round's level, which may have come from the server.
func (r *racing) followRound() {
	r.company.Ride(r.view.Level)
	if len(r.view.Seats) == 0 || r.view.Seats[0].Scene.Track() == r.track {
		return
	}
	track := r.view.Seats[0].Scene.Track()
	loaded := &library.Loaded{Entry: library.Entry{Info: track.Level.Info, File: library.File{Origin: library.Named}}, Track: track}
	if entry := r.levels.Index.Entry(track.Level.ID); entry != nil {
		loaded.File = entry.File
	}
	r.track, r.course, r.benches = track, nil, [config.MaxSeats]bench{}
	r.prepare(alreadyRead(loaded), func(course *levels.Prepared, _ error) {
		if track == r.track {
			r.course = course
		}
	})
}

func (r *racing) draw(c *widget.Context) {
	switch {
	case r.showsTrack():
		r.drawViewports(c)
		scripted := slices.ContainsFunc(r.view.Seats, func(seat racer.Seat) bool {
			return slices.ContainsFunc(seat.Hooks, script.Hook.IsMouse)
		})
		if !scripted && c.Clicked(r.stage.Area) {
			r.openPause()
		}
	case r.phase == action.Results || r.phase == action.Standings:
		r.drawResults(c)
	default:
		r.drawLobby(c)
	}
}

func (r *racing) openPause() {
	r.pauseMenu(false, func() (string, []screen.Row) {
		rows := []screen.Row{screen.Buttons{
			{ID: "resume", Label: "Resume", Icon: paint.IconPlay, Do: r.Pop},
			{ID: "settings", Label: "Settings", Icon: paint.IconSliders, Do: r.openSettings},
			{ID: "leave-race", Label: "Leave the race", Icon: paint.IconFlag, Do: r.confirmRetiring},
		}}
		if !r.private {
			rows = append(rows, r.pauseButtons())
		}
		return "The race goes on", rows
	})
}

func (r *racing) confirmRetiring() {
	if r.phase == action.Lobby {
		r.Remove(r.screen)
		return
	}
	r.Confirm("Leave the race?", "Every seat at this machine leaves the cup.", "Leave", func() { r.Remove(r.screen) })
}
