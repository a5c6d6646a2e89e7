package tunnel

import (
	"bytes"
	"io"
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"berm/netcode/link"
)

// narrow is a carrier that drops what is longer than a limit, and counts the bytes that it is given.
type narrow struct {
	cable
	limit, written *atomic.Int64
}

func (n narrow) Write(p []byte) (int, error) {
	n.written.Add(int64(len(p)))
	if int64(len(p)) > n.limit.Load() {
		return len(p), nil
	}
	return n.cable.Write(p)
}

// connectNarrow returns the ends of a link and their carriers, which have limits for each way.
func (f *fixture) connectNarrow(up, down int64) (ends [2]link.Link, carriers [2]narrow) {
	near, far := link.Pair(link.Conditions{Delay: 20 * time.Millisecond})
	for i, end := range []link.Link{near, far} {
		carriers[i] = narrow{cable{Link: end, cut: new(atomic.Bool)}, new(atomic.Int64), new(atomic.Int64)}
	}
	carriers[0].limit.Store(up)
	carriers[1].limit.Store(down)
	go f.listener.Carry(carriers[1])
	client, err := Dial(f.t.Context(), carriers[0], f.invite, Hello{})
	if err != nil {
		f.t.Fatal(err)
	}
	return [2]link.Link{client, <-f.accepted}, carriers
}

func transfer(t *testing.T, from, to link.Link, size int) {
	t.Helper()
	sent, got := bytes.Repeat([]byte("level"), size/5), make([]byte, size)
	go from.Write(sent) //nolint:errcheck // reading shows a failure
	if _, err := io.ReadFull(to, got); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("the stream is broken: %v", err)
	}
}

func TestALinkWorksOnALineThatDropsLargePackets(t *testing.T) {
	// The smallest limit is what 576 bytes leave after IPv6, UDP and TURN.
	for _, limits := range [][2]int64{{1171, 1171}, {1500, 1171}, {1171, 1500}, {470, 470}} {
		synctest.Test(t, func(t *testing.T) {
			ends, _ := newFixture(t).connectNarrow(limits[0], limits[1])
			for i, from := range ends {
				to := ends[1-i]
				transfer(t, from, to, 200_000)
				for _, size := range []int{500, link.MaxDatagram, 10} {
					from.SendDatagram(make([]byte, size))
					if n, err := to.ReceiveDatagram(make([]byte, 2000)); n != size {
						t.Errorf("limits %v: got %d bytes of %d, %v", limits, n, size, err)
					}
				}
			}
		})
	}
}

// dialPort connects by the game's port, over a line that drops what is longer than a limit for each way.
// It returns how many bytes the host got and sent.
func (f *fixture) dialPort(up, down int) (got, sent int64, err error) {
	near, far := link.Pair(link.Conditions{Delay: 20 * time.Millisecond})
	defer far.Close()
	var in, out atomic.Int64
	f.fromPort = func(p []byte) {
		out.Add(int64(len(p)))
		if len(p) <= down {
			far.SendDatagram(p)
		}
	}
	go pump(cable{Link: far}, func(p []byte) {
		if len(p) <= up {
			in.Add(int64(len(p)))
			f.listener.HandleDatagram(p, netip.MustParseAddrPort("192.0.2.7:4000"))
		}
	})
	_, err = Dial(f.t.Context(), cable{Link: near, cut: new(atomic.Bool)}, f.invite, Hello{})
	return in.Load(), out.Load(), err
}

func TestTheGamesPortSendsLittleToAnAddressThatHasNotAnswered(t *testing.T) {
	for _, up := range []int{470, 1500} {
		synctest.Test(t, func(t *testing.T) {
			if got, sent, err := newFixture(t).dialPort(up, 0); err == nil || sent == 0 || sent > got/4 {
				t.Errorf("the host sent %d bytes for %d: %v", sent, got, err)
			}
		})
		for _, down := range []int{470, 1500} {
			synctest.Test(t, func(t *testing.T) {
				if _, _, err := newFixture(t).dialPort(up, down); err != nil {
					t.Errorf("limits %d and %d: %v", up, down, err)
				}
			})
		}
	}
}

func TestPiecesStopOnAGoodLineAndReturnWhenItNarrows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ends, carriers := newFixture(t).connectNarrow(1500, 1500)
		const size, rounds = 10_000, 100
		for i, from := range ends {
			before := carriers[i].written.Load()
			for range rounds {
				transfer(t, from, ends[1-i], size)
				time.Sleep(50 * time.Millisecond)
			}
			if written := carriers[i].written.Load() - before; written > size*rounds*12/10 {
				t.Errorf("%d bytes were written for %d", written, size*rounds)
			}
			carriers[i].limit.Store(600)
			began := time.Now()
			transfer(t, from, ends[1-i], size)
			if took := time.Since(began); took > 5*time.Second {
				t.Errorf("the link took %v to recover", took)
			}
		}
	})
}

func TestAnyPiecesAreSafeAndGoodOnesMakeTheirPacket(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var a assembler
		packet := rapid.SliceOfN(rapid.Byte(), pieceSize+1, packetSize).Draw(t, "packet")
		var pieces [][]byte
		split(nil, packet, func(piece []byte) { pieces = append(pieces, bytes.Clone(piece)) })
		var got []byte
		for _, piece := range rapid.Permutation(pieces).Draw(t, "order") {
			a.add(piece, func(p []byte) { got = bytes.Clone(p) })
		}
		if !bytes.Equal(got, packet) {
			t.Fatalf("got %d bytes of %d", len(got), len(packet))
		}
		damaged := pieces[0][:rapid.IntRange(0, len(pieces[0])).Draw(t, "length")]
		copy(damaged, rapid.SliceOfN(rapid.Byte(), 0, pieceHeader).Draw(t, "header"))
		a.add(damaged, func([]byte) {})
	})
}
