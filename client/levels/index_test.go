package levels_test

import (
	"slices"
	"testing"

	"berm/assets/library"
	"berm/assets/xmoto/lists"
	"berm/client/levels"
	"berm/game/level"
	"berm/ui/locale"
)

func own(id, name, author, pack, order string) library.Entry {
	return library.Entry{
		Info: level.Info{ID: id, Name: name, Author: author, Pack: pack, PackOrder: order},
		File: library.File{Origin: library.Own},
	}
}

func ids(found []*levels.Level) (ids []string) {
	for _, l := range found {
		ids = append(ids, l.ID)
	}
	return ids
}

func TestIndex(t *testing.T) {
	packaged := own("d", "Dune", "Cy", "", "")
	packaged.Origin = library.Packaged
	x := levels.NewIndex(locale.English(), library.Catalogue{
		Entries: []library.Entry{
			own("c", "Alpine Hill", "Zoë", "Cup", "2"), own("a", "Zigzag hill", "Ann", "Cup", "1"), own("b", "marsh", "ZOË", "", ""),
			packaged,
		},
		Lists: lists.Merge(lists.Copy{Levels: []lists.Level{{ID: "d", Pack: "cup", PackOrder: "3"}}}),
	})
	search := func(typed string) []string { return ids(levels.Search(x.Levels, levels.ParseQuery(typed))) }
	for what, c := range map[string][2][]string{
		"a pack goes by its own order, and has what X-Moto lists in it": {ids(x.PackOf("a").Levels), {"a", "c", "d"}},

		"all levels go by name":     {ids(x.PackOf("b").Levels), {"c", "d", "b", "a"}},
		"a search ignores case":     {search("zoë"), {"c", "b"}},
		"a search needs every word": {search(" HILL  ann "), {"a"}},
		"a name's start is first":   {search("z"), {"a", "c", "b"}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", what, c[0], c[1])
		}
	}
}
