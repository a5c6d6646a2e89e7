package detect

import (
	"bytes"
	"net"
	"testing"

	"github.com/pion/stun/v4"
)

func FuzzResponse(f *testing.F) {
	for _, ip := range []net.IP{net.ParseIP("192.0.2.1"), net.ParseIP("2001:db8::1")} {
		f.Add(stun.MustBuild(stun.BindingSuccess, &stun.XORMappedAddress{IP: ip, Port: 1}, &stun.OtherAddress{IP: ip, Port: 2}).Raw)
	}
	f.Fuzz(func(t *testing.T, datagram []byte) {
		if response, ok := ParseResponse(datagram); ok && (!response.Outside.IsValid() || !bytes.Contains(datagram, response.ID[:])) {
			t.Errorf("the response is %+v", response)
		}
	})
}
