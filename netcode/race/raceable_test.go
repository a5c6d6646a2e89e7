package race_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"berm/assets/campaign"
	"berm/assets/library"
	"berm/game/level"
	"berm/netcode/race"
	"berm/netcode/race/racetest"
)

func TestWhatCanBeRaced(t *testing.T) {
	scripted := func(code string) string { return string(racetest.Strip("a", "<script><![CDATA["+code+"]]></script>")) }
	flowerless := func(file string) string { return strings.Replace(file, "EndOfLevel", "Sprite", 1) }
	killing := func(when string) string {
		return scripted("function Tick() if Game.GetTime() > 2 and " + when + " then Game.KillPlayer() end return true end")
	}
	plain := string(racetest.Strip("a", ""))
	for name, c := range map[string]struct {
		file string
		want error
	}{
		"a plain level":                 {plain, nil},
		"no flower":                     {flowerless(plain), race.ErrNoFinish},
		"a flower behind the limits":    {strings.Replace(plain, `x="16"`, `x="70"`, 1), race.ErrNoFinish},
		"a strawberry behind them":      {strings.Replace(plain, `x="8"`, `x="70"`, 1), race.ErrNoFinish},
		"no flower, and a script":       {flowerless(scripted(`function F() end`)), race.ErrNoFinish},
		"a script that lets one win":    {flowerless(scripted(`function F() Game.WinPlayer() end`)), nil},
		"a script's keys":               {scripted(`function OnLoad() Game.SetKeyHook("j", "F") return true end`), nil},
		"any number of players":         {scripted(`function F() for i = 1, Game.NumberOfPlayers() do end end`), nil},
		"at least two players":          {scripted(`function F() if Game.NumberOfPlayers() < 2 then end end`), race.ErrSeveralPlayers},
		"a second player":               {scripted(`function F() Game.SetAPlayerPosition(1, 2, 1, 1) end`), race.ErrSeveralPlayers},
		"the first player":              {scripted(`function F() Game.SetAPlayerPosition(1, 2, 1, 0) end`), nil},
		"a start in a wrecker":          {strings.Replace(plain, `x="-5"`, `x="0.5"`, 1), race.ErrNoRide},
		"a script that kills everybody": {killing("true"), race.ErrNoRide},
		"a script that kills the idle":  {killing("Game.GetPlayerPosition() < 1"), nil},
	} {
		track, err := racetest.Levels{}.Keep(level.Ref{}, []byte(c.file))
		if err != nil {
			t.Fatal(err)
		}
		if err := race.Raceable(track); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestAScriptThatFailsEarlyCannotBeRaced(t *testing.T) {
	for _, seconds := range []float64{0, 2.5} {
		script := fmt.Sprintf(`<script>function Tick() if Game.GetTime() > %v then error("broken") end return true end</script>`, seconds)
		track, err := racetest.Levels{}.Keep(level.Ref{}, racetest.Strip("a", script))
		if err != nil {
			t.Fatal(err)
		}
		if err := race.Raceable(track); err == nil || !strings.Contains(err.Error(), "broken") {
			t.Errorf("after %v s: %v", seconds, err)
		}
	}
}

func TestTheCampaignCanBeRaced(t *testing.T) {
	for _, id := range campaign.All() {
		track, _, err := racetest.Campaign(t, id).Load(level.Ref{ID: id})
		if err == nil {
			err = race.Raceable(track)
		}
		if err != nil {
			t.Errorf("%s: %v", id, err)
		}
	}
}

func TestAServersCopyIsKeptBesideOurOwn(t *testing.T) {
	const id = "berm_dune_sea"
	sources, theirs := library.Sources{Folder: t.TempDir()}, racetest.Strip(id, "")
	first := library.Open(sources)
	track, err := race.FromLibrary(first).Keep(level.Ref{ID: id}, theirs)
	first.Close()
	if err != nil {
		t.Fatal(err)
	}
	later := library.Open(sources)
	defer later.Close()
	if _, file, err := race.FromLibrary(later).Load(track.Ref); err != nil || !bytes.Equal(file, theirs) {
		t.Errorf("their version is not found again: %v", err)
	}
	if usual, _, err := race.FromLibrary(later).Load(level.Ref{ID: id}); err != nil || usual.Ref != campaign.Ref(id) {
		t.Errorf("our own is no longer the usual copy: %v", err)
	}
}
