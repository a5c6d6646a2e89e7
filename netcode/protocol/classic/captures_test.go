package classic_test

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"

	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/classic/classictest"
)

func TestCapturesEncodeBackToTheSameBytes(t *testing.T) {
	var d classic.Decoder
	for flow, want := range classictest.Flows(t) {
		r := bufio.NewReader(bytes.NewReader(bytes.Clone(want)))
		var got []byte
		for {
			p, err := d.Read(r)
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				t.Fatalf("%s, byte %d: %v", flow, len(got), err)
			}
			got, err = classic.Newest.Append(got, p)
			if err != nil {
				t.Fatalf("%s: %v", flow, err)
			}
			if p.Action.Kind() == action.KindFrame {
				body := want[len(got)-1-frame.Size:]
				body[1], body[2], body[3], body[43] = 0, 0, 0, 0 // padding
			}
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%s: the %d bytes encoded differ from the %d captured", flow, len(got), len(want))
		}
	}
}

func FuzzDecoder(f *testing.F) {
	for _, flow := range classictest.Flows(f) {
		f.Add(flow[:min(len(flow), 300)])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var stream, datagram classic.Decoder
		for r := bufio.NewReaderSize(bytes.NewReader(data), 16); ; {
			p, err := stream.Read(r)
			if errors.Is(err, action.ErrContent) {
				continue
			} else if err != nil {
				return
			}
			encoded, err := classic.Newest.Append(nil, p)
			if err != nil || p.Action.Kind() == action.KindClientInfos { // version 1 has no program text
				continue
			}
			if again, err := datagram.Datagram(encoded); err != nil || !cmp.Equal(p, again) {
				t.Fatalf("%q decodes to %v, %v", encoded, again, err)
			}
		}
	})
}
