package discovery

import (
	"strings"
	"testing"
	"unicode"

	"berm/netcode/protocol/action"
)

func TestAnAnswerKeepsItsTextAndIsNoLargerThanAQuery(t *testing.T) {
	info := Info{ID: "id", Name: "Zoë's 峠 game", Players: 3, Level: "berm_dunes", Password: true}
	if got, err := parseAnswer(info.Answer()); err != nil || got != info {
		t.Errorf("got %+v, %v", got, err)
	}
	info.Name, info.Level = strings.Repeat("<", 500), strings.Repeat("<", action.MaxLevelID)
	if got, err := parseAnswer(info.Answer()); err != nil || len(info.Answer()) > querySize || len(got.Name) != MaxName {
		t.Errorf("%d bytes gave %+v, %v", len(info.Answer()), got, err)
	}
}

func FuzzAnswer(f *testing.F) {
	f.Add([]byte("\xb5" + `{"name":"a\u001b[2J\n\tb","level":"\u0007","players":-1}`))
	f.Fuzz(func(t *testing.T, p []byte) {
		if info, _ := parseAnswer(p); strings.ContainsFunc(info.Name+info.Level, unicode.IsControl) || info.Players < 0 {
			t.Errorf("not safe to show: %+v", info)
		}
	})
}
