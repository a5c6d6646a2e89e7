package explain

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"berm/netcode/join"
	"berm/netcode/link"
	"berm/netcode/nat/detect"
	"berm/netcode/nat/invite"
	"berm/ui/locale"
)

func TestEachStageOfJoiningIsTold(t *testing.T) {
	for want, report := range map[string]join.Report{
		"Looking for a way to the host.":                        {Stage: join.Connecting},
		"Connected through a relay, by TCP as UDP is blocked.":  {Stage: join.Connected, Path: link.Relayed, TCP: true},
		"The host has gone quiet. Waiting for it to come back.": {Stage: join.Repairing, Err: join.ErrHostSilent},
		"The line broke. Trying again.":                         {Stage: join.Repairing, Err: errors.New("the line broke")},
		"You have left the game.":                               {Stage: join.Failed, Err: join.ErrLeft},

		"The rendezvous server cannot be reached. Send this reply code to the host, who pastes it into the game.": {
			Stage: join.AwaitingHost, ReplyReason: join.RendezvousUnreachable,
		},
	} {
		if got := Report(locale.English(), report); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFailedSearchListsWhatWasTriedAndWhatToDo(t *testing.T) {
	err := &join.NoWayError{Causes: []error{join.ErrPortSilent, &join.RendezvousError{Server: "a:1"}, join.ErrHostNoSTUN}}
	const want = "no way to the host worked: the host's port does not answer; the rendezvous server a:1 cannot be reached; " +
		"no STUN server answered the host, so codes cannot be swapped. Ask the host to turn on UPnP in their router, " +
		"or to set a rendezvous server with a relay (berm-server --public), or host the game yourself"
	if got := CheckFailure(locale.English(), err); got != want {
		t.Errorf("got %q", got)
	}
	err.NAT = detect.Symmetric
	if got := Error(locale.English(),
		err); !strings.HasSuffix(got, "or try another network.") || !strings.Contains(got, NAT(locale.English(), detect.Symmetric)) {
		t.Errorf("behind a strict router: %q", got)
	}
}

func TestAnUnusableCodeIsToldByItsKind(t *testing.T) {
	code, reply := invite.Invite{}.String(), invite.Reply{}.String()
	for want, err := range map[string]error{
		"This invite is cut short: copy and paste all of it.":                        second(invite.Parse(code[:20])),
		"This is a guest's reply code: the host pastes it where the game is hosted.": second(invite.Parse(reply)),
		"This is an invite: paste the reply code that the guest sends back.":         second(invite.ParseReply(code)),
		"This reply code is mistyped: copy and paste it again.":                      second(invite.ParseReply("hello")),
		"This invite has expired: ask the host for a new one.":                       fmt.Errorf("dialling: %w", invite.ErrExpired),
	} {
		if got := Error(locale.English(), err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
