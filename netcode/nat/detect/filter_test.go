package detect

import (
	"net"
	"testing"

	"github.com/pion/stun/v4"
)

// stunSocket answers STUN requests as a server beyond a router would, and offers another address for tests.
// It passes a request for a change of address to the socket that changed returns, and drops it if that is nil.
func stunSocket(t *testing.T, address string, other net.PacketConn, changed func(self net.PacketConn) net.PacketConn) net.PacketConn {
	conn, err := net.ListenPacket("udp", address)
	if err != nil {
		t.Skipf("this system has no such loopback address: %v", err)
	}
	t.Cleanup(func() { conn.Close() })
	go func() {
		for p := make([]byte, 1500); ; {
			n, from, err := conn.ReadFrom(p)
			request := new(stun.Message)
			if err != nil || stun.Decode(p[:n], request) != nil {
				return
			}
			parts := []stun.Setter{request, stun.BindingSuccess, &stun.XORMappedAddress{IP: net.ParseIP(outsideFor(from)), Port: 1}}
			if other != nil {
				at := other.LocalAddr().(*net.UDPAddr)
				parts = append(parts, &stun.OtherAddress{IP: at.IP, Port: at.Port})
			}
			sender := conn
			if request.Contains(stun.AttrChangeRequest) {
				sender = changed(conn)
			}
			if sender != nil {
				_, _ = sender.WriteTo(stun.MustBuild(parts...).Raw, from)
			}
		}
	}()
	return conn
}

func outsideFor(from net.Addr) string {
	if from.(*net.UDPAddr).IP.To4() != nil {
		return "203.0.113.5"
	}
	return "2001:db8::5"
}

func TestOnlyAStrangersAnswerShowsAFullCone(t *testing.T) {
	second := func(_, other net.PacketConn) net.PacketConn { return other }
	for name, c := range map[string]struct {
		other   string
		answers func(self, other net.PacketConn) net.PacketConn
		want    Kind
	}{
		"from another address":    {"127.0.0.2:0", second, FullCone},
		"from another port only":  {"127.0.0.1:0", second, Cone},
		"from where it was asked": {"127.0.0.2:0", func(self, _ net.PacketConn) net.PacketConn { return self }, Cone},
		"none":                    {"127.0.0.2:0", func(_, _ net.PacketConn) net.PacketConn { return nil }, PortRestricted},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			other := stunSocket(t, c.other, nil, nil)
			server := stunSocket(t, "127.0.0.1:0", other, func(self net.PacketConn) net.PacketConn { return c.answers(self, other) })
			if got := Detect(t.Context(), []string{server.LocalAddr().String()}).Kind; got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestIPv6IsUsedOnlyWhereIPv4GetsNoAnswer(t *testing.T) {
	by4, by6 := stunSocket(t, "127.0.0.1:0", nil, nil).LocalAddr().String(), stunSocket(t, "[::1]:0", nil, nil).LocalAddr().String()
	for want, servers := range map[string][]string{"[2001:db8::5]:1": {by6}, "203.0.113.5:1": {by6, by4}} {
		if got := Detect(t.Context(), servers); got.Outside.String() != want || got.Kind != Translated {
			t.Errorf("%v: got %+v, want %s", servers, got, want)
		}
	}
}
