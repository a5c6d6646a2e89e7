package inbox

import (
	"encoding/binary"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

const foundation = "/System/Library/Frameworks/Foundation.framework/Foundation"

// receiveFromSystem handles the two Apple events by which macOS opens links and files. It passes no arguments for them.
//
// AppKit installs its own handlers just before it says that the application will finish launching, and delivers the event that
// started the program just after. So that notification is the one moment at which to install ours.
func receiveFromSystem(deliver func(item string)) error {
	if _, err := purego.Dlopen(foundation, purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil {
		return err
	}
	install, handle := objc.RegisterName("installHandlers:"), objc.RegisterName("handleEvent:withReplyEvent:")
	class, err := objc.RegisterClass("BermInbox", objc.GetClass("NSObject"), nil, nil, []objc.MethodDef{
		{Cmd: install, Fn: func(self objc.ID, _ objc.SEL, _ objc.ID) {
			const setHandler = "setEventHandler:andSelector:forEventClass:andEventID:"
			manager := send(classNamed("NSAppleEventManager"), "sharedAppleEventManager")
			send(manager, setHandler, self, handle, code("GURL"), code("GURL")) // get a URL
			send(manager, setHandler, self, handle, code("aevt"), code("odoc")) // open documents
		}},
		{Cmd: handle, Fn: func(_ objc.ID, _ objc.SEL, event, _ objc.ID) {
			if item := itemOf(event); item != "" {
				deliver(item)
			}
		}},
	})
	if err != nil {
		return err
	}
	// Both objects last as long as the program.
	observer := send(objc.ID(class), "new")
	name := send(send(classNamed("NSString"), "alloc"), "initWithUTF8String:", "NSApplicationWillFinishLaunchingNotification\x00")
	center := send(classNamed("NSNotificationCenter"), "defaultCenter")
	send(center, "addObserver:selector:name:object:", observer, install, name, objc.ID(0))
	return nil
}

// itemOf returns the link in an Apple event, or the path of the first of its files.
func itemOf(event objc.ID) string {
	object := send(event, "paramDescriptorForKeyword:", code("----")) // the direct object
	if objc.Send[uint32](event, objc.RegisterName("eventID")) == code("GURL") {
		return goString(send(object, "stringValue"))
	}
	first := send(send(object, "coerceToDescriptorType:", code("list")), "descriptorAtIndex:", 1)
	return goString(send(send(first, "fileURLValue"), "path"))
}

// code returns the number that four characters stand for in Apple's headers.
func code(four string) uint32 { return binary.BigEndian.Uint32([]byte(four)) }

func classNamed(name string) objc.ID { return objc.ID(objc.GetClass(name)) }

// send calls a method. Calling one on nil gives nil, so a chain of them needs no checks.
func send(receiver objc.ID, selector string, args ...any) objc.ID {
	return receiver.Send(objc.RegisterName(selector), args...)
}

func goString(text objc.ID) string { return objc.Send[string](text, objc.RegisterName("UTF8String")) }
