package conn

import (
	"errors"
	"net"
	"slices"
	"strings"
	"testing"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

func TestAClientGivesUpOnAnOlderServerBeforeAnythingSecret(t *testing.T) {
	near, far := net.Pipe()
	client, old := NewConn(near, new(Meter)), NewConn(far, new(Meter))
	defer client.Close(nil)
	defer old.Close(nil)
	go func() {
		infos, _ := expected[*action.ClientInfos](old.Read())
		// This is all that release 0.1.1 looks for. Without it, that would go on in the classic dialect.
		if infos != nil && slices.Contains(strings.Fields(infos.Program), "compact/1") {
			_ = old.writeNow(action.Server, &action.Upgrade{Version: 1})
		}
		old.Close(nil)
	}()
	_, err := client.Join(JoinOptions{Name: "Ada", Key: identity.New(), Password: "sesame", Trust: trustAll})
	if !errors.As(err, new(Refusal)) || !strings.Contains(err.Error(), "its host has to update") {
		t.Errorf("got %v", err)
	}
}
