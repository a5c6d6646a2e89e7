package event

import (
	"bytes"
	"encoding/hex"
	"strings"
	"testing"
	"unicode/utf8"

	"berm/game/geom"
	"berm/game/level"
)

// strawberry is how X-Moto encodes the taking of S1, of radius 0.5 at (0, 1), at clock 1.
func strawberry() []byte {
	data, _ := hex.DecodeString("5839343c" + "04000000" + "020000005331" + "05000000" + "0000003f" + "00000000" + "0000803f")
	return data
}

func TestXMotosBytes(t *testing.T) {
	want := Event{Kind: Destroy, Time: 1, ID: "S1", Entity: level.Strawberry, Radius: 0.5, Vec: geom.V(0, 1), Index: -1, Player: -1}
	if got, err := Parse(strawberry()); err != nil || len(got) != 1 || got[0] != want {
		t.Errorf("decoded %+v, error %v", got, err)
	}
	if got := Append(nil, &want); !bytes.Equal(got, strawberry()) {
		t.Errorf("encoded %x", got)
	}
}

func TestEveryRecordedKindHasItsSize(t *testing.T) {
	// The bytes after the time and the type, with ids and texts of one byte.
	sizes := map[Kind]int{
		4: 21, 5: 0, 6: 12, 7: 12, 8: 0, 9: 5, 10: 13, 11: 13, 12: 8, 13: 9, 14: 13, 15: 13, 16: 9, 17: 25, 18: 25, 19: 5, 20: 4, 21: 8,
		22: 25, 23: 25, 24: 5, 25: 4, 30: 13, 31: 17, 32: 17, 33: 4, 34: 0, 35: 20, 36: 4, 37: 9, 38: 5, 39: 0, 41: 17, 42: 25, 43: 8,
	}
	for kind := range Return + 1 {
		e := Event{Kind: kind, Time: 77, ID: "a", Text: "b", Vec: geom.V(1, 2), Value: 3, Radius: 4,
			Period: 5, Start: 6, End: 7, Player: 1, Right: true}
		data := Append(nil, &e)
		size, recorded := sizes[kind]
		if !recorded {
			if len(data) > 0 {
				t.Errorf("kind %d was written", kind)
			}
			continue
		}
		back, rest, err := Next(data)
		if len(data) != 8+size || err != nil || len(rest) > 0 || !bytes.Equal(Append(nil, &back), data) {
			t.Errorf("kind %d: %x comes back as %+v, error %v", kind, data, back, err)
		}
	}
}

func TestTimesAndPeriodsSurvive(t *testing.T) {
	for ticks := 0; ticks < 3_600_000; ticks += 97 {
		e := Event{Kind: SpinBlock, Time: ticks, Period: -ticks}
		if back, _, _ := Next(Append(nil, &e)); back != e {
			t.Fatalf("%+v comes back as %+v", e, back)
		}
	}
}

func TestWritesOnlyWhatXMotoAccepts(t *testing.T) {
	data := Append(nil, &Event{Kind: Message, Text: strings.Repeat("é", 400)})
	got, err := Parse(Append(data, &Event{Kind: Destroy, Entity: level.Checkpoint}))
	if err != nil || len(got[0].Text) != 510 || !utf8.ValidString(got[0].Text) || got[1].Entity != level.Decoration {
		t.Errorf("decoded %+v, error %v", got, err)
	}
}

func TestBadEventKeepsTheEarlierOnes(t *testing.T) {
	for _, bad := range [][]byte{strawberry()[:20], {0, 0, 0, 0, 40, 0, 0, 0}, {0, 0, 0, 0, 4, 1, 0, 0}} {
		if got, err := Parse(append(strawberry(), bad...)); len(got) != 1 || err == nil {
			t.Errorf("%x: %d events, error %v", bad, len(got), err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(Append(strawberry(), &Event{Kind: OrbitBlock, ID: "b", Period: 10}))
	f.Fuzz(func(t *testing.T, data []byte) {
		events, _ := Parse(data)
		var again []byte
		for i := range events {
			again = Append(again, &events[i])
		}
		if back, err := Parse(again); err != nil || len(back) != len(events) {
			t.Errorf("%d events come back as %d, error %v", len(events), len(back), err)
		}
	})
}
