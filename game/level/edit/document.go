// Package edit is a level that can be changed: the editor's document, with no window in it.
//
// A [Document] is a list of items, such as blocks and entities, that never change: an edit
// replaces some of them. So a copy is cheap, which gives undo, and may be read on another
// goroutine. What has not been edited is written as it was read, whether or not Berm knows it.
package edit

import (
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"berm/game/geom"
	"berm/game/level"
)

// Document is a level being edited.
type Document struct {
	prolog, epilog string         // the text around the root element
	root           *etree.Element // without its children
	closing        string         // the blanks before the root's end tag
	items          []*Item
	lastKey        Key

	info   level.Info
	limits geom.Rect // as read or set
	// madeHere is set if the limits follow the items, as they do in a level that [New] began.
	madeHere bool
	// script is the maker's own code, and generated that of the parts.
	script, generated string
}

// New returns a level with nothing in it.
func New(id, name string, world World) *Document {
	d := &Document{prolog: declaration + "\n", epilog: "\n", closing: "\n", root: etree.NewElement("level"), madeHere: true}
	d.SetInfo(level.Info{ID: id, Name: name})
	d.root.CreateAttr("rversion", "0.5.4") // the first X-Moto with checkpoints and joints both
	d.change("limits", func(*etree.Element) {})
	d.change("berm_editor", func(e *etree.Element) { e.CreateAttr("limits", "auto") })
	d.SetWorld(world)
	return d
}

// Clone returns a copy that edits of d do not reach.
func (d *Document) Clone() *Document {
	clone := *d
	clone.items = slices.Clone(d.items)
	return &clone
}

// Items returns the blocks, entities, zones and parts, in the file's order.
func (d *Document) Items() []*Item {
	return slices.DeleteFunc(slices.Clone(d.items), func(item *Item) bool { return !item.placed() })
}

// Item returns the item of a key, or nil.
func (d *Document) Item(key Key) *Item {
	if i := slices.IndexFunc(d.items, func(item *Item) bool { return item.Key == key }); i >= 0 {
		return d.items[i]
	}
	return nil
}

// Add appends items, which may be copies of some that d has, and returns their keys.
// An item whose id is empty or taken gets a new one. A start replaces the old start.
func (d *Document) Add(items ...*Item) []Key {
	taken := map[string]bool{}
	if slices.ContainsFunc(items, (*Item).isStart) {
		d.items = slices.DeleteFunc(d.items, (*Item).isStart)
	}
	for _, item := range d.items {
		taken[item.ID()] = true
	}
	ids, renamed := make([]string, len(items)), map[string]string{}
	for i, item := range items {
		ids[i] = freeID(item, taken)
		if item.Block != nil {
			renamed[item.ID()] = ids[i]
		}
	}
	keys := make([]Key, len(items))
	for i, item := range items {
		d.lastKey++
		keys[i] = d.lastKey
		d.items = append(d.items, item.with(func(added *Item) {
			added.Key, added.lead, added.added = d.lastKey, indent, true
			added.rename(ids[i], renamed)
		}))
	}
	d.partsChanged(items)
	return keys
}

// freeID finds an id for an item that is not yet taken, and takes it.
func freeID(item *Item, taken map[string]bool) string {
	id := item.ID()
	stem := strings.TrimRight(id, "0123456789")
	if stem == "" {
		stem = item.stem()
	}
	for n := 1; id == "" || taken[id]; n++ {
		id = stem + strconv.Itoa(n)
	}
	taken[id] = true
	return id
}

// Replace puts items in the place of those with the same keys.
func (d *Document) Replace(items ...*Item) {
	byKey := make(map[Key]*Item, len(items))
	for _, item := range items {
		byKey[item.Key] = item
	}
	for i, old := range d.items {
		if item := byKey[old.Key]; item != nil {
			d.items[i] = item
		}
	}
	d.partsChanged(items)
}

// Remove takes items out, and with a block the joints that hold it, without which the level would not load.
func (d *Document) Remove(keys ...Key) {
	doomed := make(map[Key]bool, len(keys))
	for _, key := range keys {
		doomed[key] = true
	}
	var removed []*Item
	gone := map[string]bool{} // ids that no block has any more
	d.items = slices.DeleteFunc(d.items, func(item *Item) bool {
		if !doomed[item.Key] {
			return false
		}
		removed = append(removed, item)
		for block := range item.Blocks() {
			gone[block.ID] = true
		}
		return true
	})
	for _, item := range d.items {
		for block := range item.Blocks() {
			delete(gone, block.ID)
		}
	}
	d.items = slices.DeleteFunc(d.items, func(item *Item) bool {
		e := item.Entity
		return e != nil && e.Kind == level.Joint && (gone[e.Link.From] || gone[e.Link.To])
	})
	d.partsChanged(removed)
}

// single returns the index of the first child of the root with a tag, or −1.
func (d *Document) single(tag string) int {
	return slices.IndexFunc(d.items, func(item *Item) bool { return item.source != nil && item.source.element.Tag == tag })
}

// element returns the first child of the root with a tag, or else an empty one. It must not be changed.
func (d *Document) element(tag string) *etree.Element {
	if i := d.single(tag); i >= 0 {
		return d.items[i].source.element
	}
	return etree.NewElement(tag)
}

// change edits an element that a level has once, such as its info. A missing one is put before the first block.
func (d *Document) change(tag string, edit func(*etree.Element)) {
	element := d.element(tag).Copy()
	edit(element)
	item := verbatim(element, indent)
	if i := d.single(tag); i >= 0 {
		item.lead, d.items[i] = d.items[i].lead, item
		return
	}
	at := slices.IndexFunc(d.items, (*Item).placed)
	if at < 0 {
		at = len(d.items)
	}
	d.items = slices.Insert(d.items, at, item)
}

// drop removes an element that a level has once.
func (d *Document) drop(tag string) {
	if i := d.single(tag); i >= 0 {
		d.items = slices.Delete(d.items, i, i+1)
	}
}
