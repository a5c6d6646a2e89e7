package lan

import (
	"io"
	"net"
	"net/netip"
	"testing"

	"berm/e2e/testkit"
	"berm/netcode/internal/ipscope"
)

func TestOnlyTheLocalNetworkIsAccepted(t *testing.T) {
	places := make(chan ipscope.Place, 1)
	l := &Listener{testkit.Must(net.Listen("tcp4", "127.0.0.1:0")), func(netip.Addr) ipscope.Place { return <-places }}
	defer l.Close()
	go func() {
		if conn, err := l.Accept(); err == nil {
			_, _ = io.WriteString(conn, "welcome")
			conn.Close()
		}
	}()
	for _, place := range []ipscope.Place{ipscope.Elsewhere, ipscope.Router, ipscope.Local} {
		places <- place
		conn := testkit.Must(net.Dial("tcp4", l.Addr().String()))
		got, _ := io.ReadAll(conn)
		conn.Close()
		if accepted := string(got) == "welcome"; accepted != (place == ipscope.Local) {
			t.Errorf("a peer at place %d has read %q", place, got)
		}
	}
}
