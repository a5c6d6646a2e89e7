package levels_test

import (
	"fmt"
	"slices"
	"testing"

	"berm/assets/library"
	"berm/client/levels"
	"berm/game/level"
)

func own(id, name, author, pack, order string) library.Entry {
	return library.Entry{
		Info: level.Info{ID: id, Name: name, Author: author, Pack: pack, PackOrder: order},
		File: library.File{Origin: library.Own},
	}
}

func ids(entries []*library.Entry) (ids []string) {
	for _, e := range entries {
		ids = append(ids, e.ID)
	}
	return ids
}

func TestIndex(t *testing.T) {
	x := levels.NewIndex(library.Catalogue{Entries: []library.Entry{
		own("c", "Alpine Hill", "Zoë", "Cup", "2"), own("a", "Zigzag hill", "Ann", "Cup", "1"), own("b", "marsh", "ZOË", "", ""),
	}})
	packs := map[string][]string{}
	for _, pack := range x.Packs([]string{"b", "gone"}) {
		packs[pack.Name] = ids(pack.Levels)
	}
	for what, c := range map[string][2][]string{
		"a pack goes by its own order": {packs["Cup"], {"a", "c"}},
		"all levels go by name":        {packs["My levels"], {"c", "b", "a"}},
		"favourites that exist":        {packs["Favourites"], {"b"}},
		"a search ignores case":        {ids(x.Search("zoë")), {"c", "b"}},
		"a search needs every word":    {ids(x.Search(" HILL  ann ")), {"a"}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", what, c[0], c[1])
		}
	}
	if next := x.After("a"); next == nil || next.ID != "c" || x.After("c") != nil {
		t.Errorf("after a comes %v, and after c %v", next, x.After("c"))
	}
}

func BenchmarkBrowser(b *testing.B) {
	for _, count := range []int{3500, 35000} {
		var catalogue library.Catalogue
		for i := range count {
			name, author, pack := fmt.Sprint("Level ", i*7919%count), fmt.Sprint("Author ", i%300), fmt.Sprint("Pack ", i%90)
			catalogue.Entries = append(catalogue.Entries, own(fmt.Sprint("id", i), name, author, pack, ""))
		}
		index := levels.NewIndex(catalogue)
		b.Run(fmt.Sprint("index/", count), func(b *testing.B) {
			for b.Loop() {
				levels.NewIndex(catalogue)
			}
		})
		b.Run(fmt.Sprint("search/", count), func(b *testing.B) {
			for b.Loop() {
				index.Search("author 12")
			}
		})
	}
}
