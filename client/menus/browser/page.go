package browser

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"berm/client/levels"
	"berm/client/menus/table"
	"berm/client/records"
	"berm/client/records/progress"
	"berm/client/window"
	"berm/game/level"
	"berm/game/profile"
	"berm/game/world"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
	"berm/ui/widget"
)

// shortDescription is how many bytes of a description are sure to fit under the picture.
const shortDescription = 140

// page is the open page of one level.
type page struct {
	browser *Browser
	gallery *Gallery
	level   *levels.Level
	tab     int

	replays []records.Entry // the quickest first
	listed  bool            // replays has been read
	stale   bool            // and must be read again
}

// OpenPage opens the page of a level, if that is installed.
func (b *Browser) OpenPage(id string) {
	g := b.gallery
	p := &page{browser: b, gallery: g, level: g.Levels.Index.Level(id), stale: true}
	if p.level != nil {
		g.Window.Push(&window.Screen{Name: "level", Draw: p.draw})
	}
}

func (p *page) draw(c *widget.Context) {
	g := p.gallery
	p.level = cmp.Or(g.Levels.Index.Level(p.level.ID), p.level)
	r := g.career().Standing(p.level)
	tabs := append(p.boardTab(), screen.Tab{Name: c.T("Times"), Rows: p.timeRows()})
	if p.browser.purpose.Watch != nil {
		tabs = append(tabs, p.replaysTab())
	}
	if text := description(&r); len(text) > shortDescription {
		tabs = append(tabs, screen.Tab{Name: c.T("Description"), Rows: []screen.Row{screen.Note{Text: text, Colour: theme.Text}}})
	}
	p.tab = min(p.tab, len(tabs)-1)
	screen.LevelPage{
		Card: g.card(r.Entry, screen.LargePreviewSize()), Description: description(&r),
		Facts: facts(c.Translator, &r), Targets: targets(c.Translator, &r),
		Tabs: tabs, Tab: &p.tab, Buttons: p.buttons(&r), Back: g.Window.Pop,
	}.Draw(c)
}

// boardTab returns the tab of the server's board, or none.
func (p *page) boardTab() []screen.Tab {
	if board := p.browser.purpose.Board; board != nil {
		ref, _ := p.gallery.Levels.Ref(p.level.Entry)
		if rows := board(ref); rows != nil {
			return []screen.Tab{{Name: p.gallery.Window.T("Board"), Rows: rows}}
		}
	}
	return nil
}

func (p *page) buttons(r *row) screen.Buttons {
	g, purpose := p.gallery, p.browser.purpose
	pick := screen.Button{ID: "pick", Label: g.Window.T("Ride"), Icon: paint.IconPlay, Do: func() { purpose.Pick(r.Entry) }}
	if !purpose.Rides {
		pick.Label, pick.Icon, pick.Do = g.Window.T("Choose"), paint.IconCheck, g.Window.Closing(pick.Do)
	}
	buttons := append(screen.Buttons{pick}, g.MarkButtons(r.ID)...)
	if purpose.Edit != nil {
		buttons = append(buttons, screen.Button{
			ID: "edit", Label: g.Window.T("Edit"), Icon: paint.IconPencil, Do: func() { purpose.Edit(r.Entry) },
		})
	}
	return buttons
}

// facts returns those that are known: the level's own, and beside them the player's statistics.
func facts(tr *locale.Translator, r *row) [2][]screen.LevelFact {
	text := func(value string) screen.Cell { return screen.Cell{Text: strings.TrimSpace(value)} }
	known := func(all []screen.LevelFact) []screen.LevelFact {
		return slices.DeleteFunc(all, func(f screen.LevelFact) bool { return f.Value.Text == "" && f.Value.Rating == 0 })
	}
	made := text(r.Date) // which its maker may have written in any way
	if day, err := time.ParseInLocation(time.DateOnly, made.Text, time.Local); err == nil {
		made = table.Day(tr, day)
	}
	own := known([]screen.LevelFact{
		{Name: tr.T("Author"), Value: text(r.Author)}, {Name: tr.T("Pack"), Value: text(r.PackName)},
		{Name: tr.T("date on which a level was made|Made"), Value: made},
		{Name: tr.T("Kind"), Value: text(kind(tr, r))}, {Name: tr.T("Quality"), Value: qualityCell(r)},
		{Name: tr.T("Difficulty"), Value: difficultyCell(r)},
	})
	stats := r.Stats
	if stats.Tries == 0 {
		return [...][]screen.LevelFact{own, {{Name: tr.T("Your tries"), Value: text(tr.T("None yet"))}}}
	}
	return [...][]screen.LevelFact{own, known([]screen.LevelFact{
		{Name: tr.T("Your tries"), Value: table.Count(stats.Tries)}, {Name: tr.T("Finishes"), Value: table.Count(stats.Finishes)},
		{Name: tr.T("Crashes"), Value: table.Count(stats.Crashes)}, {Name: tr.T("Restarts"), Value: table.Count(stats.Restarts)},
		{Name: tr.T("Time ridden"), Value: text(tr.Span(world.Duration(stats.Ticks)))},
		{Name: tr.T("Last played"), Value: table.Day(tr, stats.Last)},
	})}
}

