//go:build e2e && linux

package harness

import (
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sys/unix"
)

// CPU returns the processor time that the program has used so far, in all its threads.
func (p *Process) CPU() time.Duration {
	p.t.Helper()
	const scheduled = 2 // the kind of clock, as clock_getcpuclockid makes it
	var used unix.Timespec
	if err := unix.ClockGettime(int32(^p.Pid()<<3|scheduled), &used); err != nil {
		p.t.Fatal(err)
	}
	return time.Duration(used.Nano())
}

// Cores waits for a while, and returns how many processors the program kept busy meanwhile.
func (p *Process) Cores(span time.Duration) float64 {
	p.t.Helper()
	before := p.CPU()
	time.Sleep(span)
	return (p.CPU() - before).Seconds() / span.Seconds()
}

// Resident returns the bytes of memory that the program holds.
func (p *Process) Resident() int {
	p.t.Helper()
	stat, err := p.proc().Stat()
	if err != nil {
		p.t.Fatal(err)
	}
	return stat.ResidentMemory()
}

// LogUsage logs the most memory that the program has held, and its processor time so far.
func (p *Process) LogUsage() {
	p.t.Helper()
	status, err := p.proc().NewStatus()
	if err != nil {
		p.t.Fatal(err)
	}
	p.t.Logf("used %d MiB and %.1f s", status.VmHWM>>20, p.CPU().Seconds())
}

func (p *Process) proc() procfs.Proc {
	p.t.Helper()
	proc, err := procfs.NewProc(p.Pid())
	if err != nil {
		p.t.Fatal(err)
	}
	return proc
}
