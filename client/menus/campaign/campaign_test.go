package campaign_test

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"berm/assets/campaign"
	"berm/client/app"
	"berm/client/app/apptest"
	"berm/client/input"
	"berm/client/records"
)

// finish gives Ann a time on some levels that is a number of ticks slower than bronze.
func finish(t *testing.T, m *apptest.Machine, slower int, ids ...string) {
	t.Helper()
	for _, id := range ids {
		ref := campaign.Ref(id)
		times, _ := campaign.MedalTimes(ref)
		if err := m.Book("Ann").Submit(records.Time{Level: id, Version: ref.Version, Ticks: times.Bronze + slower}, nil); err != nil {
			t.Fatal(err)
		}
	}
	m.App.Records.Changes++
}

func riding(m *apptest.Machine, id string) {
	m.Until("a ride on "+id, func() bool { return m.Screen() == "ride" && m.FreeRide().Level.Loaded.ID == id })
}

func TestPlayLeadsToTheNextLevelAndBack(t *testing.T) {
	all := campaign.Levels()
	apptest.Play(t, app.Options{Dirs: apptest.NewHome(t, apptest.Named)}, func(m *apptest.Machine) {
		finish(t, m, 1, all[:5]...)
		m.Tap(ebiten.KeyEnter, ebiten.KeyEnter)
		riding(m, all[5])
		m.Tap(ebiten.KeyEscape)
		m.Choose("next-level")
		riding(m, all[6])
		m.Tap(ebiten.KeyEscape)
		m.Choose("choose-level")
		m.On("campaign")
		m.Tap(ebiten.KeyArrowRight, ebiten.KeyEnter)
		riding(m, all[7])
		m.Tap(ebiten.KeyEscape)
		m.Choose("choose-level")
		m.Press(0, input.ButtonX)
		m.On("levels")
	})
}

func TestMedalsOpenTheLastWorld(t *testing.T) {
	all, last := campaign.Levels(), campaign.Worlds()[5]
	apptest.Play(t, app.Options{Dirs: apptest.NewHome(t, apptest.Named)}, func(m *apptest.Machine) {
		finish(t, m, 1, all[:len(all)-len(last.Levels)]...)
		finish(t, m, 0, all[:last.Medals-1]...)
		m.Tap(ebiten.KeyEnter, ebiten.KeyEnter)
		riding(m, all[last.Medals-1]) // the first without a medal
		m.Tap(ebiten.KeyEscape)
		m.Choose("choose-level")
		m.TabTo("worlds")
		m.Tap(ebiten.KeyEnd, ebiten.KeyEnter, ebiten.KeyHome, ebiten.KeyEnter)
		m.On("message")
		m.Tap(ebiten.KeyEnter)
		m.On("campaign")

		finish(t, m, 0, all[last.Medals-1])
		m.Tap(ebiten.KeyEnter)
		riding(m, last.Levels[0])
	})
}