func kind(tr *locale.Translator, r *row) string {
	switch {
	case r.Scripted && r.Physics:
		return tr.T("Scripted, with physics")
	case r.Scripted:
		return tr.T("Scripted")
	case r.Physics:
		return tr.T("With physics")
	}
	return ""
}

func targets(tr *locale.Translator, r *row) (tiles []screen.Target) {
	for i, ticks := range [...]int{r.Targets.Bronze, r.Targets.Silver, r.Targets.Gold, r.Targets.Record.Ticks} {
		medal := records.Bronze + records.Medal(i)
		tile := screen.Target{Medal: progress.Medal(medal), Time: world.Duration(ticks), Earned: r.Best.Medal >= medal}
		tile.Name = tr.T(tile.Medal.Name())
		if medal == records.Platinum {
			tile.Name = tr.T("Record")
		}
		if ticks > 0 {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

func (p *page) timeRows() []screen.Row {
	g := p.gallery
	ref, _ := g.Levels.Ref(p.level.Entry) // while it is not known, no time is marked as older
	return slices.Concat([]screen.Row{screen.Heading(g.Window.T("Each player's best"))},
		g.timeRows(ref, nil), p.recordRows(), p.placingRows(ref))
}

// placingRows lists the best runs, unless each is a player's best time and so is listed already.
func (p *page) placingRows(on level.Ref) []screen.Row {
	placings := p.gallery.Records.Placings(p.gallery.Seats.Profiles.All(), on)
	rows, players := []screen.Row{screen.Heading(p.gallery.Window.T("The best runs at this machine"))}, map[profile.ID]bool{}
	for i, placing := range placings {
		players[placing.Player.ID] = true
		rows = append(rows, screen.Fact{Name: fmt.Sprintf("%d. %s", i+1, placing.Player.Name), Value: table.Clock(placing.Ticks).Text})
	}
	if len(players) == len(placings) {
		return nil
	}
	return rows
}

func (p *page) recordRows() []screen.Row {
	record, purpose := p.level.Targets.Record, p.browser.purpose
	if record.Ticks == 0 {
		return nil
	}
	holder := record.Player
	if day := recordDay(record); !day.IsZero() {
		holder = p.gallery.Window.T("player, and a date|%s, on %s", record.Player, p.gallery.Window.Date(day))
	}
	rows := []screen.Row{
		screen.Heading(p.gallery.Window.T("X-Moto's world record")), screen.Fact{Name: holder, Value: table.Clock(record.Ticks).Text},
	}
	if purpose.WatchRecord == nil || purpose.RaceRecord == nil {
		return rows
	}
	return append(rows, screen.Buttons{
		{ID: "watch-record", Label: p.gallery.Window.T("Watch"), Icon: paint.IconReplay, Do: func() { purpose.WatchRecord(record) }},
		{
			ID: "race-record", Label: p.gallery.Window.T("Ride against it"),
			Icon: paint.IconFlag, Do: func() { purpose.RaceRecord(p.level.Entry, record) },
		},
	})
}

func (p *page) replaysTab() screen.Tab {
	const most = 10
	if p.stale {
		p.listReplays()
	}
	tab, purpose := screen.Tab{Name: p.gallery.Window.T("Replays")}, p.browser.purpose
	switch {
	case !p.listed:
		tab.Rows = []screen.Row{screen.Busy{Text: p.gallery.Window.T("Looking for replays")}}
		return tab
	case len(p.replays) == 0:
		tab.Rows = []screen.Row{screen.Note{Text: p.gallery.Window.T("There is no replay of this level yet. Every run is recorded.")}}
		return tab
	}
	tab.Name = p.gallery.Window.T("Replays (%d)", len(p.replays))
	for i, e := range p.replays[:min(len(p.replays), most)] {
		row := screen.Value{
			ID:    widget.ID("replay").Nth(i + 1),
			Label: p.gallery.Window.T("player, and a date|%s, on %s", e.Player, table.Day(p.gallery.Window.Translator, e.Modified).Text),
		}
		row.Value, row.Do = table.Clock(e.Time).Text, func() { purpose.Watch(e.Path) }
		if e.Finished {
			tab.Rows = append(tab.Rows, row)
		}
	}
	if purpose.Replays != nil {
		tab.Rows = append(tab.Rows,
			screen.Buttons{{ID: "all-replays", Label: p.gallery.Window.T("All its replays"), Icon: paint.IconList, Do: func() {
				p.stale = true // they may be renamed and deleted there
				purpose.Replays(p.level.ID)
			}}})
	}
	return tab
}

func (p *page) listReplays() {
	g, id := p.gallery, p.level.ID
	archive, xmoto := g.Records.Archive(), g.Levels.Collection().Install.User
	p.stale = false
	g.Window.Background(func() func() {
		found := slices.DeleteFunc(archive.List(xmoto), func(e records.Entry) bool { return e.Err != nil || e.Level != id })
		ticks := func(e records.Entry) int {
			if e.Finished {
				return e.Time
			}
			return math.MaxInt
		}
		slices.SortStableFunc(found, func(a, b records.Entry) int { return cmp.Compare(ticks(a), ticks(b)) })
		return func() { p.replays, p.listed = found, true }
	})
}
