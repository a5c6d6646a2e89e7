package host

import (
	"context"
	"fmt"
	"io"
	"log/slog"

	"berm/netcode/nat/invite"
)

// ReportStatus tells a terminal what the Host screen would show, until ctx ends: each
// new invite goes to out, and each new note or state of a client to the log.
func (g *Game) ReportStatus(ctx context.Context, out io.Writer) {
	var code string
	var told map[string]bool
	for {
		status, current := g.Gateway.Status(), map[string]bool{}
		tell := func(level slog.Level, text string) {
			current[text] = true
			if !told[text] {
				g.log.Log(ctx, level, text)
			}
		}
		for _, note := range status.Notes {
			if note.Problem() {
				tell(slog.LevelWarn, noteLine(note))
			} else {
				tell(slog.LevelInfo, noteLine(note))
			}
		}
		for _, client := range status.Clients {
			tell(slog.LevelInfo, clientLine(client))
		}
		told = current
		if status.Invite != code && status.Invite != "" {
			code = status.Invite
			fmt.Fprintln(out, "invite:", code)
		}
		select {
		case <-g.Gateway.Changes():
		case <-ctx.Done():
			return
		}
	}
}

// TakeReply answers a line typed at a terminal if it is a client's reply code,
// and reports whether it was meant as one.
func (g *Game) TakeReply(line string) bool {
	if !invite.IsReply(line) {
		return false
	}
	if err := g.Gateway.Answer(line); err != nil {
		g.log.Warn("the reply code is refused", "reason", err)
	}
	return true
}
