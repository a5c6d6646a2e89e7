package xmoto

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"berm/game/geom"
	"berm/game/level"
	"berm/game/xmldoc"
)

// DefaultTheme has everything that X-Moto's own levels ask for.
const DefaultTheme = "Modern"

// MaxFrames is how many frames of an animation count.
const MaxFrames = 100

// Theme maps the names that levels use to files of an [Install]. A file that it
// names may be missing. The zero Theme has nothing.
type Theme struct {
	Name     string
	Textures map[string]Sprite // blocks, borders and skies
	Entities map[string]Sprite
	Edges    map[string]Edge
	Effects  map[string]string // particles
	Sounds   map[string]string
	Music    []Track // in the file's order
	// Sums has each of the files above, with the MD5 that the theme gives for it, or "".
	Sums map[string]string
}

// Sprite is a still image or an animation.
type Sprite struct {
	Frames   []Frame // at least one
	Additive bool
	Order    int // its place in the theme, which is the order of drawing
}

// Frame is one image of a sprite.
type Frame struct {
	File   string
	Size   geom.Vec // metres
	Anchor geom.Vec // metres from the bottom left
	Delay  float64  // seconds
}

// Edge is a strip along the side of a block.
type Edge struct {
	File  string
	Scale float64 // repeats per metre
	Depth float64 // metres
}

// Track is a piece of music.
type Track struct{ Name, File string }

// Themes reads every theme, the first of each name. A broken file is reported
// and does not hide the others.
func (in *Install) Themes() ([]*Theme, error) {
	const pattern = "Themes/*.xml"
	var themes []*Theme
	var problems []error
	add := func(fsys fs.FS, where, name string) {
		data, err := level.ReadFile(fsys, name)
		var theme *Theme
		if err == nil {
			theme, err = ParseTheme(data)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s in %s: %w", name, where, err))
		} else if !slices.ContainsFunc(themes, func(t *Theme) bool { return t.Name == theme.Name }) {
			themes = append(themes, theme)
		}
	}
	for _, folder := range in.Folders() {
		names, _ := fs.Glob(os.DirFS(folder), pattern) // fails only for a bad pattern
		for _, name := range names {
			add(os.DirFS(folder), folder, name)
		}
	}
	for _, name := range in.Pack.Names {
		if matches, _ := path.Match(pattern, name); matches {
			add(&in.Pack, in.PackPath(), name)
		}
	}
	return themes, errors.Join(problems...)
}

// Theme returns the theme of that name, else the default one, else any, else an
// empty one. It is never nil, and the error is that of [Install.Themes].
func (in *Install) Theme(name string) (*Theme, error) {
	themes, err := in.Themes()
	for _, wanted := range []string{name, DefaultTheme} {
		if i := slices.IndexFunc(themes, func(t *Theme) bool { return t.Name == wanted }); i >= 0 {
			return themes[i], err
		}
	}
	return append(themes, &Theme{})[0], err
}

// ParseTheme reads a theme's file.
func ParseTheme(data []byte) (*Theme, error) {
	doc, err := xmldoc.Open(data, "xmoto_theme")
	if err != nil {
		return nil, err
	}
	t := &Theme{
		Name: doc.Root.Attr("name"), Textures: map[string]Sprite{}, Entities: map[string]Sprite{}, Edges: map[string]Edge{},
		Effects: map[string]string{}, Sounds: map[string]string{}, Sums: map[string]string{},
	}
	if t.Name == "" {
		return nil, errors.New("the theme has no name")
	}
	for order := 0; ; order++ {
		e, err := doc.Next()
		if err != nil {
			return nil, err
		}
		if e == nil {
			return t, nil
		}
		t.add(e, order)
	}
}

func (t *Theme) add(e *xmldoc.Element, order int) {
	name := e.Attr("name")
	fileIn := func(folder string) string { return t.noteSum(folder+e.Attr("file"), e) }
	kind := e.Name
	if kind == "sprite" {
		kind = e.Attr("type")
	}
	switch kind {
	case "sound":
		keepFirst(t.Sounds, name, fileIn("Textures/Sounds/"))
	case "music":
		t.Music = append(t.Music, Track{name, fileIn("Textures/Musics/")})
	case "Effect":
		keepFirst(t.Effects, name, fileIn("Textures/Effects/"))
	case "EdgeEffect":
		if e.Attr("scale") != "" && e.Attr("depth") != "" {
			keepFirst(t.Edges, name, Edge{fileIn("Textures/Effects/"), e.Float("scale", 0), e.Float("depth", 0)})
		}
	case "Entity":
		keepFirst(t.Entities, name, t.parseSprite(e, "Textures/Anims/", order))
	case "Texture":
		sprite := t.parseSprite(e, "Textures/Textures/", order)
		if len(sprite.Frames) > 1 && len(t.Textures[name].Frames) == 1 { // an animation beats a still
			delete(t.Textures, name)
		}
		keepFirst(t.Textures, name, sprite)
	}
}

// noteSum keeps the sum that an element gives for a file, and returns the file.
func (t *Theme) noteSum(file string, e *xmldoc.Element) string {
	keepFirst(t.Sums, file, strings.ToLower(e.Attr("sum")))
	return file
}

func keepFirst[V Sprite | Edge | string](entries map[string]V, name string, value V) {
	if _, taken := entries[name]; !taken {
		entries[name] = value
	}
}

func (t *Theme) parseSprite(e *xmldoc.Element, folder string, order int) Sprite {
	still := parseFrame(e, Frame{Size: geom.V(1, 1), Anchor: geom.V(0.5, 0.5), Delay: 0.1})
	base, extension := e.Attr("fileBase"), e.Attr("fileExtension")
	sprite := Sprite{Order: order, Additive: base == "" && e.Attr("blendmode") == "add"}
	var entries []*xmldoc.Element // one for each frame
	for child := range e.Children("frame") {
		if base != "" && len(sprite.Frames) < MaxFrames {
			frame := parseFrame(child, still)
			frame.File = fmt.Sprintf("%s%s%02d.%s", folder, base, len(sprite.Frames), extension)
			sprite.Frames, entries = append(sprite.Frames, frame), append(entries, child)
		}
	}
	if len(sprite.Frames) == 0 {
		sprite.Frames, entries = []Frame{still}, []*xmldoc.Element{e}
	}
	if len(sprite.Frames) == 1 {
		if base != "" {
			base += "." + extension
		}
		sprite.Frames[0].File = folder + cmp.Or(base, e.Attr("file"))
	}
	for i, frame := range sprite.Frames {
		t.noteSum(frame.File, entries[i])
	}
	return sprite
}

func parseFrame(e *xmldoc.Element, inherited Frame) Frame {
	number := func(name string, fallback float64) float64 { return e.Float(name, float32(fallback)) }
	return Frame{
		Size:   geom.V(number("width", inherited.Size.X), number("height", inherited.Size.Y)),
		Anchor: geom.V(number("centerX", inherited.Anchor.X), number("centerY", inherited.Anchor.Y)),
		Delay:  number("delay", inherited.Delay),
	}
}
