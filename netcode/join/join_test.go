package join_test

import (
	"errors"
	"io"
	"net"
	"testing"

	"berm/client/explain"
	"berm/netcode/join"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/session"
	"berm/ui/locale"
)

// refusingServer returns the address of a server that turns one client away with a text.
func refusingServer(t *testing.T, text string) string {
	t.Helper()
	refusal, err := classic.Newest.Append(nil, action.FromServer(&action.ServerError{Notice: action.Notice{Text: text}}))
	listener, listening := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(err, listening); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			_, _ = conn.Write(refusal)
			_, _ = io.Copy(io.Discard, conn)
		}
	}()
	return listener.Addr().String()
}

func TestAnyRefusalIsReportedAsASentence(t *testing.T) {
	for text, want := range map[string]string{
		"":            "The server gave no reason.",
		"\x07 ":       "The server gave no reason.",
		"équipe fixe": "Équipe fixe.",
		"Go away.":    "Go away.",
	} {
		v, err := join.Start(refusingServer(t, text), join.Options{Session: session.Options{Name: "Ada"}})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = v.Await(t.Context(), func(session.Status) bool { return false })
		if r := v.Report(); r.Stage != join.Failed || explain.Report(locale.English(), r) != want {
			t.Errorf("%q: %s, %q", text, r.Stage, explain.Report(locale.English(), r))
		}
		v.Close()
		<-v.Done()
	}
}
