package records

import (
	"slices"
	"testing"

	"berm/game/level"
)

func TestImportKeepsSlowerTimesAndAdoptsATimeOnlyOnce(t *testing.T) {
	book, first := NewGuestBook(), level.Version{1}
	importing := func(want int, offered Time) {
		t.Helper()
		if improved, err := book.Import([]Time{offered}); improved != want || err != nil {
			t.Errorf("%+v improved %d, error %v", offered, improved, err)
		}
	}
	importing(1, Time{Level: "hill", Ticks: 400})
	if err := book.Adopt([]string{"hill"}, func(string) (level.Version, error) { return first, nil }); err != nil {
		t.Fatal(err)
	}
	importing(0, Time{Level: "hill", Ticks: 400})
	importing(0, Time{Level: "hill", Version: first, Ticks: 500, Slower: []int{600}})
	if got := book.On("hill"); len(got) != 1 || got[0].Ticks != 400 || !slices.Equal(got[0].Slower, []int{500, 600}) {
		t.Errorf("the times are %+v", got)
	}
}
