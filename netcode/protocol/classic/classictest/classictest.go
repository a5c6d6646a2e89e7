// Package classictest gives tests the traffic that was captured between X-Moto's own programs.
package classictest

import (
	"bufio"
	"bytes"
	"embed"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"berm/game/frame"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
)

//go:embed testdata/*.jsonl
var captures embed.FS

// Flows returns the bytes of each direction and transport of the captures.
func Flows(t testing.TB) map[string][]byte {
	flows := map[string][]byte{}
	for _, name := range []string{"ghost", "race"} {
		data, err := captures.ReadFile("testdata/" + name + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(data) {
			var row struct{ From, To, Via, Hex string }
			if err := json.Unmarshal(line, &row); err != nil {
				t.Fatal(err)
			}
			flow := strings.Join([]string{name, row.From, row.To, row.Via}, " ")
			flows[flow], err = hex.AppendDecode(flows[flow], []byte(row.Hex))
			if err != nil {
				t.Fatal(err)
			}
		}
	}
	return flows
}

// Frames returns every frame of the captures.
func Frames(t testing.TB) (frames []frame.Frame) {
	flows := Flows(t)
	for _, flow := range slices.Sorted(maps.Keys(flows)) {
		var d classic.Decoder
		r := bufio.NewReader(bytes.NewReader(flows[flow]))
		for p, err := d.Read(r); err == nil; p, err = d.Read(r) {
			if f, ok := p.Action.(*action.Frame); ok {
				frames = append(frames, f.Frame)
			}
		}
	}
	return frames
}
