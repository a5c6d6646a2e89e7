//go:build e2e && linux

package harness

import (
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"berm/e2e/testkit"
)

// Process is a running program. If the test fails, the end of its output is logged.
type Process struct {
	// Stdin is the program's standard input.
	Stdin io.WriteCloser

	t      testing.TB
	name   string
	cmd    *exec.Cmd
	output output
	ended  chan struct{}
	err    error // set before ended is closed
}

type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(b)
}

// Start starts a program on the host.
func (h Host) Start(program string, args ...string) *Process {
	h.t.Helper()
	p := &Process{t: h.t, name: filepath.Base(program), cmd: h.Command(program, args...), ended: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr = &p.output, &p.output
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	p.cmd.WaitDelay = time.Second
	var err error
	p.Stdin, err = p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		h.t.Fatal(err)
	}
	go func() {
		p.err = p.cmd.Wait()
		close(p.ended)
	}()
	h.t.Cleanup(func() {
		_ = p.Stop()
		if text := p.Output(); h.t.Failed() && text != "" {
			h.t.Logf("output of %s %q:\n%s", p.name, args, text[max(0, len(text)-3000):])
		}
	})
	return p
}

// Run runs a program to its end, which must be a success, and returns its output.
func (h Host) Run(program string, args ...string) string {
	h.t.Helper()
	p := h.Start(program, args...)
	if err := p.Wait(); err != nil {
		h.t.Fatalf("%s: %v", p.name, err)
	}
	return p.Output()
}

// Pid returns the process id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Output returns standard output and error so far.
func (p *Process) Output() string {
	p.output.mu.Lock()
	defer p.output.mu.Unlock()
	return p.output.text.String()
}

// Running reports whether the program has not ended yet.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

// Await waits until the output matches a regular expression, in which ^ and $
// match at each line, and returns the first match and its groups.
func (p *Process) Await(pattern string) (match []string) {
	p.t.Helper()
	re := regexp.MustCompile("(?m)" + pattern)
	testkit.Eventually(p.t, p.name+" prints "+pattern, func() bool {
		p.t.Helper()
		running := p.Running()
		match = re.FindStringSubmatch(p.Output())
		if match == nil && !running {
			p.t.Fatalf("%s ended (%v) without printing %s", p.name, p.err, pattern)
		}
		return match != nil
	})
	return match
}

// Wait waits for the program to end by itself, and returns how it did.
func (p *Process) Wait() error {
	p.t.Helper()
	testkit.Eventually(p.t, p.name+" ends", func() bool { return !p.Running() })
	return p.err
}

// Stop asks the program to end, kills it if it does not, and returns how it ended.
func (p *Process) Stop() error {
	p.signal(syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(5 * time.Second):
		p.Kill()
	}
	return p.err
}

// Kill ends the program at once, as a crash would.
func (p *Process) Kill() {
	p.signal(syscall.SIGKILL)
	<-p.ended
}

func (p *Process) signal(signal syscall.Signal) {
	if p.Running() {
		_ = syscall.Kill(-p.Pid(), signal) // its whole group, which may have just ended
	}
}
