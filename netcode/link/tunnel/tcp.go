package tunnel

import (
	"bufio"
	"context"
	"encoding/binary"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"berm/netcode/link"
	"berm/netcode/nat/invite"
)

// stallTime is how long a TCP peer may take to knock, or to take a packet.
const stallTime = 5 * time.Second

// DialTCP knocks at addr over TCP.
func DialTCP(ctx context.Context, addr netip.AddrPort, inv invite.Invite) (Carrier, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr.String())
	if err != nil {
		return nil, err
	}
	s := newStream(conn)
	s.way.Peer = addr
	var answer []byte
	if s.writePacket(kindKnock, knockFor(inv)[1:]) == nil {
		answer, _ = s.readFirst(ctx) // no answer is a stranger's answer
	}
	s.way.Outside, err = readAnswer(answer, inv)
	if err != nil {
		conn.Close()
		return nil, err
	}
	return s, nil
}

// stream is a carrier by TCP. A packet is its first byte, the length of the
// rest in two bytes, and the rest.
type stream struct {
	conn net.Conn
	in   *bufio.Reader
	way  Way

	mu  sync.Mutex
	out []byte
}

func newStream(conn net.Conn) *stream {
	return &stream{conn: conn, in: bufio.NewReader(conn), way: Way{Path: link.Direct, TCP: true}}
}

func (s *stream) Way() Way     { return s.way }
func (s *stream) Close() error { return s.conn.Close() }

func (s *stream) Read(p []byte) (int, error) {
	_, n, err := s.readPacket(p)
	return n, err
}

func (s *stream) Write(p []byte) (int, error) { return len(p), s.writePacket(kindTunnel, p) }

// readFirst returns a knock or its answer as UDP would carry it.
func (s *stream) readFirst(ctx context.Context) ([]byte, error) {
	defer context.AfterFunc(ctx, func() { s.conn.Close() })()
	p := make([]byte, knockSize)
	kind, n, err := s.readPacket(p[1:])
	p[0] = kind
	return p[:1+n], err
}

func (s *stream) readPacket(p []byte) (kind byte, n int, err error) {
	head, err := s.in.Peek(3)
	if err != nil {
		return 0, 0, err
	}
	kind, n = head[0], int(binary.BigEndian.Uint16(head[1:]))
	if n > len(p) {
		return 0, 0, ErrStranger
	}
	_, _ = s.in.Discard(len(head)) // they are buffered
	n, err = io.ReadFull(s.in, p[:n])
	return kind, n, err
}

func (s *stream) writePacket(kind byte, p []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.out = append(binary.BigEndian.AppendUint16(append(s.out[:0], kind), uint16(len(p))), p...)
	err := s.conn.SetWriteDeadline(time.Now().Add(stallTime))
	if err == nil {
		_, err = s.conn.Write(s.out)
	}
	if err != nil {
		s.conn.Close() // half a packet may be in the stream
	}
	return err
}
