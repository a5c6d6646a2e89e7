package records

import (
	"testing"

	"berm/assets/campaign"
	"berm/assets/xmoto/lists"
	"berm/game/level"
	"berm/game/level/maker"
)

func TestMedalsFollowXMotosRule(t *testing.T) {
	targets := TargetsOf(level.Ref{ID: "any"}, maker.Finish{}, lists.Record{Player: "Cy", Ticks: 1900})
	for best, want := range map[int]struct {
		medal, next Medal
		toBeat      int
	}{
		0: {NoMedal, Bronze, 2375}, 2376: {NoMedal, Bronze, 2375}, 2375: {Bronze, Silver, 2111}, 2112: {Bronze, Silver, 2111},
		2111: {Silver, Gold, 2000}, 2001: {Silver, Gold, 2000}, 2000: {Gold, NoMedal, 1900}, 1800: {Gold, NoMedal, 0},
	} {
		next, toBeat := targets.Next(best)
		if medal := targets.MedalOf("Ann", best); medal != want.medal || next != want.next || toBeat != want.toBeat {
			t.Errorf("%d earns %v, and then %v takes %d; want %v", best, medal, next, toBeat, want)
		}
	}
	if targets.MedalOf("Cy", 1900) != Platinum || targets.MedalOf("Cy", 0) != NoMedal || (Targets{}).MedalOf("", 5) != NoMedal {
		t.Error("platinum is for the holder who has finished, and nobody else")
	}
}

func TestALevelsOwnMedalsOutrankTheRecords(t *testing.T) {
	shipped, made, record := campaign.Ref(campaign.Levels()[0]), maker.Finish{Gold: 7, Silver: 8, Bronze: 9}, lists.Record{Ticks: 1}
	own, _ := campaign.MedalTimes(shipped)
	if got := TargetsOf(shipped, made, record); got != (Targets{own.Gold, own.Silver, own.Bronze, record}) {
		t.Errorf("the campaign's are %+v", got)
	}
	if got := TargetsOf(level.Ref{ID: "any"}, made, record); got != (Targets{7, 8, 9, record}) {
		t.Errorf("the maker's are %+v", got)
	}
}
