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
	offer := screen.Button{
		ID: "offer", Label: e.Window.T("Offer this level to the server"), Icon: paint.IconSignal, Do: e.Window.Closing(e.confirmOffer),
	}
	return []screen.Row{screen.Buttons{offer}}
}

func (e *Editor) confirmOffer() {
	e.withFinish(func([]byte, *run.Run) {
		text := e.Window.T("The level is saved, and goes to the server with your run, which proves that it can be finished. " +
			"Once an admin accepts it, everybody there can ride and keep it.")
		e.Window.Confirm(e.Window.T("Offer this level?"), text, e.Window.T("Offer it"), func() {
			e.save(func() { e.withFinish(e.Boards.Offer) }) // saving may have named it
		})
	})
}

// withFinish calls a function with the level's file and its maker's run, or says that there is no such run.
func (e *Editor) withFinish(then func(file []byte, proof *run.Run)) {
	w, current := e.Window, newBuild(e.Doc(), e.Levels.Collection())
	waiting := w.Wait(w.T("Preparing the level"))
	w.Background(func() func() {
		loaded, err := current.load()
		return func() {
			w.Replace(waiting, func() {
				if err != nil {
					w.Tell(w.T("The level cannot be ridden"), explain.Error(w.Translator, err))
				} else if finish, ok := maker.Of(loaded.Track); ok {
					then(loaded.Data, finish.Run)
				} else {
					w.Tell(w.T("Finish it first"),
						w.T("A server takes a level only with a run that finishes it. Ride it from the start, as it is now."))
				}
			})
		}
	})
}
