package gateway

import (
	"bufio"
	"net"
)

// peekConn is a TCP connection whose first byte can be looked at before it is read.
type peekConn struct {
	net.Conn
	tcp    *net.TCPConn
	reader *bufio.Reader
}

func newPeekConn(tcp *net.TCPConn) *peekConn {
	// The buffer is the smallest there is. Reads that are larger go past it, so nothing is copied twice.
	return &peekConn{Conn: tcp, tcp: tcp, reader: bufio.NewReaderSize(tcp, 1)}
}

// peek waits for the first byte.
func (c *peekConn) peek() (byte, error) {
	first, err := c.reader.Peek(1)
	if err != nil {
		return 0, err
	}
	return first[0], nil
}

func (c *peekConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// CloseWrite lets the server end its side first, so that its last words are not lost.
func (c *peekConn) CloseWrite() error { return c.tcp.CloseWrite() }
