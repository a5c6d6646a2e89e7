package invite

import (
	"errors"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// Codes are pasted between releases, so these two must stay readable.
const (
	inviteFixture = "berm1-8xnmkr0g041061050r3gg28a1c61a5gq30chm6rw3mf11g58045hj8011pw00000000000000000008g4cmcp03h071n0cgcdnjpax1ecnw62vbgdhjzz0gt"
	replyFixture  = "reply1-3vyfzeq9ktmetc080w30a103080mhjr0e419rg38rrsp80e3a7xkvqg"
)

func now() time.Time { return time.Unix(1_800_000_000, 0) }

func sampleInvite() Invite {
	return Invite{
		Key:        Key{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12},
		Secret:     Secret{21, 22, 23, 24, 25, 26, 27, 28, 29, 30},
		Expires:    now().Add(time.Hour),
		Direct:     []netip.AddrPort{netip.MustParseAddrPort("192.168.1.11:4130"), netip.MustParseAddrPort("[2001:db8::1]:4131")},
		Punch:      []netip.AddrPort{netip.MustParseAddrPort("203.0.113.1:50000")},
		Rendezvous: "meet.example:4130",
	}
}

func sampleReply() Reply {
	return Reply{Invite: sampleInvite().Secret.Tag(), Attempt: Attempt{8, 7, 6, 5, 4, 3, 2, 1}, Candidates: []Candidate{
		{Addr: netip.MustParseAddrPort("203.0.113.2:40000")},
		{Addr: netip.MustParseAddrPort("198.51.100.1:50001"), Via: RelayByTCP},
	}}
}

func TestFixtures(t *testing.T) {
	if got := sampleInvite().String(); got != inviteFixture {
		t.Errorf("invite = %s", got)
	}
	if got := sampleReply().String(); got != replyFixture {
		t.Errorf("reply = %s", got)
	}
	if got, err := ParseReply(replyFixture); err != nil || !reflect.DeepEqual(got, sampleReply()) {
		t.Errorf("ParseReply = %+v, %v", got, err)
	}
}

func TestAnInviteSurvivesMessengersAndHands(t *testing.T) {
	code := inviteFixture
	for _, text := range []string{
		code,
		strings.ToUpper(code),
		"\ufeff  " + code + "\r\n",
		code[:30] + "\r\n  " + code[30:60] + "\u200b" + code[60:],
		"invite: " + code,
		"Come and play Berm: “" + code + "”.",
		"`" + code + "`",
		"berm1\u2011" + strings.NewReplacer("0", "O", "1", "l").Replace(code[6:]),
	} {
		if got, err := Parse(text); err != nil || !reflect.DeepEqual(got, sampleInvite()) || !IsCode(text) {
			t.Errorf("Parse(%q) = %+v, %v; IsCode %v", text, got, err, IsCode(text))
		}
	}
}

func TestEveryCutIsCalledACut(t *testing.T) {
	for end := len("berm1-"); end < len(inviteFixture); end++ {
		if _, err := Parse(inviteFixture[:end]); !errors.Is(err, ErrCutShort) {
			t.Errorf("cut at %d: %v", end, err)
		}
	}
}

func TestEveryTypoIsCaught(t *testing.T) {
	for i := range inviteFixture {
		for _, typo := range digits + "u" {
			text := inviteFixture[:i] + string(typo) + inviteFixture[i+1:]
			_, err := Parse(text)
			// The version and the length come first, and a typo there reads as what it says.
			early := i < len("berm1-00") && (errors.Is(err, ErrCutShort) || errors.Is(err, ErrNewer))
			if text != inviteFixture && (!errors.Is(err, ErrMistyped) && !early || !IsCode(text)) {
				t.Fatalf("%q at %d: %v; IsCode %v", typo, i, err, IsCode(text))
			}
		}
	}
}

func TestTheReadersClockDoesNotMatter(t *testing.T) {
	for _, expires := range []time.Time{time.Unix(1, 0), time.Now().Add(-time.Minute), time.Now().AddDate(10, 0, 0)} {
		if _, err := Parse(Invite{Expires: expires}.String()); err != nil {
			t.Errorf("an invite until %v: %v", expires, err)
		}
	}
}

func TestOtherRefusals(t *testing.T) {
	if _, err := Parse("berm2-" + inviteFixture[6:]); !errors.Is(err, ErrNewer) {
		t.Errorf("newer invite: %v", err)
	}
	if _, err := Parse(replyFixture); err == nil || !strings.Contains(err.Error(), "reply code") {
		t.Errorf("reply as invite: %v", err)
	}
	if _, err := ParseReply(inviteFixture); err == nil || !strings.Contains(err.Error(), "is an invite") {
		t.Errorf("invite as reply: %v", err)
	}
}

func TestAddressesAreNotCodes(t *testing.T) {
	for _, text := range []string{
		"", "berm", "berm-server", "berm1-box", "berm1-lounge-machine.example", "berm1-lounge-machine:4131",
		"192.168.1.2", "[2001:db8:aaaa:bbbb:cccc:dddd:eeee:ffff]:4130",
	} {
		if IsCode(text) {
			t.Errorf("IsCode(%q)", text)
		}
	}
}

// FuzzParse also wraps its input in a right checksum, to reach the addresses.
func FuzzParse(f *testing.F) {
	for word, code := range map[string]string{inviteWord: inviteFixture, replyWord: replyFixture} {
		body, _ := unwrap(word, code)
		f.Add([]byte(code))
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, text := range []string{string(data), encode(inviteWord, data), encode(replyWord, data)} {
			IsCode(text)
			if inv, err := Parse(text); err == nil {
				if again, err := Parse(inv.String()); err != nil || !reflect.DeepEqual(again, inv) {
					t.Errorf("%+v came back as %+v, %v", inv, again, err)
				}
			}
			if reply, err := ParseReply(text); err == nil {
				if again, err := ParseReply(reply.String()); err != nil || !reflect.DeepEqual(again, reply) {
					t.Errorf("%+v came back as %+v, %v", reply, again, err)
				}
			}
		}
	})
}

func TestACodeWithMoreAddressesThanBermWritesIsRefused(t *testing.T) {
	addr := netip.MustParseAddrPort("203.0.113.1:4130")
	parseInvite := func(direct, punch int) error {
		addrs := []netip.AddrPort{addr}
		_, err := Parse(Invite{Direct: slices.Repeat(addrs, direct), Punch: slices.Repeat(addrs, punch)}.String())
		return err
	}
	parseReply := func(own, relayed int) error {
		candidates := append(slices.Repeat([]Candidate{{addr, NoRelay}}, own), slices.Repeat([]Candidate{{addr, RelayByUDP}}, relayed)...)
		_, err := ParseReply(Reply{Candidates: candidates}.String())
		return err
	}
	if err := errors.Join(parseInvite(6, 5), parseReply(5, 4)); err != nil {
		t.Errorf("the longest honest codes: %v", err)
	}
	for i, err := range []error{parseInvite(7, 0), parseInvite(0, 6), parseReply(6, 0), parseReply(0, 5)} {
		if !errors.Is(err, ErrMistyped) {
			t.Errorf("code %d: %v", i, err)
		}
	}
}
