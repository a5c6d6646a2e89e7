package alarm

import (
	"os"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// System returns an alarm on the system's real clock. One of Go's timers wakes an idle program twice, wakes the runtime's
// monitor too, and is up to a millisecond late. A timerfd wakes it once, on time, for a third of the cost.
func System(call func()) Alarm {
	fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
	if err != nil {
		return New(call)
	}
	t := &timerfd{file: os.NewFile(uintptr(fd), "alarm")}
	t.raw, _ = t.file.SyscallConn() // which fails only for a nil file
	go func() {
		for t.raw.Read(ranOut) == nil {
			call()
		}
	}()
	return t
}

// timerfd makes its system calls, none of which blocks, without telling Go's scheduler. That would wake the monitor.
type timerfd struct {
	file *os.File
	raw  syscall.RawConn
}

func ranOut(fd uintptr) bool {
	var times uint64
	_, _, errno := unix.RawSyscall(unix.SYS_READ, fd, uintptr(unsafe.Pointer(&times)), unsafe.Sizeof(times))
	return errno == 0
}

func (t *timerfd) Set(after time.Duration) {
	_ = t.raw.Control(func(fd uintptr) { // this fails only after Close
		setting := unix.ItimerSpec{Value: unix.NsecToTimespec(max(after.Nanoseconds(), 1))} // zero would mean never
		_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, fd, 0, uintptr(unsafe.Pointer(&setting)), 0, 0, 0)
	})
}

func (t *timerfd) Close() { _ = t.file.Close() }
