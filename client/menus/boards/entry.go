package boards

import (
	"context"
	"strconv"
	"time"

	"berm/assets/library"
	"berm/client/explain"
	"berm/client/menus/table"
	"berm/game/level"
	"berm/game/replay"
	"berm/game/run"
	"berm/game/world"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
)

// rideTime is how long a run from the server may take to become a replay.
const rideTime = 30 * time.Second

// openEntry offers what can be done with one entry of a board.
func (m *Menus) openEntry(on level.Ref, e action.Entry) {
	w := m.Window
	ridden := w.T("The server has ridden this run again, to the same time.")
	if e.Live {
		ridden = w.T("The server rode this run as it happened, in a race.")
	}
	w.Dialog("entry", func() screen.Dialog {
		return screen.Dialog{Title: e.Name, Rows: []screen.Row{
			screen.Fact{Name: w.T("Place"), Value: strconv.Itoa(e.Place)},
			screen.Fact{Name: w.T("Time"), Value: table.Clock(e.Ticks).Text},
			screen.Fact{Name: w.T("Date"), Value: table.Day(w.Translator, time.Unix(e.Date, 0)).Text},
			screen.Note{Text: ridden},
			append(screen.Buttons{
				{ID: "ride-against", Label: w.T("Ride against it"), Icon: paint.IconFlag, Do: w.Closing(func() { m.withRun(on, e, m.Ride) })},
				{ID: "watch", Label: w.T("Watch"), Icon: paint.IconReplay, Do: w.Closing(func() { m.withRun(on, e, m.Watch) })},
			}, w.CancelButton()...),
		}}
	})
}

// withRun gets an entry's level and run while the player waits, and rides the run into a replay.
func (m *Menus) withRun(on level.Ref, e action.Entry, then func(*library.Loaded, *replay.Replay)) {
	w := m.Window
	m.WithLevel(on, func(loaded *library.Loaded) {
		ctx, cancel := context.WithCancel(w.Context())
		waiting, pending := w.Wait(w.T("Fetching the run")), m.Game.Session.EntryRun(e.Run)
		waiting.Closed = cancel
		w.Background(func() func() {
			recorded, err := replayOf(ctx, pending, loaded.Track, e)
			return func() {
				w.Replace(waiting, func() {
					if err != nil {
						w.Tell(w.T("This run cannot be shown"), explain.Error(w.Translator, err))
						return
					}
					w.Log.Debug("entry fetched", "name", e.Name, "ticks", recorded.Time)
					then(loaded, recorded)
				})
			}
		})
	})
}

var errOtherTime = locale.Errorf("the run does not finish here in the time that the board gives")

func replayOf(ctx context.Context, pending *session.Pending[*run.Run], track *world.Track, e action.Entry) (*replay.Replay, error) {
	controls, err := pending.Wait(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, rideTime)
	defer cancel()
	recorded, err := replay.FromRun(ctx, controls, track, e.Name)
	if err == nil && (!recorded.Finished || recorded.Time != e.Ticks) {
		return nil, errOtherTime
	}
	return recorded, err
}
