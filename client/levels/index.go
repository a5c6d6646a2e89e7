package levels

import (
	"slices"
	"strings"

	"berm/assets/library"
	"berm/assets/xmoto/lists"
	"berm/client/records"
	"berm/ui/locale"
)

// Level is a level with all that a list needs to sort and search it.
type Level struct {
	*library.Entry
	// Name and Description stand before the entry's, since those of Berm's own levels are translated.
	Name, Description string
	// Place is its position in [Index.Levels].
	Place int
	// Listing is what X-Moto's site says of it, or zero.
	Listing lists.Level
	Targets records.Targets
	// PackName and PackOrder are from the listing or, failing that, from the level's file.
	PackName, PackOrder string
	// SortAuthor and SortPack are in lower case.
	SortAuthor, SortPack string

	words string // what a search looks at, in lower case and starting with the name
}

// Index is a catalogue arranged for menus. It never changes.
type Index struct {
	library.Catalogue
	// Levels is every level, by name.
	Levels []*Level
	// Packs is the campaign, the levels of each origin, all levels, and then the packs that have names.
	Packs []Pack

	byID     map[string]*Level
	language *locale.Catalogue // that the names are in
}

// NewIndex arranges a catalogue. That takes a while for thousands of levels.
func NewIndex(tr *locale.Translator, catalogue library.Catalogue) *Index {
	x := &Index{Catalogue: catalogue, language: tr.Catalogue(), byID: make(map[string]*Level, len(catalogue.Entries))}
	for i := range catalogue.Entries {
		l := x.describe(tr, &catalogue.Entries[i])
		x.byID[l.ID], x.Levels = l, append(x.Levels, l)
	}
	slices.SortFunc(x.Levels, func(a, b *Level) int { return strings.Compare(a.words, b.words) })
	for place, l := range x.Levels {
		l.Place = place
	}
	x.Packs = x.packs(tr)
	return x
}

func (x *Index) describe(tr *locale.Translator, e *library.Entry) *Level {
	l := &Level{Entry: e, Targets: x.Targets(e), PackName: Localise(tr, e, e.Pack), PackOrder: e.PackOrder}
	l.Name, l.Description = Localise(tr, e, e.Name), Localise(tr, e, e.Description)
	l.Listing, _ = x.Listing(e)
	if l.Listing.Pack != "" {
		l.PackName, l.PackOrder = l.Listing.Pack, l.Listing.PackOrder
	}
	l.SortAuthor, l.SortPack = sortable(e.Author), sortable(l.PackName)
	l.words = strings.Join([]string{sortable(l.Title()), l.SortAuthor, l.SortPack, sortable(e.ID)}, "\n")
	return l
}

// Localise translates a text from a level's file, if the level is one of Berm's own.
func Localise(tr *locale.Translator, e *library.Entry, text string) string {
	if e.Origin != library.Builtin {
		return text
	}
	return tr.Content(locale.LevelContext, text)
}

func sortable(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// Title returns the level's name, or its id if it has none.
func (l *Level) Title() string {
	if strings.TrimSpace(l.Name) == "" {
		return l.ID
	}
	return l.Name
}

// Query is the words of a search, in lower case.
type Query []string

// ParseQuery splits what a player has typed.
func ParseQuery(typed string) Query { return strings.Fields(strings.ToLower(typed)) }

// Matches reports whether a text in lower case holds every word.
func (q Query) Matches(text string) bool {
	return !slices.ContainsFunc(q, func(word string) bool { return !strings.Contains(text, word) })
}

// Search returns the levels whose name, author, pack or id match a query. Those whose name starts with it come first.
func Search(among []*Level, query Query) []*Level {
	var named, others []*Level
	start := strings.Join(query, " ")
	for _, l := range among {
		if strings.HasPrefix(l.words, start) {
			named = append(named, l)
		} else if query.Matches(l.words) {
			others = append(others, l)
		}
	}
	return append(named, others...)
}

// Level returns the level with an id, or nil.
func (x *Index) Level(id string) *Level { return x.byID[id] }

// Entry returns the catalogue's entry for an id, or nil.
func (x *Index) Entry(id string) *library.Entry {
	if l := x.byID[id]; l != nil {
		return l.Entry
	}
	return nil
}

// Name returns a level's name, or its id if that is all that is known.
func (x *Index) Name(id string) string {
	if l := x.byID[id]; l != nil {
		return l.Title()
	}
	return id
}
