package tunnel

import (
	"errors"
	"net/netip"
	"testing"

	"berm/netcode/nat/invite"
)

func TestAKnockIsAnsweredOnlyByItsOwnHost(t *testing.T) {
	inv := invite.Invite{Key: invite.Key{1}, Secret: invite.NewSecret()}
	port := &DirectPort{Key: inv.Key, Honours: func(tag invite.Tag) bool { return tag == inv.Secret.Tag() }}
	from := netip.MustParseAddrPort("[2001:db8::7]:5000")
	stale, foreign := inv, inv
	stale.Secret, foreign.Key = invite.NewSecret(), invite.Key{2}
	for want, inv := range map[error]invite.Invite{nil: inv, invite.ErrExpired: stale, ErrStranger: foreign} {
		answer := port.answer(knockFor(inv), from)
		if len(answer) > knockSize {
			t.Errorf("an answer of %d bytes amplifies a knock", len(answer))
		}
		if outside, err := readAnswer(answer, inv); !errors.Is(err, want) || err == nil && outside != from {
			t.Errorf("got %s, %v; want %v", outside, err, want)
		}
	}
}

func FuzzKnock(f *testing.F) {
	port := &DirectPort{Honours: func(invite.Tag) bool { return true }}
	from := netip.MustParseAddrPort("203.0.113.1:9")
	f.Add(knockFor(invite.Invite{}))
	f.Add(port.answer(knockFor(invite.Invite{}), from))
	f.Fuzz(func(t *testing.T, p []byte) {
		if answer := port.answer(p, from); len(answer) > len(p) {
			t.Errorf("%d bytes drew %d", len(p), len(answer))
		}
		if outside, err := readAnswer(p, invite.Invite{}); err == nil && outside.Addr().Zone() != "" {
			t.Errorf("text from the network in %q", outside)
		}
	})
}
