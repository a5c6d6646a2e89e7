package edit_test

import (
	"testing"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
)

// FuzzOpen checks that the editor can save whatever it opens, and that saving loses nothing.
func FuzzOpen(f *testing.F) {
	f.Add([]byte(foreign))
	d := edit.Starter("new", "New")
	f.Add(d.Bytes())
	for _, kind := range edit.PartKinds() {
		d := edit.New("part", "Part", edit.Worlds()[0])
		d.Add(edit.NewPart(kind, geom.V(5, 1)))
		f.Add(d.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, err := edit.Open(data)
		if err != nil {
			return
		}
		was, _ := level.Parse(data) // Open refuses what this does
		again, err := edit.Open(d.Bytes())
		if err != nil {
			t.Fatalf("the saved file does not open: %v\n%s", err, d.Bytes())
		}
		now, err := again.Level()
		if err != nil || now.ID != was.ID || len(now.Blocks) != len(was.Blocks) || len(now.Entities) != len(was.Entities) ||
			len(now.Zones) != len(was.Zones) {
			t.Errorf("the saved file is another level: %v\n%s", err, again.Bytes())
		}
	})
}
