package racing

import (
	"context"
	"time"

	"berm/client/menus/lobby"
	"berm/client/records"
	"berm/client/ride"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/race/racer"
	"berm/ui/locale"
)

// seatRound is how a seat's round is going.
type seatRound struct {
	player   records.Profile // who was in the seat at the start, and may have left since
	fate     action.Fate
	since    time.Duration // when it last stopped riding
	riding   bool          // as [rides] has it
	retrying retrying
	watched  action.Rider // whom its camera followed in the last frame
}

// input returns what the i-th of the entered seats presses in this frame.
func (a *Activity) input(i int) run.Input {
	if !a.Window.Runs(a.screen) {
		return run.Input{}
	}
	in := run.Quantise(a.Seats.Input.Controls(a.seatOf[i]))
	if i < len(a.view.Seats) {
		in.Hooks = a.Seats.Input.HookHits(a.seatOf[i], a.view.Seats[i].Hooks)
		in.Retry = a.wantsRetry(i)
	}
	return in
}

func (a *Activity) followFate(i int, seat *racer.Seat) {
	round, fate := &a.rounds[i], seat.Fate
	if round.riding != rides(seat) {
		round.riding, round.since = !round.riding, a.Window.Now
	}
	if seat.PutBack {
		a.Window.Log.Debug("put back", "seat", a.seatOf[i]+1, "restarted", seat.Scene.Clock < world.RespawnTicks)
	}
	if fate == round.fate {
		return
	}
	if round.fate == action.Waiting {
		round.player = a.players[i]
	}
	round.fate = fate
	a.Window.Log.Debug("fate", "seat", a.seatOf[i]+1, "fate", locale.English().T(lobby.FateName(fate)))
}

// record makes a replay of a seat's try, and stores it for the player who rode it. With shared
// strawberries or a respawn it sets no time, since a free ride could not match that.
func (a *Activity) record(ended racer.Ride) {
	player := a.rounds[ended.Seat].player
	a.Records.RecordLater(player, ended.Track, func() ride.Result {
		recorded, err := ended.Replay(context.Background(), player.Name) // not the window's, so that quitting loses no time
		if err != nil {
			a.Window.Log.Warn("a race's run is not kept", "error", err)
			return ride.Result{}
		}
		return ride.Result{
			Finished: ended.Finished && !ended.Shared && !recorded.Respawned(), Crashed: ended.Crashed,
			Ticks: ended.Time, Ridden: ended.Run.Ticks(), Replay: recorded,
		}
	})
}
