//go:build !linux

package link

import (
	"net"
	"net/netip"
)

type heldQueue struct{}

func openHeldQueue(*net.UDPConn) *heldQueue { return nil }

func (*heldQueue) hold(Selection) bool                       { return false }
func (*heldQueue) read(func([]byte, netip.AddrPort)) float64 { return 0 }
func (*heldQueue) close()                                    {}
