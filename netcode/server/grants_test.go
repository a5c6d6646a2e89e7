package server

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"berm/game/profile"
	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

func TestGrantsStayUniqueWhateverHappens(t *testing.T) {
	wish := rapid.Custom(func(t *rapid.T) action.Seat {
		return action.Seat{
			Profile: profile.ID{rapid.ByteRange(0, 3).Draw(t, "profile")}, Livery: rapid.Uint8Range(0, 5).Draw(t, "livery"),
			Name: rapid.SampledFrom([]string{"Ann", "ANN", "Ann #2", "Ａｎｎ", "sixteen letters!", "sixteen letters?"}).Draw(t, "name"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		g, now := newGrants(), time.Unix(0, 0)
		var machines [action.Liveries / action.MaxSeats][]grant
		for range 40 {
			i := rapid.IntRange(0, len(machines)-1).Draw(t, "machine")
			key := identity.Fingerprint{1, byte(i % 2)} // two are windows of one installation
			now = now.Add(time.Duration(rapid.IntRange(0, 60).Draw(t, "seconds")) * time.Second)
			if wishes := rapid.SliceOfN(wish, 0, action.MaxSeats).Draw(t, "wishes"); len(wishes) > 0 {
				machines[i] = g.change(now, key, machines[i], wishes)
			} else {
				g.release(machines[i])
				g.reserve(now, key, machines[i])
				machines[i] = nil
			}
			all, names, liveries := slices.Concat(machines[:]...), map[string]bool{}, map[uint8]bool{}
			for _, given := range all {
				names[action.NameKey(action.CleanName(given.seat.Name))], liveries[given.seat.Livery] = true, true
			}
			if len(names) != len(all) || len(liveries) != len(all) || names[""] || liveries[anyLivery] {
				t.Fatalf("granted %+v", all)
			}
		}
		g.release(slices.Concat(machines[:]...))
		g.expire(now.Add(ReserveTime))
		if len(g.names)+len(g.reserved)+len(g.queue) > 0 || g.worn != g.kept || g.worn != [action.Liveries]int{} {
			t.Fatalf("left over: %+v", g)
		}
	})
}

// namesakes grants seats to many machines that all wish for the same.
func namesakes(machines int) (all [][]grant) {
	g, wishes := newGrants(), slices.Repeat([]action.Seat{{Name: "Player 1"}}, action.MaxSeats)
	for range machines {
		all = append(all, g.change(time.Time{}, identity.Fingerprint{}, nil, wishes))
	}
	return all
}

func TestOnAFullServerNamesAndNeighboursStillDiffer(t *testing.T) {
	names := map[string]bool{}
	for _, machine := range namesakes(200) {
		liveries := map[uint8]bool{}
		for _, given := range machine {
			if names[given.seat.Name] || liveries[given.seat.Livery] {
				t.Fatalf("granted %+v", machine)
			}
			names[given.seat.Name], liveries[given.seat.Livery] = true, true
		}
	}
}

func BenchmarkGrantsFor5000Namesakes(b *testing.B) {
	for b.Loop() {
		namesakes(5000)
	}
}
