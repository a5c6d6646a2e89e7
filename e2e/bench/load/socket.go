//go:build e2e && linux

package load

import (
	"errors"
	"iter"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"berm/netcode/link"
)

// socket is a UDP socket that wakes nobody. The kernel notes when each datagram
// arrives, so a delay does not include the time that the load takes to look.
type socket int

func dialSocket() (socket, error) {
	fd, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_NONBLOCK|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	return socket(fd), errors.Join(
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_TIMESTAMPNS, 1),
		unix.SetsockoptInt(fd, unix.SOL_SOCKET, unix.SO_RCVBUFFORCE, 1<<20),
		unix.Connect(fd, &unix.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}, Port: link.DefaultPort}),
	)
}

// SendDatagram implements link.Sender. What is lost shows in the report. No call on the socket can block, so Go's scheduler
// is not told of them.
func (s socket) SendDatagram(b []byte) {
	_, _, _ = unix.RawSyscall6(unix.SYS_SENDTO, uintptr(s), uintptr(unsafe.Pointer(&b[0])), uintptr(len(b)), 0, 0, 0)
}

const inboxSize = 32

// inbox is room for the datagrams of one recvmmsg, and their times.
type inbox struct {
	headers [inboxSize]struct {
		unix.Msghdr
		size uint32
	}
	buffers [inboxSize]unix.Iovec
	stamps  [inboxSize]struct {
		unix.Cmsghdr
		unix.Timespec
	}
	data [inboxSize][2 * link.MaxDatagram]byte
}

func newInbox() *inbox {
	in := new(inbox)
	for i := range inboxSize {
		in.buffers[i].Base = &in.data[i][0]
		in.buffers[i].SetLen(len(in.data[i]))
		in.headers[i].Msghdr = unix.Msghdr{Iov: &in.buffers[i], Iovlen: 1, Control: (*byte)(unsafe.Pointer(&in.stamps[i]))}
		in.headers[i].SetControllen(int(unsafe.Sizeof(in.stamps[i])))
	}
	return in
}

// waiting yields the datagrams that are waiting, and when each arrived.
func (s socket) waiting(in *inbox) iter.Seq2[[]byte, time.Time] {
	return func(yield func([]byte, time.Time) bool) {
		for {
			n, _, errno := unix.RawSyscall6(unix.SYS_RECVMMSG, uintptr(s), uintptr(unsafe.Pointer(&in.headers)), inboxSize, 0, 0, 0)
			if errno != 0 {
				return
			}
			for i := range n {
				if !yield(in.data[i][:in.headers[i].size], time.Unix(in.stamps[i].Unix())) {
					return
				}
			}
			if n < inboxSize {
				return
			}
		}
	}
}

func (s socket) close() { _ = unix.Close(int(s)) }
