package boards

import (
	"testing"
	"time"

	"berm/e2e/testkit"
	"berm/game/run"
	"berm/netcode/protocol/action"
)

// The whole check of a new best of one minute, whose controls change in every tick, up to its being on the disk.
func BenchmarkCheckOfAMinute(b *testing.B) {
	s, r := openAt(b, b.TempDir()), after("strip", 0)
	finish := r.Holds
	r.Holds = nil
	for tick := range 5610 {
		r.Add(run.Input{Drive: int8(-100 - tick%20)})
	}
	r.Holds = append(r.Holds, finish...)
	for b.Loop() {
		r.Holds[0].Ticks++ // or it would be a copy
		if v := s.Submit(b.Context(), rider("Ann"), text(r)); v.Ruling != action.RunEntered || v.Ticks < 6000 {
			b.Fatalf("the verdict is %+v", v)
		}
	}
}

// The worst case: a million players on one board, with times within ten minutes, and one near the end asks.
func BenchmarkBoardOfAMillion(b *testing.B) {
	s, who, l := openAt(b, b.TempDir()), rider("Ann"), describe(stripTrack("strip"))
	const million = 1_000_000
	err := s.write(b.Context(), func(t *tx) {
		t.enter(t.enrol(who), &proof{level: l, ticks: 59_950, text: []byte{0}}, new(action.Verdict))
		t.exec(`WITH RECURSIVE n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			INSERT INTO players SELECT i, x'00', CAST(format('%07d', i) AS BLOB), i, format('%07d', i), 1, 0, 1 FROM n`, million)
		t.exec(`INSERT INTO runs SELECT id, 1, id, id * 6 / 100, 0, 0, 'best', x'00' FROM players WHERE id > 1`)
		t.exec(`REPLACE INTO tallies SELECT 1, ticks / 100, count(*) FROM runs GROUP BY 2`)
		t.exec(`UPDATE boards SET riders = ?`, million)
	})
	if err != nil {
		b.Fatal(err)
	}
	ask := func(b *testing.B) {
		if board := testkit.Must(s.BoardFor(b.Context(), who, l.Level, 0, 10)); board.Own.Place < million*99/100 || len(board.Entries) != 10 {
			b.Fatalf("the board is %+v", board)
		}
	}
	b.Run("quiet", func(b *testing.B) {
		for b.Loop() {
			ask(b)
		}
	})
	b.Run("backup", func(b *testing.B) {
		began, longest, done := time.Now(), time.Duration(0), make(chan string, 1)
		go func() { done <- testkit.Must(s.Backup(b.Context())) }()
		for len(done) == 0 {
			asked := time.Now()
			ask(b)
			longest = max(longest, time.Since(asked))
			time.Sleep(time.Millisecond)
		}
		b.ReportMetric(time.Since(began).Seconds(), "s/backup")
		b.ReportMetric(float64(longest), "ns/op") // of the slowest answer
	})
}
