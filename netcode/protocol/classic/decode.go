package classic

import (
	"bufio"
	"bytes"
	"io"

	"berm/game/frame"
	"berm/netcode/protocol/action"
)

// Decoder decodes packets. The zero value is ready. A frame that it returns is
// valid until its next use; any other action is the caller's to keep.
type Decoder struct {
	frame action.Frame
}

// Read decodes the next packet of a stream. It returns [io.EOF] only between packets.
func (d *Decoder) Read(r *bufio.Reader) (action.Packet, error) {
	if _, err := r.Peek(1); err != nil {
		return action.Packet{}, err
	}
	size, err := readSize(r)
	if err != nil {
		return action.Packet{}, err
	}
	var rest []byte
	if size <= r.Size() {
		rest, err = r.Peek(size)
		_, _ = r.Discard(len(rest)) // cannot fail after Peek, whose bytes last until the next read
	} else {
		rest = make([]byte, size)
		_, err = io.ReadFull(r, rest)
	}
	if err != nil {
		return action.Packet{}, action.MidPacket(err)
	}
	return d.parse(rest)
}

// Datagram decodes the first packet of a datagram. As in X-Moto, what follows it is ignored.
func (d *Decoder) Datagram(datagram []byte) (action.Packet, error) {
	line, rest, found := bytes.Cut(datagram, []byte{'\n'})
	if !found {
		return action.Packet{}, errSize
	}
	size, err := parseSize(line)
	if err != nil {
		return action.Packet{}, err
	}
	if size > len(rest) {
		return action.Packet{}, action.ErrCutShort
	}
	return d.parse(rest[:size])
}

// readSize reads the first line, and gives up at the first byte that cannot belong to it.
func readSize(r *bufio.Reader) (int, error) {
	var digits [maxSizeDigits]byte
	for n := 0; ; n++ {
		b, err := r.ReadByte()
		switch {
		case err != nil:
			return 0, action.MidPacket(err)
		case b == '\n':
			return parseSize(digits[:n])
		case n == maxSizeDigits || !Starts(b):
			return 0, errSize
		}
		digits[n] = b
	}
}

func parseSize(line []byte) (int, error) {
	size, ok := parseNumber(line)
	if !ok || size <= 0 || len(line) > maxSizeDigits {
		return 0, errSize
	}
	if len(line)+1+int(size) > MaxPacket {
		return 0, errTooLong
	}
	return int(size), nil
}

// parse decodes what follows the size line.
func (d *Decoder) parse(packet []byte) (action.Packet, error) {
	f := fields{rest: packet}
	from := action.Rider{Client: f.id(), Seat: uint8(f.between(0, action.MaxSeats-1))}
	kind := kindOf(f.next())
	if f.err != nil || !bytes.HasSuffix(f.rest, []byte{'\n'}) {
		return action.Packet{}, errHeader
	}
	if kind == action.KindFrame {
		if frame.Parse(&d.frame.Frame, f.tail()) != nil {
			return action.Packet{}, ErrFrame
		}
		return action.Packet{From: from, Action: &d.frame}, nil
	}
	a := f.body(kind)
	f.require(!f.more())
	if f.err != nil {
		return action.Packet{}, f.err
	}
	return action.Packet{From: from, Action: a}, nil
}
