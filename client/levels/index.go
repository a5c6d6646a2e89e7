package levels

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"berm/assets/campaign"
	"berm/assets/library"
)

// Pack is a group of levels, in the order to ride them.
type Pack struct {
	Name   string
	Levels []*library.Entry
}

// Index is a catalogue arranged for menus. It never changes.
type Index struct {
	library.Catalogue
	byID     map[string]*library.Entry
	byName   []*library.Entry
	words    []string // what a search looks at, for each of byName
	campaign Pack
	others   []Pack
}

// NewIndex arranges a catalogue.
func NewIndex(catalogue library.Catalogue) *Index {
	x := &Index{Catalogue: catalogue, byID: make(map[string]*library.Entry, len(catalogue.Entries))}
	words := make(map[*library.Entry]string, len(catalogue.Entries))
	for i := range catalogue.Entries {
		e := &catalogue.Entries[i]
		x.byID[e.ID], x.byName = e, append(x.byName, e)
		words[e] = strings.ToLower(strings.Join([]string{e.Name, e.Author, e.Pack, e.ID}, "\n"))
	}
	slices.SortFunc(x.byName, func(a, b *library.Entry) int { return strings.Compare(words[a], words[b]) })
	for _, e := range x.byName {
		x.words = append(x.words, words[e])
	}
	x.campaign = x.pick("Campaign", campaign.Levels())
	x.others = slices.Concat(x.byOrigin(), []Pack{{"All levels", x.byName}}, x.byPack())
	return x
}

func (x *Index) pick(name string, ids []string) Pack {
	pack := Pack{Name: name}
	for _, id := range ids {
		if e := x.byID[id]; e != nil {
			pack.Levels = append(pack.Levels, e)
		}
	}
	return pack
}

func (x *Index) byOrigin() []Pack {
	packs := []Pack{
		library.Packaged: {Name: "X-Moto's levels"}, library.Downloaded: {Name: "Downloaded"},
		library.Own: {Name: "My levels"}, library.Named: {Name: "Just opened"}, library.Fetched: {Name: "From friends"},
	}
	for _, e := range x.byName {
		packs[e.Origin].Levels = append(packs[e.Origin].Levels, e)
	}
	return slices.DeleteFunc(packs, func(p Pack) bool { return p.Name == "" || len(p.Levels) == 0 })
}

// byPack returns the packs that levels name themselves, the campaign's worlds first.
func (x *Index) byPack() []Pack {
	var packs []Pack
	for _, world := range append(campaign.Worlds(), campaign.Sprints()) {
		packs = append(packs, x.pick(world.Pack, world.Levels))
	}
	named := map[string][]*library.Entry{}
	for _, e := range x.byName {
		if e.Pack != "" && e.Origin != library.Builtin {
			named[e.Pack] = append(named[e.Pack], e)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		slices.SortStableFunc(named[name], func(a, b *library.Entry) int { return cmp.Compare(a.PackOrder, b.PackOrder) })
		packs = append(packs, Pack{name, named[name]})
	}
	return packs
}

// Packs returns the campaign, the favourites and then all other packs.
func (x *Index) Packs(favourites []string) []Pack {
	return append([]Pack{x.campaign, x.pick("Favourites", favourites)}, x.others...)
}

// Search returns the levels whose name, author, pack or id hold every word of
// a query. Those whose name starts with the query come first.
func (x *Index) Search(query string) []*library.Entry {
	var named, others []*library.Entry
	query = strings.ToLower(query)
	wanted := strings.Fields(query)
	for i, words := range x.words {
		if strings.HasPrefix(words, query) {
			named = append(named, x.byName[i])
		} else if !slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(words, word) }) {
			others = append(others, x.byName[i])
		}
	}
	return append(named, others...)
}

// Entry returns the level with an id, or nil.
func (x *Index) Entry(id string) *library.Entry { return x.byID[id] }

// Name returns a level's name, or its id if that is all that is known.
func (x *Index) Name(id string) string {
	if e := x.byID[id]; e != nil && e.Name != "" {
		return e.Name
	}
	return id
}

// After returns the level that follows one in its pack, or nil.
func (x *Index) After(id string) *library.Entry {
	packs := append(slices.Clone(x.others), x.campaign)
	for _, pack := range slices.Backward(packs) { // the narrowest come last
		if at := slices.IndexFunc(pack.Levels, func(e *library.Entry) bool { return e.ID == id }); at >= 0 {
			if at+1 == len(pack.Levels) {
				return nil
			}
			return pack.Levels[at+1]
		}
	}
	return nil
}
