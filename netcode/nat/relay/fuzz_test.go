package relay

import (
	"net/netip"
	"testing"
	"testing/synctest"

	"github.com/pion/stun/v4"

	"berm/config"
)

// FuzzStranger sends the relay any datagram. It answers nobody else, as the lab checks, and goes on serving.
func FuzzStranger(f *testing.F) {
	for _, method := range []stun.Method{stun.MethodBinding, stun.MethodAllocate, stun.MethodRefresh, stun.MethodChannelBind} {
		f.Add(stun.MustBuild(stun.NewType(method, stun.ClassRequest), stun.NewUsername("1:a"), stun.NewShortTermIntegrity("b")).Raw)
	}
	f.Add([]byte{0x40, 0, 0, 4, 1, 2, 3, 4})
	f.Fuzz(func(t *testing.T, datagram []byte) {
		synctest.Test(t, func(t *testing.T) {
			l := newLab(t, config.Server{}.Defaults().Public)
			l.server.HandleDatagram(datagram, netip.AddrPortFrom(clientAddr(), uint16(len(l.clients)-1)))
			username, password, _ := l.server.Grant(clientAddr())
			if _, err := l.allocate(username, password); err != nil {
				t.Errorf("the next client got %v", err)
			}
		})
	})
}
