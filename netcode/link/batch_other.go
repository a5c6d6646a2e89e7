//go:build !linux

package link

import "net/netip"

type batchSender struct{}

func (batchSender) send(messages []message, data []byte) {
	for _, m := range messages {
		m.sendEach(data)
	}
}

type socketAddress struct{}

func newSocketAddress(netip.AddrPort) socketAddress { return socketAddress{} }

func sourceControl(netip.Addr) []byte { return nil }
