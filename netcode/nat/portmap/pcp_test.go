package portmap

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/netcode/link"
)

// pcpMapper returns a mapper whose router answers each request with any number of datagrams.
func pcpMapper(t *testing.T, answer func(request []byte) [][]byte) *mapper {
	conn := testkit.Must(net.ListenPacket("udp4", "127.0.0.1:0"))
	t.Cleanup(func() { conn.Close() })
	go func() {
		for p := make([]byte, pcpMaxSize); ; {
			n, from, err := conn.ReadFrom(p)
			if err != nil {
				return
			}
			for _, datagram := range answer(p[:n]) {
				_, _ = conn.WriteTo(datagram, from)
			}
		}
	}()
	find := func(ctx context.Context) []router {
		return findPCP(ctx, link.AddrPort(conn.LocalAddr()), []byte("secret"))
	}
	return &mapper{inside: 4130, outside: 4130, finders: []finder{find}}
}

// granting answers a request with port 5000 of an address for 90 seconds, by the offsets in RFC 6887.
func granting(request []byte, addr string) []byte {
	answer := bytes.Clone(request)
	answer[1] |= 0x80
	binary.BigEndian.PutUint32(answer[4:], 90)
	if len(answer) == 60 {
		binary.BigEndian.PutUint16(answer[42:], 5000)
		copy(answer[44:], net.ParseIP(addr))
	}
	return answer
}

func TestPCPOutlastsLossAndIgnoresOtherAnswers(t *testing.T) {
	requests := 0
	m := pcpMapper(t, func(request []byte) [][]byte {
		requests++
		if requests == 2 {
			return nil
		}
		foreign := granting(request, "203.0.113.99")
		if len(foreign) > 24 {
			foreign[24]++ // the nonce
		}
		return [][]byte{{}, request[:10], request, foreign, granting(request, outsideIP)[:23], granting(request, outsideIP)}
	})
	mapping, life := m.refresh(t.Context())
	if mapping.Method != PCP || mapping.Outside.String() != outsideIP+":5000" || life != 90*time.Second {
		t.Errorf("got %+v for %v", mapping, life)
	}
}

func TestAPCPMappingBehindAnotherRouterIsTakenBack(t *testing.T) {
	var lifetime atomic.Uint32 // of the latest request
	m := pcpMapper(t, func(request []byte) [][]byte {
		lifetime.Store(binary.BigEndian.Uint32(request[4:]))
		return [][]byte{granting(request, "192.0.0.2")}
	})
	mapping, _ := m.refresh(t.Context())
	if _, private := errors.AsType[*PrivateAddressError](mapping.Err); !private || lifetime.Load() != 0 {
		t.Errorf("got %v, and a mapping for %d s", mapping.Err, lifetime.Load())
	}
}

func TestPCPRefusalsHaveTheirCauses(t *testing.T) {
	for result, want := range map[byte]error{1: ErrNoRouter, 2: ErrForbidden, 7: ErrNoAddress, 8: CodeError(8)} {
		m := pcpMapper(t, func(request []byte) [][]byte {
			answer := granting(request, "::")
			answer[3] = result
			return [][]byte{answer}
		})
		if mapping, _ := m.refresh(t.Context()); !errors.Is(mapping.Err, want) {
			t.Errorf("result %d: got %v, want %v", result, mapping.Err, want)
		}
	}
}

func TestARouterThatSpeaksOnlyNATPMPIsNoPCPRouter(t *testing.T) {
	m := pcpMapper(t, func([]byte) [][]byte { return [][]byte{{0, 0x80, 0, 1, 0, 0, 0, 9}} })
	if mapping, _ := m.refresh(t.Context()); !errors.Is(mapping.Err, ErrNoRouter) {
		t.Errorf("got %v", mapping.Err)
	}
}
