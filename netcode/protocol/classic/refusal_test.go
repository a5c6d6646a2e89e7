package classic

import (
	"testing"

	"berm/netcode/protocol/action"
)

func TestARefusalsReasonIsFoundInItsText(t *testing.T) {
	notices := []*action.Notice{action.NewNotice(action.ReasonBanned, action.Number(949276800)), {Text: "Go away"}}
	for _, known := range refusals {
		notices = append(notices, action.NewNotice(known.reason))
	}
	for _, sent := range notices {
		if got := parseRefusal(sent.Text); got.Notice != *sent {
			t.Errorf("got %+v, want %+v", got.Notice, *sent)
		}
	}
}

func TestANoticeReachesEveryVersionAsEnglishChat(t *testing.T) {
	notice := action.NewNotice(action.ReasonRaceOpened, action.Text("Ann"))
	for v := Oldest; v <= Newest; v++ {
		got, err := v.Append(nil, action.FromServer(notice))
		want, _ := v.Append(nil, action.FromServer(&action.Chat{Text: "Ann has opened a race."}))
		if err != nil || string(got) != string(want) {
			t.Errorf("version %d: got %q, %v", v, got, err)
		}
	}
}
