package desktop

import (
	"context"
	"runtime"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// Alert shows a message box, which stays after the game has ended.
func Alert(text string) error {
	// The text is an argument, so that nothing in it is read as AppleScript.
	return launch("osascript", "-e", "on run argv", "-e", `display alert "Berm" message (item 1 of argv) as critical`, "-e", "end run",
		"--", text)
}

// HasSoundDevice is always true here, where the system moves sound from one device to the next.
func HasSoundDevice() bool { return true }

// Values of NSActivityOptions.
const (
	idleDisplaySleepDisabled             uint64 = 1 << 40
	userInitiated                        uint64 = 0x00FFFFFF
	userInitiatedAllowingIdleSystemSleep uint64 = userInitiated &^ (1 << 20)
	latencyCritical                      uint64 = 0xFF00000000
)

func holdScreenOn(ctx context.Context) error {
	return holdActivity(ctx, userInitiated|idleDisplaySleepDisabled, "Playing with a gamepad")
}

// holdFullSpeed keeps App Nap away.
func holdFullSpeed(ctx context.Context) error {
	return holdActivity(ctx, userInitiatedAllowingIdleSystemSleep|latencyCritical, "Playing on the network")
}

// holdActivity tells NSProcessInfo of an activity that lasts until ctx ends.
func holdActivity(ctx context.Context, options uint64, reason string) error {
	const foundation = "/System/Library/Frameworks/Foundation.framework/Foundation"
	if _, err := purego.Dlopen(foundation, purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil {
		return err
	}
	// The pool, which belongs to a thread, keeps the activity alive.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	pool := class("NSAutoreleasePool").Send(objc.RegisterName("new"))
	defer pool.Send(objc.RegisterName("drain"))

	process := class("NSProcessInfo").Send(objc.RegisterName("processInfo"))
	text := class("NSString").Send(objc.RegisterName("stringWithUTF8String:"), reason)
	activity := process.Send(objc.RegisterName("beginActivityWithOptions:reason:"), options, text)
	<-ctx.Done()
	process.Send(objc.RegisterName("endActivity:"), activity)
	return nil
}

func class(name string) objc.ID { return objc.ID(objc.GetClass(name)) }
