package app

import (
	"path/filepath"
	"strings"

	"berm/assets/library"
	"berm/client/explain"
	"berm/client/menus/servers"
	"berm/client/remote"
	"berm/netcode/join"
	"berm/netcode/nat/invite"
)

// IsReplay reports whether a file's name is that of a replay.
func IsReplay(name string) bool { return strings.EqualFold(filepath.Ext(name), ".rpl") }

// CanOpen reports whether a file's name is that of a level or a replay.
func CanOpen(name string) bool {
	return IsReplay(name) || strings.EqualFold(filepath.Ext(name), ".lvl")
}

// Open acts on what the player has opened on the desktop: a berm: link, or the path of a level or a replay.
func (a *App) Open(item string) {
	switch {
	case invite.IsURL(item):
		a.openLink(item)
	case !a.mayOpenFile():
	case IsReplay(item):
		a.WatchFile(item)
	default:
		collection := a.Levels.Collection()
		a.Ride(func() (*library.Loaded, error) {
			entry, err := collection.Library.Resolve(a.Window.Context(), item)
			if err != nil {
				return nil, err
			}
			return entry.Load()
		}, nil)
	}
}

// openLink asks whether to join where a link leads. Until the player agrees, nothing is sent there, not even to a name server.
func (a *App) openLink(link string) {
	w := a.Window
	w.Remove(a.linkDialog) // a page that opens link after link gets one dialog
	w.IgnorePresses()
	to, err := join.Locate(link)
	if err != nil {
		w.Tell(w.T("That cannot be joined"), explain.Error(w.Translator, err))
	} else {
		servers.Ask(w, to, a.currentGame(), func() { a.leaveAndJoin(to.Target) })
	}
	a.linkDialog = w.Top()
}

func (a *App) currentGame() *remote.Game {
	if a.Online == nil {
		return nil
	}
	return a.Online.Game
}

func (a *App) leaveAndJoin(target string) {
	w := a.Window
	a.linksAccepted++
	accepted := a.linksAccepted
	connect := func() {
		if accepted == a.linksAccepted { // a later link takes the place of one that has waited for the player's name
			w.Complain(a.joinAndFollow(target))
		}
	}
	w.ReturnToFirst()
	title := w.Top()
	a.Players.Welcome() // a link may be how a friend starts Berm for the first time
	if w.Top() == title {
		connect()
		return
	}
	w.Top().Closed = func() {
		w.Background(func() func() { return connect }) // no screen may be opened while others are closing
	}
}

// takeOpened opens what has come from the desktop since the last frame.
func (a *App) takeOpened() {
	select {
	case item := <-a.opened:
		a.Window.CallAttention()
		a.Open(item)
	default:
	}
}
