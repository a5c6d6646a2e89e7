package link

import (
	"encoding/binary"
	"net"
	"net/netip"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// messageCall holds the arguments of sendmmsg or recvmmsg. Package x/net has both calls, but only for sockets in Go's poller.
// It must not be copied once it has been used.
type messageCall struct {
	headers [maxMessages]struct {
		unix.Msghdr
		size uint32 // set by the kernel
	}
	buffers [maxMessages]unix.Iovec

	// The call under way. A closure over them would be allocated each time.
	number           uintptr
	first, end, done int
	invoke           func(fd uintptr)
}

func (c *messageCall) set(i int, peer *socketAddress, data, control []byte) {
	c.buffers[i].Base = unsafe.SliceData(data)
	c.buffers[i].SetLen(len(data))
	header := &c.headers[i].Msghdr
	*header = unix.Msghdr{Name: &peer[0], Namelen: uint32(len(peer)), Iov: &c.buffers[i], Iovlen: 1, Control: unsafe.SliceData(control)}
	header.SetControllen(len(control))
}

// run makes the call for the messages from first up to end, and returns how many it got through without waiting or failing.
func (c *messageCall) run(socket syscall.RawConn, number uintptr, first, end int) int {
	if c.invoke == nil {
		c.invoke = c.on
	}
	c.number, c.first, c.end, c.done = number, first, end, 0
	_ = socket.Control(c.invoke) // on a closed socket nothing is done
	return c.done
}

// on does not tell Go's scheduler of the call. It cannot block, yet takes long enough for the scheduler to think so, and to
// wake other threads for nothing.
func (c *messageCall) on(fd uintptr) {
	n, _, errno := unix.RawSyscall6(c.number, fd, uintptr(unsafe.Pointer(&c.headers[c.first])), uintptr(c.end-c.first),
		unix.MSG_DONTWAIT, 0, 0)
	if errno == 0 {
		c.done = int(n)
	}
}

// socketAddress is a sockaddr_in or a sockaddr_in6.
type socketAddress [unix.SizeofSockaddrInet6]byte

// Where its fields begin.
const (
	familyAt = 0
	portAt   = 2
	ipv4At   = 4
	ipv6At   = 8
	zoneAt   = 24
)

func newSocketAddress(addr netip.AddrPort) (a socketAddress) {
	binary.BigEndian.PutUint16(a[portAt:], addr.Port())
	if addr.Addr().Is4() { // which a socket for both families takes too
		binary.NativeEndian.PutUint16(a[familyAt:], unix.AF_INET)
		copy(a[ipv4At:], addr.Addr().AsSlice())
		return a
	}
	binary.NativeEndian.PutUint16(a[familyAt:], unix.AF_INET6)
	copy(a[ipv6At:], addr.Addr().AsSlice())
	if zone := addr.Addr().Zone(); zone != "" {
		index, _ := strconv.Atoi(zone) // package net gives a number if it finds no name
		if named, err := net.InterfaceByName(zone); err == nil {
			index = named.Index
		}
		binary.NativeEndian.PutUint32(a[zoneAt:], uint32(index))
	}
	return a
}

// addrPort returns the address as [Port.Receive] would give it.
func (a *socketAddress) addrPort(zones zoneNames) netip.AddrPort {
	port := binary.BigEndian.Uint16(a[portAt:])
	if binary.NativeEndian.Uint16(a[familyAt:]) == unix.AF_INET {
		return netip.AddrPortFrom(netip.AddrFrom4([4]byte(a[ipv4At:])), port)
	}
	addr := netip.AddrFrom16([16]byte(a[ipv6At:])).Unmap()
	if index := binary.NativeEndian.Uint32(a[zoneAt:]); index != 0 {
		addr = addr.WithZone(zones.of(int(index)))
	}
	return netip.AddrPortFrom(addr, port)
}

// zoneNames remembers the names of interfaces by their index.
type zoneNames map[int]string

func (z zoneNames) of(index int) string {
	if z[index] == "" {
		z[index] = strconv.Itoa(index)
		if named, err := net.InterfaceByIndex(index); err == nil {
			z[index] = named.Name
		}
	}
	return z[index]
}
