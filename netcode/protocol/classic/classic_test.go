package classic

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/action/actiontest"
)

// pieces returns its bytes in reads of drawn sizes.
type pieces struct {
	t    *rapid.T
	data []byte
}

func (p *pieces) Read(b []byte) (int, error) {
	if len(p.data) == 0 {
		return 0, io.EOF
	}
	n := copy(b, p.data[:rapid.IntRange(1, len(p.data)).Draw(p.t, "read")])
	p.data = p.data[n:]
	return n, nil
}

func TestEveryActionSurvivesAnySplitOfTheStream(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, actions := actiontest.Rider(t), actiontest.Classic(t)
		var stream []byte
		for _, a := range actions {
			var err error
			stream, err = Newest.Append(stream, action.Packet{From: from, Action: a})
			if err != nil {
				t.Fatalf("%T: %v", a, err)
			}
		}
		var d Decoder
		r := bufio.NewReaderSize(&pieces{t, stream}, 64)
		for _, a := range actions {
			got, err := d.Read(r)
			if diff := cmp.Diff(action.Packet{From: from, Action: a}, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Fatalf("%T: %v\n%s", a, err, diff)
			}
		}
	})
}

func sized(rest string) string { return fmt.Sprintf("%d\n%s", len(rest), rest) }

func TestMalformedPacketsAreRefused(t *testing.T) {
	nan := "\x02\x00\x00\x00\x00\x00\xc0\x7f" + strings.Repeat("\x00", 36)
	for packet, want := range map[string]error{
		"0\n":                                   errSize,
		"-5\n":                                  errSize,
		"\n":                                    errSize,
		"0000019\n-1\n0\nmessage\nhello\n":      errSize,
		"GET / HTTP/1.1\r\n":                    errSize,
		"8188\n":                                errTooLong,
		"19\n-1\n0\nmess":                       action.ErrCutShort,
		sized("-2\n0\nmessage\nx\n"):            errHeader,
		sized("0\n4\nmessage\nx\n"):             errHeader,
		sized("0\n0\nmessage\nx"):               errHeader,
		sized("0\n0\nMessage\nx\n"):             errKey,
		sized("0\n0\n\nx\n"):                    errKey,
		sized("0\n0\nmessage\n\xff\n"):          errText,
		sized("0\n0\nmessagePP\n2\n1\n"):        errField,
		sized("0\n0\nclientMode\n4\n"):          errField,
		sized("0\n0\nping\n0\n1\n2\n"):          errField,
		sized("0\n0\nping\n0\n4294967297\n"):    errField,
		sized("0\n0\nchangeClients\n*\n1\n"):    errField,
		sized("0\n0\nc\n2\n\x00\x00\x00\x40\n"): errField,
		sized("0\n0\nf\nshort\n"):               ErrFrame,
		sized("0\n0\nf\n" + nan + "\n"):         ErrFrame,
	} {
		var d Decoder
		_, fromStream := d.Read(bufio.NewReader(strings.NewReader(packet)))
		_, fromDatagram := d.Datagram([]byte(packet))
		if !errors.Is(fromStream, want) || !errors.Is(fromDatagram, want) {
			t.Errorf("%q: got %v and %v, want %v", packet, fromStream, fromDatagram, want)
		}
	}
}

func TestEachVersionGetsOnlyWhatItKnows(t *testing.T) {
	for _, c := range []struct {
		version Version
		action  action.Action
		want    string // "" for a refusal
	}{
		{3, &action.Chat{Text: "hello"}, "message\nhello\n"},
		{4, &action.Chat{Text: "hello"}, "messagePP\n0\nhello\n"},
		{1, &action.ClientInfos{Version: 1, BindKey: "7"}, "clientInfos\n1\n7\n"},
		{2, &action.UDPBindValidation{}, ""},
		{4, &action.Points{}, ""},
		{5, &action.Ping{}, ""},
		{6, &action.Seats{}, ""},
		{6, &action.Chat{Text: "\xff"}, ""},
		{6, &action.Chat{To: []action.ID{1, 2, 3, 4}}, ""},
		{6, &action.Chat{Text: strings.Repeat("x", MaxPacket)}, ""},
		{6, &action.ChangeClients{Changes: []action.ClientChange{{Name: "a\n+"}}}, ""},
	} {
		got, err := c.version.Append(nil, action.FromServer(c.action))
		if c.want == "" && (err == nil || len(got) > 0) || c.want != "" && string(got) != sized("-1\n0\n"+c.want) {
			t.Errorf("version %d, %T: got %.40q, %v", c.version, c.action, got, err)
		}
	}
}

func TestFramesAndJunkAllocateNothing(t *testing.T) {
	var d Decoder
	var source bytes.Reader
	r := bufio.NewReader(&source)
	p, buf, junk := action.From(7, &action.Frame{}), make([]byte, 0, 128), []byte("9\nx\ny\nzzzz\n")
	allocations := testing.AllocsPerRun(100, func() {
		buf, _ = Newest.Append(buf[:0], p)
		source.Reset(buf)
		_, fromStream := d.Read(r)
		_, fromDatagram := d.Datagram(buf)
		if _, err := d.Datagram(junk); err == nil || fromStream != nil || fromDatagram != nil {
			t.Fatal(err, fromStream, fromDatagram)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
