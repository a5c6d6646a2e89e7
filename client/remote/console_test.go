package remote

import (
	"context"
	"log/slog"
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"berm/client/viewport/livery"
	"berm/netcode/link"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/theme"
)

func TestAPasswordIsHiddenWhateverSpaceComesBeforeIt(t *testing.T) {
	s := session.Start(func(context.Context) (link.Link, error) { return nil, net.ErrClosed }, session.Options{Name: "Ada"})
	defer s.Close()
	c := New(locale.English(), s, nil, livery.NewPalette(), time.Now(), slog.New(slog.DiscardHandler))
	for _, typed := range []string{" login hunter22", "LOGIN\u00a0hunter22", "addadmin\u3000Bob\u3000hunter22"} {
		if c.Command(typed) {
			t.Errorf("%q may go into the history", typed)
		}
	}
	if !c.Command("ping all") {
		t.Error("an ordinary command is kept out of the history")
	}
	for _, line := range c.Console.Lines {
		if strings.Contains(line.Text, "hunter22") {
			t.Errorf("the console shows %q", line.Text)
		}
	}
}

func TestALogKeepsOnlyItsLatestLines(t *testing.T) {
	var log Log
	for i := range MaxLines + 5 {
		log.add(line(strconv.Itoa(i), theme.Text))
	}
	if len(log.Lines) != MaxLines || log.Lines[0].Text != "5" {
		t.Errorf("%d lines are kept, from %q", len(log.Lines), log.Lines[0].Text)
	}
}
