package conn

import (
	"bufio"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"berm/netcode/protocol/action"
)

// Limits of a peer that does not read.
const (
	MaxQueue     = 4 << 20          // bytes of reliable packets
	WriteTimeout = 15 * time.Second // for one write
	maxLossy     = 16 << 10         // bytes of frames, beyond which the old ones are dropped
	finishTime   = time.Second
	writeSize    = 16 << 10
)

// ErrSlow is why a peer that cannot take its reliable packets is disconnected.
var ErrSlow = errors.New("the peer does not read what it is sent")

// outbox holds what waits for the stream. Its goroutine exists only while
// there is something to write, which saves a stack for each idle client.
type outbox struct {
	mu       sync.Mutex
	reliable [][]byte // may be shared with other connections
	size     int      // of reliable, and of what is being written
	lossy    []byte
	spare    []byte // the lossy buffer that was written last
	writing  bool
	closed   bool
	writer   sync.WaitGroup
}

var writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, writeSize) }}

// Send queues a packet on the stream. It fails only if the packet cannot be
// encoded for this peer: a broken connection shows in Read.
func (c *Conn) Send(p action.Packet) error {
	data, err := c.dialect.append(nil, p)
	c.enqueue(data)
	return err
}

// Queued returns how many bytes of reliable packets are still to be written.
func (c *Conn) Queued() int {
	c.outbox.mu.Lock()
	defer c.outbox.mu.Unlock()
	return c.outbox.size
}

func (c *Conn) enqueue(data []byte) {
	o := &c.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.closed || len(data) == 0:
	case o.size+len(data) > MaxQueue:
		o.closed = true
		go c.Close(ErrSlow) // a link may take its time over closing
	default:
		o.reliable, o.size = append(o.reliable, data), o.size+len(data)
		c.startWriter()
	}
}

// offer queues a copy of whole packets that are worth sending only while they are fresh.
func (c *Conn) offer(data []byte) {
	o := &c.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closed {
		return
	}
	if len(o.lossy)+len(data) > maxLossy {
		o.lossy = o.lossy[:0]
	}
	o.lossy = append(o.lossy, data...)
	c.startWriter()
}

// Finish closes the connection once what is queued has been written, or after a second.
func (c *Conn) Finish(reason error) {
	o := &c.outbox
	o.mu.Lock()
	defer o.mu.Unlock()
	c.cancel(reason)
	if !o.closed {
		o.closed = true
		c.startWriter()
		time.AfterFunc(finishTime, func() { c.Close(nil) })
	}
}

// startWriter needs the outbox's lock.
func (c *Conn) startWriter() {
	if o := &c.outbox; !o.writing {
		o.writing = true
		o.writer.Go(c.write)
	}
}

func (c *Conn) write() {
	o := &c.outbox
	w := writers.Get().(*bufio.Writer)
	w.Reset(timedWriter{c})
	defer writers.Put(w)
	defer w.Reset(nil)
	for written := 0; ; {
		o.mu.Lock()
		reliable, lossy, closed := o.reliable, o.lossy, o.closed
		o.reliable, o.lossy, o.spare, o.size = nil, o.spare[:0], lossy, o.size-written
		idle := len(reliable) == 0 && len(lossy) == 0
		o.writing = !idle
		o.mu.Unlock()
		if idle {
			if closed {
				c.closeWrite()
			}
			return
		}
		written = 0
		for _, data := range reliable {
			_, _ = w.Write(data) // Flush reports the error
			written += len(data)
		}
		_, _ = w.Write(lossy)
		if err := w.Flush(); err != nil {
			c.writeFailed(err)
		}
	}
}

// writeFailed stops writing. The reader gets a moment for the peer's last words, which may say why.
func (c *Conn) writeFailed(err error) {
	c.outbox.mu.Lock()
	c.outbox.closed = true
	c.outbox.mu.Unlock()
	if errors.Is(err, os.ErrDeadlineExceeded) {
		c.Close(ErrSlow)
		return
	}
	time.AfterFunc(finishTime, func() { c.Close(err) })
}

func (c *Conn) closeWrite() {
	if c.half != nil {
		_ = c.half.CloseWrite() // Close follows in any case
	} else if c.ctx.Err() != nil {
		c.Close(nil)
	}
}

// timedWriter gives each piece its own deadline, so that a slow line that keeps moving is kept.
type timedWriter struct{ c *Conn }

func (t timedWriter) Write(data []byte) (int, error) {
	for piece := range slices.Chunk(data, writeSize) {
		_ = t.c.stream.SetWriteDeadline(time.Now().Add(WriteTimeout)) // if this fails, so does Write
		if _, err := t.c.stream.Write(piece); err != nil {
			return 0, err
		}
	}
	return len(data), nil
}
