package server_test

import (
	"slices"
	"testing"
	"time"

	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/session"
)

func hills(version byte) level.Ref { return level.Ref{ID: "hills", Version: level.Version{version}} }

func (p *player) sees() (names []string) {
	for rider := range p.frames() {
		other, _ := p.Player(rider.Client)
		names = append(names, other.Name)
	}
	return slices.Sorted(slices.Values(names))
}

func TestRidersSeeOnlyTheirOwnVersionAndXMoto(t *testing.T) {
	for packaged, seenByXMoto := range map[level.Version][]string{hills(1).Version: {"Ann", "Bob"}, {}: {"Ann", "Bob", "Cy"}} {
		inLab(t, func(l *lab) {
			l.Hooks.PackagedVersion = func(string) level.Version { return packaged }
			ann, bob, cy := l.join("Ann", ""), l.join("Bob", ""), l.join("Cy", "")
			ann.SetLevel(hills(1))
			bob.SetLevel(hills(1))
			cy.SetLevel(hills(2))
			l.compact = false
			eve := l.join("Eve", "hills")
			ride(time.Second, 1, ann, bob, cy, eve)
			l.want("Ann", ann.sees(), "Bob", "Eve")
			l.want("Cy", cy.sees(), "Eve")
			l.want("X-Moto", eve.sees(), seenByXMoto...)
			ann.SendOutcome(0, action.Outcome{Finished: true})
			_, here := received[*action.Outcome](bob)
			_, there := received[*action.Outcome](cy)
			if len(here) != 1 || len(there) != 0 {
				l.Errorf("%d outcomes on the same version, and %d on another", len(here), len(there))
			}
		})
	}
}

func TestALevelIsFetchedInTheVersionAskedFor(t *testing.T) {
	inLab(t, func(l *lab) {
		for _, version := range []byte{1, 2} {
			file := func(ref level.Ref) ([]byte, error) { return ref.Version[:1], nil }
			l.begin(session.Options{Name: "Sender", LevelFile: file}).SetLevel(hills(version))
		}
		bob := l.join("Bob", "")
		for asked, want := range map[byte][]byte{0: {1}, 1: {1}, 2: {2}, 3: nil} {
			download := bob.Fetch(hills(asked))
			wait(time.Second)
			if got := download.Progress(); !got.Done || !slices.Equal(got.File, want) || (got.Err == nil) != (want != nil) {
				l.Errorf("version %d: got %+v", asked, got)
			}
		}
	})
}
