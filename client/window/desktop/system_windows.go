package desktop

import (
	"context"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Alert shows a message box, and waits until it is closed.
func Alert(text string) error {
	wide, err := windows.UTF16PtrFromString(text)
	if err != nil {
		return err
	}
	_, err = windows.MessageBox(0, wide, windows.StringToUTF16Ptr("Berm"), windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	return err
}

// HasSoundDevice reports whether there is anything to play sound on at this moment.
func HasSoundDevice() bool {
	count := windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")
	if count.Find() != nil {
		return true // opening the device will tell
	}
	devices, _, _ := count.Call()
	return uint32(devices) > 0
}

func holdScreenOn(ctx context.Context) error {
	const continuous, systemRequired, displayRequired = 0x80000000, 1, 2
	// The state belongs to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	setState := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadExecutionState")
	if before, _, err := setState.Call(continuous | systemRequired | displayRequired); before == 0 {
		return err
	}
	<-ctx.Done()
	_, _, _ = setState.Call(continuous) // it fails only for flags that it does not know
	return nil
}

// holdFullSpeed opts out of what Windows 11 does to a hidden window: slow cores, and timers of 16 ms.
// That is a setting of the process, which costs nothing while it idles, so it is left in force.
func holdFullSpeed(context.Context) error {
	const processPowerThrottling, executionSpeed, ignoreTimerResolution = 4, 1, 4
	setInformation := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetProcessInformation")
	if err := setInformation.Find(); err != nil {
		return err
	}
	state := struct{ version, controlled, enabled uint32 }{1, executionSpeed | ignoreTimerResolution, 0}
	done, _, err := setInformation.Call(
		uintptr(windows.CurrentProcess()), processPowerThrottling, uintptr(unsafe.Pointer(&state)), unsafe.Sizeof(state))
	if done == 0 {
		return err
	}
	return nil
}
