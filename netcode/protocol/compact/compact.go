// Package compact is Berm's binary dialect, as docs/developers/compact.md describes it:
// its packets, its sealed datagrams and its proofs of identity and password.
package compact

import (
	"encoding/binary"
	"fmt"
	"sync"

	"berm/netcode/protocol/action"
)

// Version is the version of the dialect.
const Version = 2

// HeaderSize is the length of a packet's command number and length.
const HeaderSize = 6

var (
	errNumber   = fmt.Errorf("%w: its command number is unknown", action.ErrFraming)
	errNegative = fmt.Errorf("%w: its length is negative", action.ErrFraming)
	errTooLong  = fmt.Errorf("%w: it is longer than its command allows", action.ErrFraming)
	errField    = fmt.Errorf("%w: a field is missing, extra or out of range", action.ErrContent)
)

// encoders saves an allocation for each packet, since a coder escapes through the table's functions.
var encoders = sync.Pool{New: func() any { return new(coder) }}

// Can reports whether the dialect has a kind of action.
func Can(kind action.Kind) bool { return lookUp(kind) != nil }

// Append appends a packet. With an error it returns dst unchanged.
func Append(dst []byte, p action.Packet) ([]byte, error) {
	number := p.Action.Kind()
	if call, ok := p.Action.(*action.Call); ok {
		number = call.Number
	}
	command := lookUp(number)
	if command == nil || command.kind != p.Action.Kind() {
		return dst, action.ErrUnsupported
	}
	if p.From.Client < action.Server || p.From.Seat >= action.MaxSeats {
		return dst, errField
	}
	out := BeginPacket(dst, number)
	if f, ok := p.Action.(*action.Frame); ok {
		out = AppendFrame(out, p.From, &f.Frame)
	} else {
		c := encoders.Get().(*coder)
		c.Data = out
		c.rider(&p.From)
		command.code(c, p.Action)
		encoded := c.Codec
		*c = coder{}
		encoders.Put(c)
		if encoded.Err != nil {
			return dst, errField
		}
		out = encoded.Data
	}
	if len(out)-len(dst)-HeaderSize > command.limit {
		return dst, errTooLong
	}
	EndPacket(out[len(dst):])
	return out, nil
}

// BeginPacket appends a header, whose length [EndPacket] fills in.
func BeginPacket(dst []byte, number action.Kind) []byte {
	return append(binary.LittleEndian.AppendUint16(dst, uint16(number)), 0, 0, 0, 0)
}

// EndPacket completes the packet that fills the slice.
func EndPacket(packet []byte) {
	binary.LittleEndian.PutUint32(packet[2:], uint32(len(packet)-HeaderSize))
}
