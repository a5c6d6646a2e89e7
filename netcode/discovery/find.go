package discovery

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"berm/netcode/internal/pause"
)

// Find returns the games that answer within a time.
func Find(ctx context.Context, wait time.Duration) ([]Game, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	browser := Browse(ctx)
	pause.For(ctx, wait)
	if err := browser.Err(); err != nil {
		return nil, fmt.Errorf("the local network cannot be searched: %w", err)
	}
	return browser.Games(), ctx.Err()
}

// WriteTable prints games in columns, under a heading.
func WriteTable(w io.Writer, games []Game) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "NAME\tADDRESS\tPLAYERS\tLEVEL\tPING\tPASSWORD")
	for _, g := range games {
		password := "no"
		if g.Password {
			password = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%d ms\t%s\n", g.Name, g.Address, g.Players, cmp.Or(g.Level, "-"),
			g.Ping.Milliseconds(), password)
	}
	return table.Flush()
}
