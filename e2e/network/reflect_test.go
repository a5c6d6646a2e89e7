//go:build e2e && linux

package network_test

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/pion/stun/v4"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
)

// A stranger's address may be forged, and then the answer goes to a victim.
func TestAStrangersDatagramGetsNoLargeAnswer(t *testing.T) {
	t.Parallel()
	const headers = 28 // of IPv4 and UDP
	host := harness.Isolated(t)
	host.BermServer("--public", "--open")

	requests := map[string][]byte{"empty": {}, "sealed": {0xc0, 1, 0, 0}, "knock": {0xb1}, "channel data": {0x40, 0, 0, 0}}
	for _, method := range []stun.Method{
		stun.MethodBinding, stun.MethodAllocate, stun.MethodRefresh,
		stun.MethodCreatePermission, stun.MethodChannelBind, stun.MethodConnect,
	} {
		requests[method.String()] = stun.MustBuild(stun.TransactionID, stun.NewType(method, stun.ClassRequest)).Raw
	}
	for name, a := range map[string]action.Action{
		"ping": &action.Ping{}, "bind": &action.UDPBind{Key: "1"}, "count": &action.ClientsNumberQuery{},
	} {
		requests[name], _ = classic.Newest.Append(nil, action.Packet{Action: a})
	}
	for name, request := range requests {
		answered := 0
		for _, size := range answersTo(t, host, request) {
			answered += size + headers
		}
		t.Logf("%s: %d bytes get %d", name, len(request)+headers, answered)
		if answered > 2*(len(request)+headers) {
			t.Errorf("%s is worth reflecting", name)
		}
	}
}

// answersTo returns the sizes of all answers to a datagram. A request that is always answered, and
// waits in the same queues, marks their end.
func answersTo(t *testing.T, host harness.Host, request []byte) (sizes []int) {
	conn, err := host.Dial("udp", "127.0.0.1:4130")
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	mark := stun.MustBuild(stun.TransactionID, stun.NewType(stun.MethodAllocate, stun.ClassRequest),
		stun.NewSoftware(strings.Repeat("x", 100)))
	_, _ = conn.Write(request)
	_, _ = conn.Write(mark.Raw)
	_ = conn.SetDeadline(time.Now().Add(testkit.Patience))
	for buf := make([]byte, 64<<10); ; {
		n, err := conn.Read(buf)
		if err != nil {
			t.Fatal(err)
		}
		if bytes.Contains(buf[:n], mark.TransactionID[:]) {
			return sizes
		}
		sizes = append(sizes, n)
	}
}
