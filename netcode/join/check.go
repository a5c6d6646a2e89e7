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
	OnReply func(Report)  // if set, is called before each new reply code is written
}

// TimeoutError means that a [Check] did not get in within its time.
type TimeoutError struct {
	Wait         time.Duration
	AwaitingHost bool // a reply code was waiting to be pasted
}

func (e *TimeoutError) Error() string { return fmt.Sprintf("not connected within %v", e.Wait) }

// DroppedError means that the connection ended while a [Check] measured it.
type DroppedError struct{ Report Report }

func (e *DroppedError) Error() string { return fmt.Sprintf("connection dropped: %v", e.Report.Err) }

// Run checks the way to the game at an address or of an invite, and returns the last report.
func (c Check) Run(ctx context.Context, target string, options Options) (Report, error) {
	client, leave, err := c.Enter(ctx, target, options)
	if err != nil {
		return Report{}, err
	}
	defer leave()
	enough := time.Now().Add(c.Measure)
	status, err := client.Await(ctx, func(s session.Status) bool {
		r, extra := client.Report(), time.Since(enough)
		return extra > settleTime || extra > 0 && r.Stage == Connected && s.UDP && r.RTT > 0 && r.NAT != "" && r.Outside.IsValid()
	})
	if err != nil {
		return Report{}, err
	}
	report := client.Report()
	if status.State != session.Connected {
		return report, &DroppedError{Report: report}
	}
	return report, c.write(status.Dialect, report)
}

// Enter joins a game and waits until it is in, as [Check.Run] does before it measures.
func (c Check) Enter(ctx context.Context, target string, options Options) (_ *Client, leave func(), _ error) {
	client, err := Start(target, options)
	if err != nil {
		return nil, nil, err
	}
	leave = func() {
		client.Close()
		<-client.Done()
	}
	if err := c.await(ctx, client); err != nil {
		leave()
		return nil, nil, err
	}
	return client, leave, nil
}

func (c Check) await(ctx context.Context, client *Client) error {
	shown, ticks := "", time.Tick(pollEvery)
	for deadline := time.Now().Add(c.Wait); ctx.Err() == nil; <-ticks {
		switch status, r := client.Status(), client.Report(); {
		case status.State == session.Connected:
			return nil
		case status.State == session.Failed:
			return status.Err
		case time.Now().After(deadline) && status.Err != nil && r.Stage != AwaitingHost:
			return status.Err
		case time.Now().After(deadline):
			return &TimeoutError{Wait: c.Wait, AwaitingHost: r.Stage == AwaitingHost}
		case r.Reply != shown && r.Reply != "":
			shown = r.Reply
			if c.OnReply != nil {
				c.OnReply(r)
			}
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
	return err
}
