package tunnel

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"slices"
	"sync"
	"time"
)

// Some lines silently drop datagrams that are smaller than the 1,200 bytes that QUIC needs. So a large packet is
// sent twice, whole and in pieces, unless the other side has lately said that one as large arrived whole. QUIC
// ignores the second copy. That needs no probes, and also mends a line that begins to drop them during a game.

const (
	// pieceSize leaves room for TURN and IPv6 within the 576 bytes that every line carries.
	pieceSize = 400
	// A piece starts with kindPiece, the packet's checksum and length, and its own index.
	pieceHeader = 1 + 4 + 2 + 1
	// proofLife is how long the news that a size gets through is relied on.
	proofLife = 2 * time.Second
)

// split passes on each piece of a packet after a prefix, in a buffer that it reuses.
func split(prefix, packet []byte, send func(piece []byte)) {
	head := append(make([]byte, 0, len(prefix)+pieceHeader+pieceSize), prefix...)
	head = append(head, kindPiece)
	head = binary.BigEndian.AppendUint32(head, crc32.ChecksumIEEE(packet))
	head = binary.BigEndian.AppendUint16(head, uint16(len(packet)))
	var index byte
	for part := range slices.Chunk(packet, pieceSize) {
		send(append(append(head, index), part...))
		index++
	}
}

// An assembler puts packets together again. The pieces of one come right after each other, so a few slots serve
// any number of senders, and no stranger can make it grow. What it gets wrong, QUIC rejects.
type assembler struct {
	mu    sync.Mutex
	slots [64]partialPacket // by checksum
}

type partialPacket struct {
	sum    uint32
	size   int
	pieces uint8 // a bit for each that has come
	data   []byte
}

// add takes a piece. If that completes a packet, it goes to deliver, which must not keep it.
func (a *assembler) add(piece []byte, deliver func(packet []byte)) {
	if len(piece) <= pieceHeader {
		return
	}
	sum, size, index := binary.BigEndian.Uint32(piece[1:]), int(binary.BigEndian.Uint16(piece[5:])), int(piece[7])
	part, start := piece[pieceHeader:], index*pieceSize
	if size > packetSize || len(part) != min(pieceSize, size-start) {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	slot := &a.slots[sum%uint32(len(a.slots))]
	if slot.sum != sum || slot.size != size {
		*slot = partialPacket{sum: sum, size: size, data: slices.Grow(slot.data[:0], size)[:size]}
	}
	copy(slot.data[start:], part)
	slot.pieces |= 1 << index
	if bits.OnesCount8(slot.pieces)*pieceSize >= size {
		slot.pieces = 0
		deliver(slot.data)
	}
}

// sizes is what one side knows about large packets on the carrier in use.
type sizes struct {
	mu       sync.Mutex
	heard    int // the largest that has come whole since the other side was last told
	proved   int // the largest that the other side has lately got whole
	provedAt time.Time
}

// hear notes a packet that has come whole.
func (s *sizes) hear(size int) {
	if size > pieceSize {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.heard = max(s.heard, size)
	}
}

// report returns the body of a ping of kindHeard, or nil if there is nothing to tell.
func (s *sizes) report() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.heard == 0 {
		return nil
	}
	body := binary.BigEndian.AppendUint16(nil, uint16(s.heard))
	s.heard = 0
	return body
}

// takeReport takes the other side's report.
func (s *sizes) takeReport(body []byte) {
	if len(body) != 2 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if size := int(binary.BigEndian.Uint16(body)); size >= s.proved || time.Since(s.provedAt) > proofLife/2 {
		s.proved, s.provedAt = size, time.Now()
	}
}

// needsPieces reports whether a packet might not get through whole.
func (s *sizes) needsPieces(size int) bool {
	if size <= pieceSize {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return size > s.proved || time.Since(s.provedAt) > proofLife
}

// forget is for a move to another carrier.
func (s *sizes) forget() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heard, s.proved = 0, 0
}
