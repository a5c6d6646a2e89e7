package inbox

import (
	"testing"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"

	"berm/e2e/testkit"
)

func TestAppleEventsGiveTheirLinkOrFile(t *testing.T) {
	testkit.Must(purego.Dlopen(foundation, purego.RTLD_LAZY|purego.RTLD_GLOBAL))
	const link, path = "berm://join/example.org", "/levels/côte à côte.lvl"
	descriptor := classNamed("NSAppleEventDescriptor")
	text := func(s string) objc.ID { return send(classNamed("NSString"), "stringWithUTF8String:", s+"\x00") }
	event := func(class, id string, object objc.ID) objc.ID {
		const create = "appleEventWithEventClass:eventID:targetDescriptor:returnID:transactionID:"
		made := send(descriptor, create, code(class), code(id), objc.ID(0), int16(-1), int32(0))
		send(made, "setParamDescriptor:forKeyword:", object, code("----"))
		return made
	}
	if got := itemOf(event("GURL", "GURL", send(descriptor, "descriptorWithString:", text(link)))); got != link {
		t.Errorf("the link is %q", got)
	}
	files, file := send(descriptor, "listDescriptor"), send(classNamed("NSURL"), "fileURLWithPath:", text(path))
	send(files, "insertDescriptor:atIndex:", send(descriptor, "descriptorWithFileURL:", file), 1)
	if got := itemOf(event("aevt", "odoc", files)); got != goString(send(file, "path")) || got == "" {
		t.Errorf("the file is %q", got)
	}
}
