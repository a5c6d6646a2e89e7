package tunnel

import (
	"bytes"
	"testing"
)

// FuzzPieces gives an assembler two pieces of any bytes. A packet that follows must still arrive whole.
func FuzzPieces(f *testing.F) {
	packet := bytes.Repeat([]byte("QUIC"), packetSize/4)
	split(nil, packet[1:], func(piece []byte) { f.Add(bytes.Clone(piece), bytes.Clone(piece[:pieceHeader+1])) })
	f.Fuzz(func(t *testing.T, first, second []byte) {
		var a assembler
		var last []byte
		deliver := func(whole []byte) { last = bytes.Clone(whole) }
		a.add(first, deliver)
		a.add(second, deliver)
		if len(last) > packetSize {
			t.Errorf("a packet has %d bytes", len(last))
		}
		for range 2 { // a forged piece may spoil one copy, which QUIC then sends again
			split(nil, packet, func(piece []byte) { a.add(piece, deliver) })
		}
		if !bytes.Equal(last, packet) {
			t.Errorf("the packet came as %q", last)
		}
	})
}
