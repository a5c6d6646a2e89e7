//go:build e2e && linux

// Package bench_test measures Berm beside stock X-Moto. `make bench` runs it,
// and docs/developers/performance.md explains each row.
package bench_test

import (
	"os"
	"strconv"
	"testing"
	"time"

	"berm/e2e/harness"
)

const (
	span       = 5 * time.Second // of each measurement
	stockLevel = "_iL03_"
	stockLimit = 126 // clients
)

// BenchmarkTargets measures everything once, whatever b.N is, and prints a table. The targets for 3,000 clients, joining
// and idling are no aims in themselves. They are there to show a change for the worse.
func BenchmarkTargets(b *testing.B) {
	var t table
	b.Run("room", t.room)
	b.Run("small", t.smallRoom)
	b.Run("capacity", t.capacity)
	b.Run("full", t.fullLevel)
	b.Run("boards", t.submitting)
	b.Run("join", t.join)
	b.Run("race", t.race)
	b.Run("tick", t.tick)
	b.Run("blocks", t.heavyTick)
	b.Run("start", t.start)
	b.Run("key", t.keyDelay)
	b.Run("scenes", t.scenes)
	b.Run("campaign", t.campaignInMotion)
	b.Run("work", t.ownWork)
	b.Run("idle", t.idle)
	t.print(os.Stdout)
}

// program is one of the two that are compared.
type program string

const (
	stockProgram program = "stock"
	bermProgram  program = "berm"
)

// serve starts the program's server with room for a number of clients. It races one level.
func (p program) serve(host harness.Host, clients int) *harness.Process {
	if p == stockProgram {
		return host.StockServer("--max-clients", strconv.Itoa(stockLimit), "--only-level", stockLevel)
	}
	return host.BermServer("--max-clients", strconv.Itoa(clients), "--levels", stockLevel)
}

// measured runs a measurement, and ends all that it started before the next begins.
func measured[R any](b *testing.B, name string, measure func(*testing.B) R) (result R) {
	if !b.Run(name, func(b *testing.B) { result = measure(b) }) {
		b.FailNow()
	}
	return result
}

// beside takes one measurement of each program, back to back.
func beside[R any](b *testing.B, measure func(*testing.B, program) R) (stock, berm R) {
	of := func(p program) R { return measured(b, string(p), func(b *testing.B) R { return measure(b, p) }) }
	return of(stockProgram), of(bermProgram)
}
