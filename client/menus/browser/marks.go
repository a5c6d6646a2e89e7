package browser

import (
	"berm/client/records"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// setMark puts a level on one of the first player's lists, or takes it off.
func (g *Gallery) setMark(mark records.Mark, id string, on bool) {
	g.Records.SetMark(g.Seats.FirstPlayer(), mark, id, on)
	g.Window.Log.Debug("marked", "level", id, "list", mark, "on", on)
}

// MarkButtons returns the buttons that put a level among the first player's favourites and on the blacklist, or take it off.
// A level that is in no list, such as a file from elsewhere, has none.
func (g *Gallery) MarkButtons(id string) screen.Buttons {
	l := g.Levels.Index.Level(id)
	if l == nil {
		return nil
	}
	s := g.career().Standing(l)
	favourite := screen.Button{ID: "favourite", Label: g.Window.T("Add to favourites"), Icon: paint.IconStar}
	favourite.Do = func() { g.setMark(records.Favourite, id, !s.Favourite) }
	if s.Favourite {
		favourite.Label = g.Window.T("Not a favourite")
	}
	blacklist := screen.Button{ID: "blacklist", Label: g.Window.T("Put on the blacklist"), Icon: paint.IconBan}
	blacklist.Do = func() { g.setMark(records.Blacklisted, id, !s.Blacklisted) }
	if s.Blacklisted {
		blacklist.Label = g.Window.T("Take off the blacklist")
	}
	return screen.Buttons{favourite, blacklist}
}

// SwitchFavourite does what the favourites' button does, for a key, and says what it has done.
func (g *Gallery) SwitchFavourite(id string) {
	g.switchMark(records.Favourite, id, g.Window.T("This level is now a favourite."), g.Window.T("This level is no longer a favourite."))
}

// SwitchBlacklisted is like [Gallery.SwitchFavourite], for the blacklist.
func (g *Gallery) SwitchBlacklisted(id string) {
	g.switchMark(records.Blacklisted, id, g.Window.T("This level is now on the blacklist."), g.Window.T("This level is off the blacklist."))
}

func (g *Gallery) switchMark(mark records.Mark, id, added, removed string) {
	l := g.Levels.Index.Level(id)
	if l == nil {
		g.Window.Notices.Add(g.Window.T("This level is in none of your lists, so it cannot be marked."), theme.Note)
		return
	}
	s := g.career().Standing(l)
	on, notice := true, added
	if mark == records.Favourite && s.Favourite || mark == records.Blacklisted && s.Blacklisted {
		on, notice = false, removed
	}
	g.setMark(mark, id, on)
	g.Window.Notices.Add(notice, theme.Note)
}
