package explain

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"berm/netcode/host/gateway"
	"berm/netcode/link"
	"berm/ui/locale"
)

func TestEveryNoteAndStateOfAHostHasASentenceOfItsOwn(t *testing.T) {
	var sentences []string
	for kind := gateway.PortTaken; kind <= gateway.NoSTUN; kind++ {
		sentences = append(sentences, HostNote(locale.English(), gateway.Note{Kind: kind, Err: errors.New("it is off")}))
	}
	for state := gateway.Searching; state <= gateway.NoPathByReply; state++ {
		sentences = append(sentences, HostClient(locale.English(), gateway.Client{Who: "Ann", State: state}))
	}
	for i, text := range sentences {
		if !strings.HasSuffix(text, ".") || strings.Contains(text, "%!") || slices.Index(sentences, text) != i {
			t.Errorf("sentence %d is %q", i, text)
		}
	}
}

func TestTheHostIsToldTheValues(t *testing.T) {
	ann := func(path link.Path, tcp bool) string {
		return HostClient(locale.English(), gateway.Client{Who: "Ann", State: gateway.Connected, Path: path, TCP: tcp})
	}
	taken := HostNote(locale.English(), gateway.Note{Kind: gateway.PortTaken, WantedPort: 4130, Port: 4131})
	for want, got := range map[string]string{
		"Port 4130 is taken, so the game is on port 4131.":         taken,
		"Ann connected directly.":                                  ann(link.Direct, false),
		"Ann connected through a relay, by TCP as UDP is blocked.": ann(link.Relayed, true),
		"This reply code has been pasted already.": Error(locale.English(),
			fmt.Errorf("answering: %w", gateway.ErrReplyRepeated)),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
