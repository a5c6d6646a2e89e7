//go:build e2e && linux

package bench_test

import (
	"fmt"
	"testing"
	"time"

	"berm/assets/campaign"
	"berm/assets/campaign/routes"
	"berm/e2e/bench/load"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/game/frame"
)

// relayReport is how a server did under a crowd of free riders.
type relayReport struct {
	load.Report
	joinTime time.Duration
	memory   int // bytes for each client
}

// realRun returns the frames of a campaign level's recorded run, a beat apart.
func realRun() (run []frame.Frame) {
	track, _, err := routes.Load("berm_dune_sea")
	for _, f := range testkit.Must(campaign.Ghost(testkit.Must(track, err))).Frames {
		if float64(f.Time) >= float64(len(run))*load.Beat.Seconds() {
			run = append(run, f)
		}
	}
	return run
}

func relay(b *testing.B, p program, plan load.Plan) relayReport {
	plan.Level, plan.Run, plan.Spacing = stockLevel, realRun(), 2
	name := fmt.Sprint(p, "-classic-", plan.Size)
	if plan.Compact {
		name = fmt.Sprint(p, "-compact-", plan.Size)
	}
	return measured(b, name, func(b *testing.B) relayReport {
		host := harness.Isolated(b)
		server := p.serve(host, plan.Size)
		empty := server.Resident()
		crowd := load.Gather(b, host, plan)
		r := relayReport{crowd.Measure(server, span), crowd.JoinTime, (server.Resident() - empty) / plan.Size}
		b.ReportMetric(r.Cores, "cores")
		b.ReportMetric(r.SentPerSecond, "frames/rider/s")
		return r
	})
}

func (t *table) room(b *testing.B) {
	stock := relay(b, stockProgram, load.Plan{Size: 64})
	classic := relay(b, bermProgram, load.Plan{Size: 64})
	compact := relay(b, bermProgram, load.Plan{Size: 64, Compact: true})
	t.ratio("64 classic clients on one level, CPU per delivered frame", stock.CPUPerFrame, classic.CPUPerFrame, 3.5)
	t.add("The same, delivered", percent(stock.Delivered), percent(classic.Delivered), "100%", classic.Delivered == 1)
	t.atMost("The same, delay at p99", stock.Delay, classic.Delay, 25*time.Millisecond)
	t.ratio("64 compact clients on one level, CPU per delivered frame", stock.CPUPerFrame, compact.CPUPerFrame, 10)
	t.add("The same, delivered", "", percent(compact.Delivered), "100%", compact.Delivered == 1)
	t.atMost("The same, delay at p99", 0, compact.Delay, 25*time.Millisecond)
}

func (t *table) smallRoom(b *testing.B) {
	stock := relay(b, stockProgram, load.Plan{Size: 16})
	t.atMost("16 classic clients, delay at p99", stock.Delay, relay(b, bermProgram, load.Plan{Size: 16}).Delay, 2*time.Millisecond)
	t.atMost("16 compact clients, delay at p99", 0, relay(b, bermProgram, load.Plan{Size: 16, Compact: true}).Delay, 2*time.Millisecond)
}

func (t *table) capacity(b *testing.B) {
	for _, c := range []struct {
		name string
		plan load.Plan
	}{
		{"2,000 classic", load.Plan{Size: 2000, Room: 8}},
		{"3,000 compact", load.Plan{Size: 3000, Room: 8, Compact: true}},
		{"5,000 compact", load.Plan{Size: 5000, Room: 8, Compact: true}},
	} {
		r := relay(b, bermProgram, c.plan)
		t.add(c.name+" clients in rooms of 8, delivered", fmt.Sprint("takes ", stockLimit), percent(r.Delivered), "99.9%",
			r.Delivered >= 0.999)
		t.add("The same, frames a second from each", "", fmt.Sprintf("%.1f", r.SentPerSecond), "10", r.SentPerSecond >= 9.9)
		t.atMost("The same, delay at p99", 0, r.Delay, 60*time.Millisecond)
		t.add("The same, memory for each", "", fmt.Sprint(r.memory>>10, " KiB"), "64 KiB", r.memory <= 64<<10)
		t.atMost("The same, until all have joined", 0, r.joinTime, 30*time.Second)
	}
}

func (t *table) fullLevel(b *testing.B) {
	stock := relay(b, stockProgram, load.Plan{Size: stockLimit})
	berm := relay(b, bermProgram, load.Plan{Size: 500, Compact: true})
	t.add("One full level, frames of the nearest 8 riders", fmt.Sprint(percent(stock.NearDelivered), " of ", stockLimit, " riders"),
		percent(berm.NearDelivered)+" of 500 riders", "99.9%", berm.NearDelivered >= 0.999)
	t.add("The same, to each rider", fmt.Sprintf("%.1f KB/s", stock.BytesPerSecond/1000),
		fmt.Sprintf("%.1f KB/s", berm.BytesPerSecond/1000),
		"40 KB/s", berm.BytesPerSecond < 40_000)
}
