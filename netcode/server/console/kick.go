package console

import (
	"context"
	"log/slog"

	"berm/game/plain"
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
	"berm/netcode/protocol/conn"
)

func (c *Console) kick(_ context.Context, call command.Call) (command.Result, error) {
	target, err := c.targetNotHost(call.Args[0])
	if err != nil {
		return nil, err
	}
	if target.client == nil {
		return nil, target.errLeft()
	}
	var words action.Value
	if len(call.Args) > 1 {
		words = action.Text(call.Args[1])
	}
	var others []string
	for seat := range target.Seats {
		if seat != target.seat {
			others = append(others, target.Seats[seat].Name)
		}
	}
	if len(others) == 0 || target.Key.IsZero() {
		target.client.Kick(conn.Refuse(action.ReasonKicked, words))
	} else {
		target.client.Kick(conn.Refuse(action.ReasonSeatKicked, action.Text(target.name()), words).ForSeat(target.seat))
	}
	c.record(call, "kicked", slog.String("name", target.name()))
	return say("%s was kicked%s", target.name(), bystanders(others))
}

// bystanders tells of those who lose their connection only because they share it.
func bystanders(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return "\n" + plain.Subject(names, "shares", "share") + " that connection, and can come back at once"
}
