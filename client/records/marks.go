package records

import "maps"

// Mark is a list that a player can put levels on.
type Mark string

// The marks. Their values are stored.
const (
	Favourite   Mark = "favourites"
	Blacklisted Mark = "blacklist" // hidden from the lists, and never chosen for the player
)

// marksFile is one player's marks.json.
type marksFile struct {
	Version int `json:"version"`
	// Marks is by mark and id. A level that the player has taken off a list stays as false, so that no import brings it back.
	Marks map[string]map[string]bool `json:"marks,omitempty"`
}

func (f *marksFile) set(mark Mark, id string, on bool) {
	list := f.Marks[string(mark)]
	put(&list, id, on)
	put(&f.Marks, string(mark), list)
}

// SetMark puts a level on a list, or takes it off.
func (h *History) SetMark(mark Mark, id string, on bool) {
	h.marks.edit(func(f *marksFile) { f.set(mark, id, on) })
}

// ImportMarks puts levels on a list, except those that the player has taken off it.
func (h *History) ImportMarks(mark Mark, ids []string) {
	h.marks.edit(func(f *marksFile) {
		for _, id := range ids {
			if _, decided := f.Marks[string(mark)][id]; !decided {
				f.set(mark, id, true)
			}
		}
	})
}

// Marked reports whether a level is on a list, and whether the player has ever put it there or taken it off.
func (h *History) Marked(mark Mark, id string) (on, decided bool) {
	h.marks.view(func(f *marksFile) { on, decided = f.Marks[string(mark)][id] })
	return on, decided
}

// Marks returns the ids that are on a list. Those in defaults count too, unless the player has taken them off.
func (h *History) Marks(mark Mark, defaults ...string) map[string]bool {
	marked := map[string]bool{}
	for _, id := range defaults {
		marked[id] = true
	}
	h.marks.view(func(f *marksFile) { maps.Copy(marked, f.Marks[string(mark)]) })
	maps.DeleteFunc(marked, func(_ string, on bool) bool { return !on })
	return marked
}
