package editor

import (
	"berm/client/explain"
	"berm/game/level/maker"
	"berm/game/run"
	"berm/ui/paint"
	"berm/ui/screen"
)

// offerRows returns the menu's row that offers the level to the server, if that takes offers.
func (e *Editor) offerRows() []screen.Row {
	if e.Boards == nil || !e.Boards.Available() {
		return nil
	}
	offer := screen.Button{ID: "offer", Label: "Offer this level to the server", Icon: paint.IconSignal, Do: e.Window.Closing(e.confirmOffer)}
	return []screen.Row{screen.Buttons{offer}}
}

func (e *Editor) confirmOffer() {
	e.withFinish(func([]byte, *run.Run) {
		const text = "The level is saved, and goes to the server with your run, which proves that it can be finished. " +
			"Once an admin accepts it, everybody there can ride and keep it."
		e.Window.Confirm("Offer this level?", text, "Offer it", func() {
			e.save(func() { e.withFinish(e.Boards.Offer) }) // saving may have named it
		})
	})
}

// withFinish calls a function with the level's file and its maker's run, or says that there is no such run.
func (e *Editor) withFinish(then func(file []byte, proof *run.Run)) {
	w, current := e.Window, newBuild(e.Doc(), e.Levels.Collection())
	waiting := w.Wait("Preparing the level")
	w.Background(func() func() {
		loaded, err := current.load()
		return func() {
			w.Replace(waiting, func() {
				if err != nil {
					w.Tell("The level cannot be ridden", explain.Error(err))
				} else if finish, ok := maker.Of(loaded.Track); ok {
					then(loaded.Data, finish.Run)
				} else {
					w.Tell("Finish it first", "A server takes a level only with a run that finishes it. Ride it from the start, as it is now.")
				}
			})
		}
	})
}
