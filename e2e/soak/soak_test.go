//go:build e2e && soak && linux

// Package soak_test keeps berm-server busy for a long time, and checks that it
// does not grow. `make soak` runs it.
package soak_test

import (
	"context"
	"flag"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"berm/config"
	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/race/racetest"
)

var length = flag.Duration("soak", 15*time.Minute, "how long the crowd stays")

const (
	periods    = 5 // of which the first warms the server up
	sampleTime = 2 * time.Second

	loss = `add table inet soak; add chain inet soak in { type filter hook input priority 0; }
		add rule inet soak in meta l4proto udp numgen random mod 100 < 5 drop
		add rule inet soak in tcp sport 4130 numgen random mod 100 < 1 drop
		add rule inet soak in tcp dport 4130 numgen random mod 100 < 1 drop`
)

func TestTheServerDoesNotGrow(t *testing.T) {
	home := t.TempDir()
	host := harness.Isolated(t).With("BERM_HOME=" + home)
	harness.Require(t, "nft")
	host.Run("nft", loss)
	// Small buffers let a stalled reader's backlog reach the server within seconds.
	host.Run("sh", "-c", "echo 4096 16384 16384 | tee /proc/sys/net/ipv4/tcp_rmem /proc/sys/net/ipv4/tcp_wmem")
	writeSettings(t, home, config.Modes()[0])
	testkit.Write(t, filepath.Join(home, "levels", boardLevel+".lvl"), racetest.Strip(boardLevel, ""))
	server := host.BermServer()
	server.Await(`127\.0\.0\.1:8080`)
	meter := newMeter(t, host)
	idle := meter.read()

	ctx, disperse := context.WithCancel(t.Context())
	defer disperse()
	crowd := gather(ctx, t, host)
	owner := &admin{meter: meter, crowd: crowd, home: home}
	crowd.Go(func() { owner.work(ctx) })
	var usages []usage
	for period := range periods {
		usages = append(usages, meter.watch(*length/periods))
		t.Logf("period %d: %v", period+1, usages[period])
	}
	disperse()
	crowd.Wait()

	if warm, last := usages[1], usages[periods-1]; last.resident > 1.1*warm.resident || last.heap > 1.1*warm.heap {
		t.Errorf("memory has grown by more than a tenth: from %v to %v", warm, last)
	}
	meter.client.CloseIdleConnections() // the owner's
	var after usage
	defer func() { t.Logf("before: %v\nafter:  %v", idle, after) }()
	testkit.Eventually(t, "the server has let go of everything", func() bool {
		time.Sleep(sampleTime)
		after = meter.read()
		return after.clients == 0 && after.goroutines <= idle.goroutines && after.files <= idle.files
	})

	crowd.count("stalled readers dropped", strings.Count(server.Output(), "does not read"))
	expected := []string{
		"classic visits", "compact visits", "classic frames", "compact frames", "classic rounds", "compact rounds",
		"cut connections", "silent connections", "stalled readers dropped", "rounds with bots", "changes of seats",
		"runs entered", "ghosts fetched", "levels accepted", "levels rejected",
	}
	for _, mode := range config.Modes() {
		expected = append(expected, roundsOf(mode))
	}
	for _, what := range expected {
		t.Logf("%s: %d", what, crowd.counts[what])
		if crowd.counts[what] == 0 {
			t.Errorf("there were no %s", what)
		}
	}
	t.Logf("processor time: %v", server.CPU().Round(time.Second))
	if err := server.Stop(); err != nil {
		t.Errorf("the server ended with %v", err)
	}
}
