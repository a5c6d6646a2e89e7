package command

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Columns lays out a list under a heading. Cells are separated by tabs.
func Columns[T any](list []T, empty, heading string, row func(T) string) string {
	if len(list) == 0 {
		return empty
	}
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(aligned, heading)
	for _, item := range list {
		fmt.Fprint(aligned, "\n", row(item))
	}
	aligned.Flush()
	return text.String()
}
