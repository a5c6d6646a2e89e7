package compact

import (
	"testing"

	"berm/game/run"
	"berm/netcode/protocol/action"
)

// BenchmarkRaceInput encodes and decodes what a racing client sends most often, apart from frames.
func BenchmarkRaceInput(b *testing.B) {
	seat := action.SeatInput{From: 1234, Holds: run.Holds{{Ticks: 5}, {Input: run.Input{Drive: run.Full}, Ticks: 9}}}
	p := action.Packet{Action: &action.RaceInput{Round: 7, Stamp: 56789, Seats: []action.SeatInput{seat, seat, seat, seat}}}
	var d Decoder
	var data []byte
	b.ReportAllocs()
	for b.Loop() {
		data, _ = Append(data[:0], p)
		d.Reset(data)
		if _, err := d.Next(); err != nil {
			b.Fatal(err)
		}
	}
}
