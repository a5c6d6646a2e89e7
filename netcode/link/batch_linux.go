package link

import (
	"encoding/binary"
	"net/netip"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// batchSender sends many messages in one sendmmsg, and has the kernel cut each
// into its datagrams (UDP segmentation offload).
type batchSender struct {
	port     *Port
	socket   syscall.RawConn // nil if the kernel cannot segment
	call     *messageCall
	controls [][]byte
}

func (s *batchSender) send(messages []message, data []byte) {
	if port := messages[0].route.port; port != s.port {
		s.open(port)
	}
	if s.socket == nil {
		for _, m := range messages {
			m.sendEach(data)
		}
		return
	}
	for i, m := range messages {
		control := append(s.controls[i][:0], m.route.source...)
		if m.end-m.start > m.size {
			control = appendSegmentSize(control, m.size)
		}
		s.controls[i] = control
		s.call.set(i, &m.route.addr, data[m.start:m.end], control)
	}
	for sent := 0; sent < len(messages); {
		n := s.call.run(s.socket, unix.SYS_SENDMMSG, sent, len(messages))
		if n == 0 { // some interfaces cannot segment, or the socket's buffer is full
			messages[sent].sendEach(data)
			n = 1
		}
		sent += n
	}
}

func (s *batchSender) open(port *Port) {
	*s = batchSender{port: port, call: new(messageCall), controls: make([][]byte, maxMessages)}
	socket, err := port.UDP.SyscallConn()
	if err != nil {
		return
	}
	if port.held != nil { // on the other socket, each datagram that has left would wake Go's poller
		socket = port.held.socket
	}
	// A kernel from before 2018 would ignore the segment size and send one long datagram.
	_ = socket.Control(func(fd uintptr) {
		if _, err := unix.GetsockoptInt(int(fd), unix.IPPROTO_UDP, unix.UDP_SEGMENT); err == nil {
			s.socket = socket
		}
	})
}

func appendSegmentSize(control []byte, size int) []byte {
	start := len(control)
	for range unix.CmsgSpace(2) {
		control = append(control, 0)
	}
	header := (*unix.Cmsghdr)(unsafe.Pointer(&control[start]))
	header.Level, header.Type = unix.IPPROTO_UDP, unix.UDP_SEGMENT
	header.SetLen(unix.CmsgLen(2))
	binary.NativeEndian.PutUint16(control[start+unix.CmsgLen(0):], uint16(size))
	return control
}

func sourceControl(local netip.Addr) []byte {
	if local.Is4() {
		return unix.PktInfo4(&unix.Inet4Pktinfo{Spec_dst: local.As4()})
	}
	return unix.PktInfo6(&unix.Inet6Pktinfo{Addr: local.As16()})
}
