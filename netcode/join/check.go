package join

import (
	"context"
	"fmt"
	"io"
	"time"

	"berm/netcode/session"
)

const (
	pollEvery = 10 * time.Millisecond
	// settleTime is how much longer a check waits for figures that are still missing.
	settleTime = 4 * time.Second
)

// Check joins a game, measures the connection and leaves.
type Check struct {
	Wait    time.Duration // to get in
	Measure time.Duration // once in
	Out     io.Writer     // gets the result in one line, after any reply code
	Notes   io.Writer     // gets the same in words, with the kind of NAT and the loss
}

// Run checks the way to the game at an address or of an invite.
func (c Check) Run(ctx context.Context, target string, options Options) error {
	v, err := Start(target, options)
	if err != nil {
		return err
	}
	defer func() {
		v.Close()
		<-v.Done()
	}()
	if err := c.enter(ctx, v); err != nil {
		return err
	}
	enough := time.Now().Add(c.Measure)
	status, err := v.Await(ctx, func(s session.Status) bool {
		r, extra := v.Report(), time.Since(enough)
		return extra > settleTime || extra > 0 && r.Stage == Connected && s.UDP && r.RTT > 0 && r.NAT != "" && r.Outside.IsValid()
	})
	if err != nil {
		return err
	}
	if status.State != session.Connected {
		return fmt.Errorf("the connection did not last: %s", v.Report().Summary)
	}
	return c.write(status.Dialect, v.Report())
}

func (c Check) enter(ctx context.Context, v *Client) error {
	shown, ticks := "", time.Tick(pollEvery)
	for deadline := time.Now().Add(c.Wait); ctx.Err() == nil; <-ticks {
		switch status, r := v.Status(), v.Report(); {
		case status.State == session.Connected:
			return nil
		case status.State == session.Failed:
			return status.Err
		case time.Now().After(deadline) && r.Stage == AwaitingHost:
			return fmt.Errorf("the host did not paste the reply code within %v, or the routers let nothing through: "+
				"allow more time with --wait, or have the host set a rendezvous server that works", c.Wait)
		case time.Now().After(deadline):
			return fmt.Errorf("no way to the host was found within %v: allow more time with --wait", c.Wait)
		case r.Reply != shown && r.Reply != "":
			shown = r.Reply
			fmt.Fprintln(c.Notes, r.Summary)
			fmt.Fprintln(c.Out, "reply:", r.Reply)
		}
	}
	return ctx.Err()
}

func (c Check) write(dialect string, r Report) error {
	udp, mapped := "no", "unknown"
	if r.UDP {
		udp = "yes"
	}
	if r.Outside.IsValid() {
		mapped = r.Outside.String()
	}
	_, err := fmt.Fprintf(c.Out, "dialect=%s path=%s udp=%s mapped=%s rtt_ms=%d\n",
		dialect, r.Path, udp, mapped, r.RTT.Round(time.Millisecond).Milliseconds())
	fmt.Fprintf(c.Notes, "%s Loss: %.0f%%.\nNAT: %s. %s\n", r.Summary, 100*r.Loss, r.NAT, r.NAT.Explain())
	return err
}
