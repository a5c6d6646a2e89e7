package link

import (
	"errors"
	"net"
	"net/netip"
	"os"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// datagramCost is about what the kernel charges a socket's buffer for a short datagram, besides its bytes.
const datagramCost = 1024

// heldQueue is a second socket on a port, which Go's poller does not know of. A filter tells the kernel which of the two
// gets each datagram (SO_REUSEPORT). It is nil where the kernel refuses that.
type heldQueue struct {
	file     *os.File
	socket   syscall.RawConn
	capacity int // in bytes
	selected Selection
	inbox    *inbox // nil until the first read
}

// inbox is room for the datagrams of one system call.
type inbox struct {
	call    messageCall
	senders [maxMessages]socketAddress
	data    [maxMessages][MaxDatagram]byte
	zones   zoneNames
}

func newInbox() *inbox {
	in := &inbox{zones: zoneNames{}}
	for i := range maxMessages {
		in.prepare(i)
	}
	return in
}

func (in *inbox) prepare(i int) { in.call.set(i, &in.senders[i], in.data[i][:], nil) }

// openHeldQueue adds the second socket. The first was bound without SO_REUSEPORT, so the port is no other program's.
func openHeldQueue(first *net.UDPConn) *heldQueue {
	raw, err := first.SyscallConn()
	if err != nil {
		return nil
	}
	var q *heldQueue
	_ = raw.Control(func(fd uintptr) {
		q, err = openBeside(int(fd))
		if err != nil {
			_ = unix.SetsockoptInt(int(fd), unix.SOL_SOCKET, unix.SO_REUSEPORT, 0)
		}
	})
	return q
}

func openBeside(first int) (*heldQueue, error) {
	addr, err := unix.Getsockname(first)
	if err != nil {
		return nil, err
	}
	family := unix.AF_INET
	if _, ok := addr.(*unix.SockaddrInet6); ok {
		family = unix.AF_INET6
	}
	// Package os keeps a blocking socket out of the poller. Each call on it says MSG_DONTWAIT instead.
	fd, err := unix.Socket(family, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	q := &heldQueue{file: os.NewFile(uintptr(fd), "held datagrams")}
	if family == unix.AF_INET6 {
		_ = unix.SetsockoptInt(fd, unix.IPPROTO_IPV6, unix.IPV6_V6ONLY, 0) // as package net has it
	}
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF, socketBuffer) // the defaults work too
	_ = unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_SNDBUF, socketBuffer)
	q.socket, _ = q.file.SyscallConn() // which fails only for a nil file
	q.capacity, err = unix.GetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUF)
	err = errors.Join(err,
		unix.SetsockoptInt(first, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1),
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_REUSEPORT, 1),
		unix.Bind(fd, addr),
		attachFilter(fd, Selection{}),
	)
	if err != nil {
		q.close()
		return nil, err
	}
	return q, nil
}

func (q *heldQueue) hold(which Selection) bool {
	if q == nil {
		return false
	}
	if !slices.Equal(which.Patterns, q.selected.Patterns) || !slices.Equal(which.ExceptPorts, q.selected.ExceptPorts) {
		_ = q.socket.Control(func(fd uintptr) {
			if attachFilter(int(fd), which) == nil { // otherwise the old filter stays, until the next try
				q.selected = Selection{slices.Clone(which.Patterns), slices.Clone(which.ExceptPorts)}
			}
		})
	}
	return len(q.selected.Patterns) > 0
}

// read stops after one queue's worth, so that a flood cannot keep it for ever.
func (q *heldQueue) read(take func([]byte, netip.AddrPort)) float64 {
	if q == nil {
		return 0
	}
	if q.inbox == nil {
		q.inbox = newInbox()
	}
	in, used := q.inbox, 0
	for n := maxMessages; n == maxMessages && used < q.capacity; {
		n = in.call.run(q.socket, unix.SYS_RECVMMSG, 0, maxMessages)
		for i := range n {
			datagram := in.data[i][:in.call.headers[i].size]
			used += datagramCost + len(datagram)
			take(datagram, in.senders[i].addrPort(in.zones))
			in.prepare(i)
		}
	}
	return min(float64(used)/float64(q.capacity), 1)
}

func (q *heldQueue) close() {
	if q != nil {
		_ = q.file.Close()
	}
}
