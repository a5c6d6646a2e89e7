package console

import (
	"context"
	"fmt"
	"time"

	"berm/netcode/protocol/command"
)

// Stats is the result of stats. Its counters start with the server.
type Stats struct {
	Uptime      int64  `json:"uptime_s"`
	Clients     int    `json:"clients"`
	MaxClients  int    `json:"max_clients"`
	Connections uint64 `json:"connections"`
	Refusals    uint64 `json:"refusals"`

	StreamBytes       Flow   `json:"stream_bytes"`
	DatagramBytes     Flow   `json:"datagram_bytes"`
	Datagrams         Flow   `json:"datagrams"`
	DatagramsRejected uint64 `json:"datagrams_rejected"`
	Frames            Flow   `json:"frames"`
	FramesDropped     uint64 `json:"frames_dropped"`
}

// Flow counts what the server has received and sent.
type Flow struct {
	In  uint64 `json:"in"`
	Out uint64 `json:"out"`
}

// Stats returns the server's counters.
func (c *Console) Stats() Stats {
	s := c.server.Stats()
	return Stats{
		Uptime: int64(time.Since(s.Started).Seconds()), Clients: s.Clients, MaxClients: c.server.Settings().MaxClients,
		Connections: s.Connections, Refusals: s.Refusals,
		StreamBytes: Flow{s.StreamBytesIn, s.StreamBytesOut}, DatagramBytes: Flow{s.DatagramBytesIn, s.DatagramBytesOut},
		Datagrams: Flow{s.DatagramsIn, s.DatagramsOut}, DatagramsRejected: s.DatagramsRejected,
		Frames: Flow{s.FramesIn, s.FramesRelayed}, FramesDropped: s.FramesDropped,
	}
}

func (c *Console) stats(context.Context, command.Call) (command.Result, error) { return c.Stats(), nil }

// Text implements [command.Result].
func (s Stats) Text() string {
	return fmt.Sprintf(`uptime     %v
clients    %d of %d now, %d so far, %d refused
streams    %s
datagrams  %s; %d in, %d out, %d rejected
frames     %d in, %d relayed, %d dropped`,
		time.Duration(s.Uptime)*time.Second, s.Clients, s.MaxClients, s.Connections, s.Refusals,
		s.StreamBytes.kilobytes(), s.DatagramBytes.kilobytes(), s.Datagrams.In, s.Datagrams.Out, s.DatagramsRejected,
		s.Frames.In, s.Frames.Out, s.FramesDropped)
}

func (f Flow) kilobytes() string {
	return fmt.Sprintf("%.1f kB in, %.1f kB out", float64(f.In)/1000, float64(f.Out)/1000)
}
