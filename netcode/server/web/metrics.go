package web

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"berm/netcode/protocol/command"
	"berm/netcode/server/console"
)

// metrics reads the server's counters at each scrape. No label holds what a
// player chose, so players cannot make the number of series grow.
func metrics(c *console.Console) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) { scrape(out).collect(c) }),
	)
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

type scrape chan<- prometheus.Metric

func (s scrape) collect(c *console.Console) {
	stats, levels, riders := c.Stats(), c.Status(command.Player, "").Levels, 0
	for _, level := range levels {
		riders += level.Riders
	}
	s.gauge("clients", "Clients that are connected.", stats.Clients)
	s.gauge("max_clients", "Clients that may be connected.", stats.MaxClients)
	s.gauge("riders", "Riders that are on a level.", riders)
	s.gauge("levels", "Levels that are being ridden.", len(levels))
	s.counter("connections", "Connections that were let in.", stats.Connections, nil)
	s.counter("refusals", "Connections that were refused, or did not finish their handshake.", stats.Refusals, nil)
	s.flow("stream_bytes", "Bytes on the reliable streams.", stats.StreamBytes)
	s.flow("datagram_bytes", "Bytes in datagrams.", stats.DatagramBytes)
	s.flow("datagrams", "Datagrams.", stats.Datagrams)
	s.counter("datagrams_rejected", "Datagrams that were forged, replayed, from a stranger or over a limit.", stats.DatagramsRejected, nil)
	s.flow("frames", "Riders' frames, which go out once for each receiver.", stats.Frames)
	s.counter("frames_dropped", "Frames that were over their rider's limit.", stats.FramesDropped, nil)
}

func (s scrape) gauge(name, help string, value int) {
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc("berm_"+name, help, nil, nil), prometheus.GaugeValue, float64(value))
}

func (s scrape) counter(name, help string, value uint64, labels prometheus.Labels) {
	s <- prometheus.MustNewConstMetric(prometheus.NewDesc("berm_"+name+"_total", help, nil, labels), prometheus.CounterValue,
		float64(value))
}

func (s scrape) flow(name, help string, flow console.Flow) {
	s.counter(name, help, flow.In, prometheus.Labels{"direction": "in"})
	s.counter(name, help, flow.Out, prometheus.Labels{"direction": "out"})
}
