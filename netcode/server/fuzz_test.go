package server_test

import (
	"io"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"berm/config"
	"berm/game/level"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/action/actiontest"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
	"berm/netcode/race/racetest"
	"berm/netcode/session"
)

// FuzzClient has a client of each dialect say anything that the dialect can, on
// the stream and as datagrams. A bystander must notice nothing wrong.
func FuzzClient(f *testing.F) {
	var text, binary []byte
	for _, a := range rapid.Custom(func(t *rapid.T) []action.Action {
		return slices.Concat(actiontest.Classic(t), actiontest.Berm(t), actiontest.Race(t), actiontest.Boards(t))
	}).Example(1) {
		text, _ = classic.Newest.Append(text, action.Packet{Action: a})
		binary, _ = compact.Append(binary, action.Packet{Action: a})
	}
	f.Add(text, binary)
	f.Fuzz(func(t *testing.T, text, binary []byte) {
		inLab(t, func(l *lab) {
			ada, eve := l.join("Ada", "hills"), l.join("Eve", "hills")
			_, old := l.raw(append(hello(6, "Old"), &action.PlayingLevel{Level: level.Ref{ID: "hills"}})...)
			go func() { _, _ = io.Copy(io.Discard, old) }()
			old.SendDatagram(text)
			_, _ = old.Write(text)
			var d compact.Decoder
			d.Reset(binary)
			for p, err := d.Next(); err == nil; p, err = d.Next() {
				eve.SendLossy(p.Action)
				eve.Send(p.Action)
			}
			wait(5 * time.Second)
			if slices.ContainsFunc(ada.Drain(), func(e session.Event) bool { return e.Kind == session.Disconnected }) {
				t.Fatalf("the bystander was disconnected: %v", ada.Status().Err)
			}
		})
	})
}

// FuzzRace has a racer say anything in the lobby and again during a round, in any mode. Its rival must still finish.
func FuzzRace(f *testing.F) {
	var said []byte
	for _, a := range rapid.Custom(actiontest.Race).Example(1) {
		said, _ = compact.Append(said, action.Packet{Action: a})
	}
	for mode := range config.Modes() {
		f.Add(uint8(mode), said)
	}
	f.Fuzz(func(t *testing.T, mode uint8, said []byte) {
		levels := racetest.Strips("strip")
		inRaceLab(t, levels, func(r *config.Race) { r.Mode = config.Modes()[int(mode)%len(config.Modes())] }, func(m *raceLab) {
			ada, eve := m.join("Ada", levels, racetest.After(0)), m.join("Eve", levels, racetest.Dawdler)
			for _, phase := range []action.Phase{action.Lobby, action.Racing} {
				m.until("the phase comes", func() bool { return len(ada.View.Entrants) > 0 && ada.View.Phase >= phase })
				var d compact.Decoder
				d.Reset(said)
				for p, err := d.Next(); err == nil; p, err = d.Next() {
					eve.Session.Send(p.Action)
				}
			}
			m.until("Ada finishes", func() bool { return len(ada.Rides) > 0 })
		})
	})
}
