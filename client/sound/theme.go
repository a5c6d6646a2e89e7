package sound

import (
	"io/fs"
	"slices"

	"berm/assets/xmoto"
)

// MaxSoundSeconds is where a theme's sound is cut off. Music has no limit.
const MaxSoundSeconds = 30

// theme finds an installation's sounds and music by name.
type theme struct {
	names *xmoto.Theme
	files fs.FS
	clips map[string]*clip
}

// sound returns the clip of a name, or nil. One whose file is broken is silent.
func (t *theme) sound(name string) *clip {
	file, ok := t.names.Sounds[name]
	if !ok {
		return nil
	}
	if t.clips[name] == nil {
		t.clips[name] = new(clip)
		t.clips[name].load(func() []float32 { return readClip(t.files, file) })
	}
	return t.clips[name]
}

// music returns the file of a piece. For a level that names none it makes X-Moto's choice.
func (t *theme) music(name, levelID string) string {
	if name == "" && len(t.names.Music) > 0 {
		sum := 0
		for i := range len(levelID) {
			sum += int(levelID[i])
		}
		return t.names.Music[sum%len(t.names.Music)].File
	}
	if i := slices.IndexFunc(t.names.Music, func(listed xmoto.Track) bool { return listed.Name == name }); i >= 0 {
		return t.names.Music[i].File
	}
	return ""
}
