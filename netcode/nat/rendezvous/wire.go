package rendezvous

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"net"
	"sync"
	"time"
)

// A wire carries messages. Sending never waits, so no peer can hold up another:
// one that falls too far behind is cut off.
type wire struct {
	conn   net.Conn
	lines  *bufio.Scanner
	queue  chan message
	closed chan struct{}
	close  func()
}

// newWire starts the writer, which closes conn after what was sent before close.
func newWire(conn net.Conn, depth int) *wire {
	w := &wire{conn: conn, lines: bufio.NewScanner(conn), queue: make(chan message, depth), closed: make(chan struct{})}
	w.lines.Buffer(nil, MaxMessage)
	w.close = sync.OnceFunc(func() {
		_ = conn.SetWriteDeadline(time.Now().Add(time.Second)) // fails only if conn is closed
		close(w.closed)
	})
	go w.write()
	return w
}

func (w *wire) write() {
	defer w.conn.Close()
	encoder := json.NewEncoder(w.conn)
	for {
		select {
		case m := <-w.queue:
			if encoder.Encode(m) != nil {
				return
			}
		case <-w.closed:
			if len(w.queue) == 0 {
				return
			}
		}
	}
}

func (w *wire) send(m message) {
	select {
	case w.queue <- m:
	default:
		w.close()
	}
}

func (w *wire) receive(patience time.Duration) (m message, err error) {
	if err := w.conn.SetReadDeadline(time.Now().Add(patience)); err != nil {
		return m, err
	}
	if !w.lines.Scan() {
		return m, cmp.Or(w.lines.Err(), io.EOF)
	}
	return m, json.Unmarshal(w.lines.Bytes(), &m)
}
