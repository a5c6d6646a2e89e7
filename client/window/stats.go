package window

import (
	"context"
	"log/slog"
	"runtime/metrics"
	"slices"
	"time"
)

// statsPeriod is how often the cost of frames is logged.
const statsPeriod = 2 * time.Second

// frameStats tells a verbose log what frames cost the game itself. The driver works on another thread.
type frameStats struct {
	since     time.Time
	work      []time.Duration
	allocated uint64
}

func (m *frameStats) frame(log *slog.Logger, work time.Duration) {
	if !log.Enabled(context.Background(), slog.LevelDebug) {
		return
	}
	m.work = append(m.work, work)
	first, period := m.since.IsZero(), time.Since(m.since)
	if !first && period < statsPeriod {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(heap)
	slices.Sort(m.work)
	if first {
		log.Debug("first frame")
	} else {
		count := len(m.work)
		log.Debug("frames", "count", count, "in", period, "work_p50", m.work[count/2], "work_p99", m.work[count*99/100],
			"bytes_each", (heap[0].Value.Uint64()-m.allocated)/uint64(count))
	}
	*m = frameStats{since: time.Now(), work: m.work[:0], allocated: heap[0].Value.Uint64()}
}
