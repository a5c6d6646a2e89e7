package conn

import (
	"berm/game/frame"
	"berm/netcode/link"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/compact"
)

// Fanout sends frames to many peers. It encodes each frame once for each
// dialect, packs a peer's frames into as few datagrams as it can read, and
// batches the system calls. The zero value is ready. Reused, it allocates
// nothing. It is for one goroutine at a time.
type Fanout struct {
	riders          []action.Rider
	frames          []action.Frame
	encoded         [dialects]encoded
	batch           link.Batch
	content, sealed []byte
}

// Add adds a frame and returns its index.
func (f *Fanout) Add(from action.Rider, fr *frame.Frame) int {
	f.riders, f.frames = append(f.riders, from), append(f.frames, action.Frame{Frame: *fr})
	return len(f.frames) - 1
}

// Send sends a peer the frames with these indexes. They may be lost.
func (f *Fanout) Send(to *Conn, picks []int) {
	e := &f.encoded[to.dialect]
	for i := len(e.ends); i < len(f.frames); i++ {
		e.add(to.dialect.appendFrame(e.data, f.riders[i], &f.frames[i]))
	}
	path := to.datagrams.Load()
	if to.dialect == compactDialect {
		f.bundle(to, path, e, picks)
		return
	}
	// One frame to a datagram. A run of datagrams of one size is a single send, so those whose sender has a shorter number
	// are padded: X-Moto ignores what follows a packet.
	size := 0
	if path != nil {
		for _, i := range picks {
			size = max(size, len(e.span(i, i+1)))
		}
	}
	for _, i := range picks {
		f.content = append(f.content[:0], e.span(i, i+1)...)
		for len(f.content) < size {
			f.content = append(f.content, '\n')
		}
		f.emit(to, path, f.content)
	}
}

func (f *Fanout) bundle(to *Conn, path *link.Sender, e *encoded, picks []int) {
	for len(picks) > 0 {
		f.content = compact.BeginPacket(f.content[:0], action.KindFrame)
		for ; len(picks) > 0; picks = picks[1:] {
			record := e.span(picks[0], picks[0]+1)
			if len(f.content)+len(record) > MaxLossy {
				break
			}
			f.content = append(f.content, record...)
		}
		compact.EndPacket(f.content)
		f.emit(to, path, f.content)
	}
}

func (f *Fanout) emit(to *Conn, path *link.Sender, packet []byte) {
	if path == nil {
		to.offer(packet)
		return
	}
	if f.sealed == nil {
		f.sealed = make([]byte, 0, link.MaxDatagram)
	}
	f.batch.Add(*path, to.seal(f.sealed, packet))
}

// Flush completes the sends and forgets the frames.
func (f *Fanout) Flush() {
	f.batch.Flush()
	f.riders, f.frames = f.riders[:0], f.frames[:0]
	for i, e := range &f.encoded {
		f.encoded[i] = encoded{e.data[:0], e.ends[:0]}
	}
}
