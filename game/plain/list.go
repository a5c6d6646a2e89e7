package plain

import "strings"

// List joins names as a sentence does: "Ann, Bob and Cy".
func List(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// Subject returns a [List] and the form of a verb that goes with it: "Ann is", or "Ann and Bob are".
func Subject(names []string, singular, plural string) string {
	if len(names) == 1 {
		return names[0] + " " + singular
	}
	return List(names) + " " + plural
}
