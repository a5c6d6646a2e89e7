package levels

import (
	"berm/assets/library"
	"berm/game/level"
)

// versions works out levels' versions for the menus. That takes the whole file,
// so it is done in the background, and only for the levels that are asked about.
type versions struct {
	known  map[string]checkedVersion // by path
	wanted []library.File
	busy   bool
}

type checkedVersion struct {
	version level.Version
	index   *Index // that it was last asked for in; a later scan may have found the file changed
}

// Ref returns a level's id and version, or false while that is not known. Ask again when Checked has changed.
func (m *Manager) Ref(e *library.Entry) (ref level.Ref, ok bool) {
	v := &m.versions
	known := v.known[e.Path]
	if known.index != m.Index {
		v.known[e.Path], v.wanted = checkedVersion{known.version, m.Index}, append(v.wanted, e.File)
	}
	return level.Ref{ID: e.ID, Version: known.version}, !known.version.IsZero()
}

// checkVersions starts on the next few files, so that those in sight need not wait for thousands.
func (m *Manager) checkVersions() {
	const batch = 64
	v, from := &m.versions, m.Collection()
	if v.busy || len(v.wanted) == 0 {
		return
	}
	rest := max(len(v.wanted)-batch, 0)
	files := v.wanted[rest:]
	v.wanted, v.busy = v.wanted[:rest:rest], true
	m.background(func() func() {
		found := make([]level.Version, len(files))
		for i, file := range files {
			found[i], _ = from.Library.Version(file) // picking a broken level will say what is wrong with it
		}
		return func() {
			for i, file := range files {
				v.known[file.Path] = checkedVersion{found[i], v.known[file.Path].index}
			}
			v.busy = false
			m.Checked++
		}
	})
}
