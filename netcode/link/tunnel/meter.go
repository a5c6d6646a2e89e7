package tunnel

import (
	"sync"
	"time"
)

// pingEvery is short so that a dead carrier shows within a second or two. The
// pings also keep every router's mapping alive.
const pingEvery = 200 * time.Millisecond

const pingsKept = 64

// Health is how a link has done over the last ten seconds or so.
type Health struct {
	RTT     time.Duration // smoothed; zero before the first answer
	Loss    float64       // share of round trips that failed
	Silence time.Duration // since the last one that did not
}

// A meter times the client's pings.
type meter struct {
	mu     sync.Mutex
	pings  [pingsKept]ping // by number, wrapping
	rtt    time.Duration
	latest time.Time
}

type ping struct {
	number   uint32
	sent     time.Time
	answered bool
}

func (m *meter) sent(number uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.pings[number%pingsKept] = ping{number: number, sent: time.Now()}
}

func (m *meter) answer(number uint32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	p := &m.pings[number%pingsKept]
	if p.number != number || p.answered || p.sent.IsZero() {
		return
	}
	p.answered, m.latest = true, time.Now()
	// Zero means unmeasured, and Windows' clock may not move during a LAN's round trip.
	if sample := max(m.latest.Sub(p.sent), time.Microsecond); m.rtt == 0 {
		m.rtt = sample
	} else {
		m.rtt += (sample - m.rtt) / 4
	}
}

// restart begins the measurement of a new carrier.
func (m *meter) restart() {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.pings[:])
	m.rtt, m.latest = 0, time.Now()
}

func (m *meter) health() Health {
	m.mu.Lock()
	defer m.mu.Unlock()
	var answered, lost float64
	for _, p := range m.pings {
		if p.answered {
			answered++
		} else if !p.sent.IsZero() && time.Since(p.sent) > 2*(pingEvery+m.rtt) {
			lost++
		}
	}
	return Health{RTT: m.rtt, Loss: lost / max(1, answered+lost), Silence: time.Since(m.latest)}
}
