package explain

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/conn"
	"berm/netcode/session"
	"berm/ui/locale"
)

func TestConnectionErrorsAreToldWithTheirValues(t *testing.T) {
	until := time.Date(2000, time.January, 31, 0, 0, 0, 0, time.Local).Unix()
	for want, err := range map[string]error{
		"You are banned from this server until 2000-01-31 00:00.": conn.Refuse(action.ReasonBanned, action.Number(until)),

		"Bob was kicked: cool off!":                 conn.Refuse(action.ReasonSeatKicked, action.Text("Bob"), action.Text("cool off!")),
		"You were kicked.":                          conn.Refuse(action.ReasonKicked),
		"The server gave no reason.":                conn.Refusal{},
		"Come back on Sunday.":                      conn.Refusal{Notice: action.Notice{Reason: 255, Text: "come back on Sunday"}},
		"The server's name was not found: nowhere.": session.NameError{Name: "nowhere"},
	} {
		if got := Error(locale.English(), fmt.Errorf("joining: %w", err)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnUnansweredCallNamesThePortAndTheFirewall(t *testing.T) {
	got := Error(locale.English(), session.UnreachableError{Addr: &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 4301}})
	for _, want := range []string{"192.0.2.1:4301", "port 4301", "TCP and UDP", "host's firewall"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

// A reason that has English at the server and no sentence here could not be translated.
func TestEveryReasonHasASentence(t *testing.T) {
	const unexplained = "Unexplained."
	for reason := range action.Reason(1024) {
		n := action.NewNotice(reason)
		if n.Text == "" || reason == action.ReasonNoStockLevel { // only X-Moto is sent that one
			continue
		}
		n.Text = unexplained
		if Notice(locale.English(), n) == unexplained && refused(locale.English(), n) == unexplained {
			t.Errorf("reason %d has none", reason)
		}
	}
}

func TestAnUnknownNoticeIsShownInTheServersWords(t *testing.T) {
	if got := Notice(locale.English(), &action.Notice{Reason: 9999, Text: "Ann has set a record."}); got != "Ann has set a record." {
		t.Errorf("got %q", got)
	}
}
