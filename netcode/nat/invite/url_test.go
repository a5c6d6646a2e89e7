package invite_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"berm/netcode/nat/invite"
)

func TestALinkGivesBackItsTargetAsBrowsersPassItOn(t *testing.T) {
	code := invite.Invite{Secret: invite.NewSecret(), Expires: time.Now()}.String()
	for _, target := range []string{code, "example.org", "192.0.2.1:4131", "[2001:db8::1]:4130"} {
		escaped := strings.NewReplacer("[", "%5B", "]", "%5D").Replace(target)
		for _, text := range []string{
			invite.URL(target), invite.URL(target) + "/", invite.URL(escaped), " BERM://JOIN/" + target + "\r\n",
			"berm:" + target, "berm://" + target + "/", target,
		} {
			if got, err := invite.FromURL(text); got != target || err != nil {
				t.Errorf("%q gives %q, %v", text, got, err)
			}
		}
	}
}

func TestAMachineCalledBermIsNotALink(t *testing.T) {
	if got, err := invite.FromURL("berm:4130"); got != "berm:4130" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestALinkThatHoldsAnythingElseIsRefused(t *testing.T) {
	for _, rest := range []string{
		"//", "//join", "//join/", "--host", "//join/--config=x", "//join/%2D-host", `//join/a" --host "`, "//join/a%20--host",
		"//join/a%0Ab", "//join/a%00", "//join/a%zz", "//edit/level.lvl", "//join/../a", "//join/a?password=b", "//join/a#b",
		"//good.example@bad.example", "//join/ex\u0430mple.org", "//join/\u212a.example", "//join/a\u202eb", "//join/berm:a",
		"//join/" + strings.Repeat("a", 600),
	} {
		if got, err := invite.FromURL("berm:" + rest); !errors.Is(err, invite.ErrBadURL) {
			t.Errorf("berm:%s gives %q, %v", rest, got, err)
		}
	}
}
