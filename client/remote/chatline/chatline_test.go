package chatline_test

import (
	"slices"
	"testing"

	"berm/client/remote/chatline"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
)

func recipients() []chatline.Recipient {
	return []chatline.Recipient{
		{ID: 1, Name: "Bob"}, {ID: 2, Name: "Bob Two"}, {ID: 3, Name: "山田"}, {ID: 4, Name: "Twin"}, {ID: 5, Name: "twin"},
	}
}

func TestLinesAreSentAndShown(t *testing.T) {
	for _, c := range []struct {
		typed, sent, shown string
		to                 []action.ID
	}{
		{"hello", "hello", "Zoë: hello", nil},
		{"/ME waves", "Zoë waves", "* Zoë waves", nil},
		{"//home", "/home", "Zoë: /home", nil},
		{"/msg bob two o'clock?", "Bob Two*: o'clock?", "Zoë to Bob Two (private): o'clock?", []action.ID{2}},
		{"/w Bob hi", "Bob*: hi", "Zoë to Bob (private): hi", []action.ID{1}},
		{"山田*: こんにちは", "山田*: こんにちは", "Zoë to 山田 (private): こんにちは", []action.ID{3}},
	} {
		request, err := chatline.Parse(c.typed, "Zoë", recipients())
		if err != nil || request.Say.Text != c.sent || !slices.Equal(request.Say.To, c.to) {
			t.Fatalf("%q became %+v, %v", c.typed, request.Say, err)
		}
		if shown, _ := chatline.Format(locale.English(), "Zoë", request.Say); shown != c.shown {
			t.Errorf("%q is shown as %q", c.typed, shown)
		}
	}
}

func TestAMisaddressedLineGoesNowhere(t *testing.T) {
	for _, typed := range []string{
		"/msg Nobody secret", "Bbo*: secret", "/msg twin secret", "/msg Bob", "/msg Bob #2 secret", "/msg Bob (2) secret",
		"/mgs Bob secret", "/name",
	} {
		if request, err := chatline.Parse(typed, "Zoë", recipients()); err == nil || request.Say != nil {
			t.Errorf("%q became %+v, %v", typed, request.Say, err)
		}
	}
}

func TestASecondLineCannotPassForAnotherPlayers(t *testing.T) {
	if shown, _ := chatline.Format(locale.English(), "Eve", &action.Chat{Text: "hi\nBob: I give up"}); shown != "Eve: hi\n    Bob: I give up" {
		t.Errorf("shown as %q", shown)
	}
}
