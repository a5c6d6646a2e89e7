package prefs

import "slices"

// Marked returns a new list that has an item, or does not.
func Marked(list []string, item string, marked bool) []string {
	list = slices.DeleteFunc(slices.Clone(list), func(other string) bool { return other == item })
	if marked {
		list = append(list, item)
	}
	return list
}
