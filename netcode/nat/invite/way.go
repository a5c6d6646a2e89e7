package invite

import (
	"encoding/binary"
	"net"
	"net/netip"
	"strconv"
	"strings"

	"berm/netcode/link"
)

// MaxHostName is the length of the longest server name that fits in an invite.
const MaxHostName = 100

// A role says what an address in a code is for. Readers skip roles that they
// do not know.
type role uint8

const (
	roleDirect role = iota + 1
	rolePunch
	roleRendezvous
	roleCandidate // plus a Via
	// These two carry other bytes in the place of an address, so that a reader can skip them.
	roleMapping role = 7
	roleOffer   role = 8
)

// The low half of the byte that opens an address; the high half is its role.
const (
	formIPv4 = 0
	formIPv6 = 1
	formName = 2
	formMask = 7
	withPort = 8 // left out for the default port, to keep codes short
)

// A way is one address in a code.
type way struct {
	role role
	addr netip.AddrPort // only its port if there is a name
	name string
}

func (w way) hostPort() string {
	if w.name == "" {
		return w.addr.String()
	}
	return net.JoinHostPort(w.name, strconv.Itoa(int(w.addr.Port())))
}

func appendAddress(dst []byte, r role, addr netip.AddrPort) []byte {
	ip, form := addr.Addr().Unmap(), byte(formIPv4)
	if ip.Is6() {
		form = formIPv6
	}
	return appendWay(dst, r, form, ip.AsSlice(), addr.Port())
}

func appendHostPort(dst []byte, r role, hostPort string) []byte {
	if addr, err := netip.ParseAddrPort(hostPort); err == nil {
		return appendAddress(dst, r, addr)
	}
	name, digits, _ := net.SplitHostPort(hostPort)
	port, _ := strconv.ParseUint(digits, 10, 16)
	return appendWay(dst, r, formName, append([]byte{byte(len(name))}, name...), uint16(port))
}

func appendWay(dst []byte, r role, form byte, host []byte, port uint16) []byte {
	if port == link.DefaultPort {
		return append(append(dst, byte(r)<<4|form), host...)
	}
	dst = append(append(dst, byte(r)<<4|form|withPort), host...)
	return binary.BigEndian.AppendUint16(dst, port)
}

// parseWay reads the address that src starts with, and returns what follows it.
func parseWay(src []byte) (w way, rest []byte, ok bool) {
	w.role = role(src[0] >> 4)
	form, hasPort, src := src[0]&formMask, src[0]&withPort != 0, src[1:]
	var ip netip.Addr
	switch {
	case form == formIPv4 && len(src) >= 4:
		ip, src = netip.AddrFrom4([4]byte(src)), src[4:]
	case form == formIPv6 && len(src) >= 16:
		ip, src = netip.AddrFrom16([16]byte(src)).Unmap(), src[16:]
	case form == formName && w.role == roleRendezvous && len(src) > 0 && len(src) > int(src[0]):
		end := 1 + int(src[0])
		w.name, src = string(src[1:end]), src[end:]
	}
	port := uint16(link.DefaultPort)
	if hasPort {
		if len(src) < 2 {
			return way{}, nil, false
		}
		port, src = binary.BigEndian.Uint16(src), src[2:]
	}
	w.addr = netip.AddrPortFrom(ip, port)
	return w, src, ip.IsValid() || ValidHostName(w.name)
}

// ValidHostName reports whether an invite can carry name.
func ValidHostName(name string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyz0123456789.-_"
	return name != "" && len(name) <= MaxHostName && strings.Trim(strings.ToLower(name), allowed) == ""
}
