//go:build e2e && soak && linux

package soak_test

import (
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/testkit"
)

// usage is what the server holds. Its heap is the size at which it next collects, which follows what is live.
type usage struct{ clients, goroutines, files, resident, heap float64 }

func (u *usage) metrics() map[string]*float64 {
	return map[string]*float64{
		"berm_clients": &u.clients, "go_goroutines": &u.goroutines, "process_open_fds": &u.files,
		"process_resident_memory_bytes": &u.resident, "go_memstats_next_gc_bytes": &u.heap,
	}
}

func (u usage) String() string {
	return fmt.Sprintf("%.0f clients, %.0f goroutines, %.0f descriptors, %.1f MB resident, %.1f MB heap",
		u.clients, u.goroutines, u.files, u.resident/1e6, u.heap/1e6)
}

// meter reads the server's own metrics.
type meter struct {
	t      *testing.T
	client http.Client
}

func newMeter(t *testing.T, host harness.Host) *meter {
	return &meter{t, http.Client{Transport: &http.Transport{DialContext: host.DialContext}, Timeout: testkit.Patience}}
}

func (m *meter) read() (u usage) {
	m.t.Helper()
	answer, err := m.client.Get("http://127.0.0.1:8080/metrics")
	if err != nil {
		m.t.Fatal(err)
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	if err != nil {
		m.t.Fatal(err)
	}
	for name, value := range u.metrics() {
		match := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(text)
		if match == nil {
			m.t.Fatalf("the metrics lack %s", name)
		}
		*value, err = strconv.ParseFloat(string(match[1]), 64)
		if err != nil {
			m.t.Fatal(err)
		}
	}
	return u
}

// watch watches the server for a while, and returns the ninth decile of each metric but the heap. That swings with the
// level that is being raced, and a leak raises its floor, so it is the first decile.
func (m *meter) watch(period time.Duration) (decile usage) {
	samples := map[string][]float64{}
	for end := time.Now().Add(period); time.Now().Before(end); time.Sleep(sampleTime) {
		u := m.read()
		for name, value := range u.metrics() {
			samples[name] = append(samples[name], *value)
		}
	}
	for name, value := range decile.metrics() {
		slices.Sort(samples[name])
		tenths := 9
		if value == &decile.heap {
			tenths = 1
		}
		*value = samples[name][len(samples[name])*tenths/10]
	}
	return decile
}
