package viewport

import (
	"fmt"
	"testing"
)

func TestAMessageForEverySeatShowsOnce(t *testing.T) {
	s := SplitScreen{panes: make([]pane, 3)}
	s.panes[0].display.Messages = []string{"Mind the gap", "Press Up", "Nearly there"}
	s.panes[1].display.Messages = []string{"Mind the gap", "Press A", "Nearly there"}
	s.panes[2].display.Messages = []string{"Press R", "Mind the gap"}
	s.shareMessages()
	got := fmt.Sprint(s.messages, s.panes[0].display.Messages, s.panes[1].display.Messages, s.panes[2].display.Messages)
	if want := "[Mind the gap] [Press Up Nearly there] [Press A Nearly there] [Press R]"; got != want {
		t.Errorf("the shared messages and each seat's are %s, want %s", got, want)
	}
}
