package console

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"berm/netcode/protocol/action"
	"berm/netcode/protocol/command"
)

// Score is one rider's points.
type Score struct {
	Client action.ID `json:"id"`
	Name   string    `json:"name"`
	Points int       `json:"points"`
}

// Scores is the result of lsscores, best first.
type Scores struct {
	Scores []Score `json:"scores"`
}

// Text implements [command.Result].
func (s Scores) Text() string {
	return command.Columns(s.Scores, "Nobody is racing", "ID\tNAME\tPOINTS", func(s Score) string {
		return fmt.Sprintf("%d\t%s\t%d", s.Client, s.Name, s.Points)
	})
}

func (c *Console) listScores(context.Context, command.Call) (command.Result, error) {
	scores := []Score{}
	if c.options.Scores != nil {
		scores = append(scores, c.options.Scores()...)
	}
	slices.SortStableFunc(scores, func(a, b Score) int { return cmp.Compare(b.Points, a.Points) })
	return Scores{scores}, nil
}
