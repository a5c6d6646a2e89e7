package conn

import (
	"net"
	"sync/atomic"
)

// Meter counts the traffic of any number of connections.
type Meter struct {
	StreamBytesIn, StreamBytesOut  atomic.Uint64
	DatagramsOut, DatagramBytesOut atomic.Uint64
}

type meteredConn struct {
	net.Conn
	meter *Meter
}

func (m *meteredConn) Read(p []byte) (int, error) {
	n, err := m.Conn.Read(p)
	m.meter.StreamBytesIn.Add(uint64(n))
	return n, err
}

func (m *meteredConn) Write(p []byte) (int, error) {
	n, err := m.Conn.Write(p)
	m.meter.StreamBytesOut.Add(uint64(n))
	return n, err
}
