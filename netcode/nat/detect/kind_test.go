package detect

import (
	"context"
	"net"
	"testing"
	"time"

	"github.com/pion/stun/v4"
)

// claim starts a STUN server that reports the given outside address, as a real
// one would beyond a router. It ignores the first request, as a lossy line may.
func claim(t *testing.T, ip string, port int) string {
	conn, err := net.ListenPacket("udp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	go func() {
		for p, seen := make([]byte, 1500), false; ; seen = true {
			n, from, err := conn.ReadFrom(p)
			if err != nil {
				return
			}
			if m := new(stun.Message); seen && stun.Decode(p[:n], m) == nil {
				answer := stun.MustBuild(m, stun.BindingSuccess, &stun.XORMappedAddress{IP: net.ParseIP(ip), Port: port})
				_, _ = conn.WriteTo(answer.Raw, from)
			}
		}
	}()
	return conn.LocalAddr().String()
}

func TestDetect(t *testing.T) {
	const outside = "203.0.113.5"
	for want, servers := range map[Kind][]string{
		Unknown:    nil,
		None:       {claim(t, "127.0.0.1", 1)},
		Translated: {claim(t, outside, 1)},
		Cone:       {claim(t, outside, 1), claim(t, outside, 1)},
		Symmetric:  {claim(t, outside, 1), claim(t, outside, 2)},
	} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			if got := Detect(t.Context(), servers).Kind; got != want {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestAnInterruptedMeasurementClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	<-ctx.Done()
	if got := Detect(ctx, []string{claim(t, "203.0.113.5", 1)}).Kind; got != Unknown {
		t.Errorf("got %s", got)
	}
}
