package edit

import (
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"berm/game/geom"
	"berm/game/level"
)

// MaxTextBytes is the longest name or description that X-Moto loads.
const MaxTextBytes = 255

// Info returns the level's id, name and the like.
func (d *Document) Info() level.Info { return d.info }

// SetInfo changes the level's id, name, author, description, date and pack. Longer texts than X-Moto loads are cut.
func (d *Document) SetInfo(info level.Info) {
	old := &d.info
	update := func(stored *string, text string) bool {
		if text == *stored {
			return false
		}
		*stored = strings.ToValidUTF8(text[:min(len(text), MaxTextBytes)], "")
		return true
	}
	d.root = d.root.Copy()
	attribute := func(name string, stored *string, text string) {
		if update(stored, text) {
			d.root.CreateAttr(name, *stored)
		}
	}
	attribute("id", &old.ID, info.ID)
	attribute("levelpack", &old.Pack, info.Pack)
	attribute("levelpackNum", &old.PackOrder, info.PackOrder)
	element := func(tag string, stored *string, text string) {
		if update(stored, text) {
			d.change("info", func(e *etree.Element) { setText(child(e, tag), *stored) })
		}
	}
	element("name", &old.Name, info.Name)
	element("description", &old.Description, info.Description)
	element("author", &old.Author, info.Author)
	element("date", &old.Date, info.Date)
}

// SetMakerRun stores the maker's finish. The zero value removes it.
func (d *Document) SetMakerRun(run level.MakerRun) {
	if run == (level.MakerRun{}) {
		d.drop("berm_run")
		return
	}
	d.change("berm_run", func(e *etree.Element) {
		e.CreateAttr("player", run.Player)
		e.CreateAttr("time", strconv.Itoa(run.Time))
		setText(e, run.Text)
	})
}

// The room that the limits leave around what is in a level, in metres.
const (
	roomAbove  = 20
	roomBelow  = 6
	roomBeside = 4 // of anything but solid ground, which reaches the wall so that there is no gap to fall into
)

// SetLimits puts the walls where they are wanted, and not around the items.
func (d *Document) SetLimits(limits geom.Rect) {
	d.limits, d.madeHere = limits, false
	d.change("berm_editor", func(e *etree.Element) { e.RemoveAttr("limits") })
	d.change("limits", func(e *etree.Element) { setBox(e, limits) })
}

// Limits returns where the walls are. In a level that was begun here they follow the items.
// In any other they are part of the design, and give way only to what an edit has put beyond them.
func (d *Document) Limits() geom.Rect {
	limits, empty := d.limits, d.madeHere
	for _, item := range d.items {
		if !item.placed() || item.Block != nil && (item.Block.Layer != level.Field || d.madeHere && item.Block.Background) {
			continue
		}
		if !d.madeHere && !item.hasLeft(d.limits) {
			continue
		}
		room := item.Bounds()
		room.Min.Y, room.Max.Y = room.Min.Y-roomBelow, room.Max.Y+roomAbove
		if item.Block == nil {
			room.Min.X, room.Max.X = room.Min.X-roomBeside, room.Max.X+roomBeside
		}
		if empty {
			limits, empty = room, false
		}
		limits = limits.Include(room.Min).Include(room.Max)
	}
	if empty {
		return geom.Around(geom.Vec{}, roomAbove)
	}
	return limits
}

// hasLeft reports whether an edit has put some of the item beyond the limits.
func (i *Item) hasLeft(limits geom.Rect) bool {
	within := func(r geom.Rect) bool { return limits.Include(r.Min).Include(r.Max) == limits }
	return !within(i.bounds) && (i.added || within(i.boundsRead))
}
