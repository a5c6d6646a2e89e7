package compact

import (
	"bytes"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/action/actiontest"
)

func everyAction(seed int) []action.Action {
	return rapid.Custom(func(t *rapid.T) []action.Action {
		return slices.Concat(actiontest.Classic(t), actiontest.Berm(t), actiontest.Race(t), actiontest.Boards(t))
	}).Example(seed)
}

func TestEveryActionComesBackTheSame(t *testing.T) {
	for seed := range 50 {
		covered := map[action.Kind]bool{}
		for _, a := range everyAction(seed) {
			covered[a.Kind()] = true
			sent := action.Packet{From: rapid.Custom(actiontest.Rider).Example(seed), Action: a}
			data, err := Append(nil, sent)
			if err != nil {
				t.Fatalf("%#v: %v", a, err)
			}
			got, err := new(Decoder).Read(iotest.OneByteReader(bytes.NewReader(data)))
			if a.Kind() == action.KindFrame && err == nil {
				got.Action = a // frames are rounded, and have tests of their own
			}
			if diff := cmp.Diff(sent, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Fatalf("%T: %v\n%s", a, err, diff)
			}
		}
		for kind := range action.KindCall + 1 {
			if Can(kind) != covered[kind] {
				t.Fatalf("command %d: defined %t, tested %t", kind, Can(kind), covered[kind])
			}
		}
	}
}

func unhex(t testing.TB, text string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestAPacketIsLaidOutAsSpecified(t *testing.T) {
	got, err := Append(nil, action.From(7, &action.Chat{Text: "hi"}))
	if want := unhex(t, "0900 06000000 0e 00 00 04 6869"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x, %v, want %x", got, err, want)
	}
}

func TestMalformedPacketsAreRefused(t *testing.T) {
	for packet, want := range map[string]error{
		"0000 00000000":                    errNumber,
		"ffff 00000000":                    errNumber,
		"e703 00000000":                    errNumber,
		"0900 ffffffff":                    errNegative,
		"0900 ffffff7f":                    errTooLong,
		"1700 41000000":                    errTooLong,
		"0900 06":                          action.ErrCutShort,
		"0900 06000000 0e00":               action.ErrCutShort,
		"0900 05000000 0e 00 00 02 ff":     errField, // not UTF-8
		"0900 05000000 0e 00 00 04 68":     errField, // the text ends early
		"0900 04000000 0e 08 00 00":        errField, // a fifth seat
		"0900 05000000 0e 00 00 00 00":     errField, // a byte too many
		"2700 05000000 00 00 80 80 08":     errField, // a list longer than its packet
		"0d00 07000000 00 00 04 0000 c07f": errField, // NaN
		"0b00 00000000":                    errField,
		"0b00 03000000 ffffff":             errField,
	} {
		var d Decoder
		_, fromStream := d.Read(bytes.NewReader(unhex(t, packet)))
		d.Reset(unhex(t, packet))
		if _, fromDatagram := d.Next(); !errors.Is(fromStream, want) || !errors.Is(fromDatagram, want) {
			t.Errorf("%s: got %v and %v, want %v", packet, fromStream, fromDatagram, want)
		}
	}
}

func TestAHugeLengthAllocatesNothing(t *testing.T) {
	var d Decoder
	var r bytes.Reader
	packet := unhex(t, "0900 ffffff7f")
	if n := testing.AllocsPerRun(10, func() { r.Reset(packet); _, _ = d.Read(&r) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

// FuzzDecoder holds the stream and the datagram to one reading, and checks that what is read can be written.
func FuzzDecoder(f *testing.F) {
	for _, a := range everyAction(1) {
		data, _ := Append(nil, action.From(3, a))
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var stream, datagram Decoder
		datagram.Reset(data)
		for r := bytes.NewReader(data); ; {
			p, err := stream.Read(r)
			if same, sameErr := datagram.Next(); !errors.Is(err, sameErr) || !cmp.Equal(p, same) {
				t.Fatalf("the stream gives %v, %v, the datagram %v, %v", p, err, same, sameErr)
			}
			if errors.Is(err, io.EOF) || errors.Is(err, action.ErrFraming) {
				return
			} else if err != nil {
				continue
			}
			encoded, err := Append(nil, p)
			if err != nil {
				t.Fatalf("%#v cannot be passed on: %v", p.Action, err)
			}
			again, err := new(Decoder).Read(bytes.NewReader(encoded))
			if err != nil || p.Action.Kind() != action.KindFrame && !cmp.Equal(p, again) {
				t.Fatalf("%x decodes to %v, %v", encoded, again, err)
			}
		}
	})
}
