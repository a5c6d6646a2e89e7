package server

import (
	"time"

	"berm/netcode/protocol/action"
)

// Stats are a server's counters since it started.
type Stats struct {
	Started time.Time
	Clients int // now

	Connections uint64 // that were let in
	Refusals    uint64 // that were not, or never finished their handshake

	StreamPacketsIn, StreamBytesIn, StreamBytesOut uint64
	DatagramsIn, DatagramBytesIn                   uint64
	DatagramsOut, DatagramBytesOut                 uint64
	DatagramsRejected                              uint64 // forged, replayed, from a stranger, or over a limit

	FramesIn      uint64
	FramesRelayed uint64 // counted once for each receiver
	FramesDropped uint64 // over a rider's limit
}

// Stats returns the counters.
func (s *Server) Stats() Stats {
	s.mu.Lock()
	defer s.mu.Unlock()
	stats := s.stats
	stats.Clients = len(s.clients)
	stats.StreamBytesIn, stats.StreamBytesOut = s.meter.StreamBytesIn.Load(), s.meter.StreamBytesOut.Load()
	stats.DatagramsOut, stats.DatagramBytesOut = s.meter.DatagramsOut.Load(), s.meter.DatagramBytesOut.Load()
	return stats
}

// Summary is what a list of servers shows of one.
type Summary struct {
	Name     string
	Players  int
	Level    string // the id of the most ridden one, if any
	Password bool
}

// Summary describes the server.
func (s *Server) Summary() Summary {
	s.mu.Lock()
	defer s.mu.Unlock()
	summary := Summary{Name: s.settings.Name, Password: s.settings.Password != ""}
	riders := map[string]int{}
	for _, c := range s.clients {
		if c.named() {
			summary.Players++
		}
		if c.level.ID != "" {
			riders[c.level.ID]++
			if riders[c.level.ID] > riders[summary.Level] {
				summary.Level = c.level.ID
			}
		}
	}
	return summary
}

func (s *Server) count() *action.ClientsNumber {
	s.mu.Lock()
	defer s.mu.Unlock()
	var n action.ClientsNumber
	for _, c := range s.clients {
		if !c.named() {
			continue
		}
		if c.conn.UsesDatagrams() {
			n.UDP++
		} else {
			n.TCP++
		}
		if c.mode == action.ModeRace {
			n.Racers++
		} else {
			n.Ghosts++
		}
	}
	return &n
}
