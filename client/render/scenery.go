package render

import (
	"cmp"
	"image"
	"slices"
	"sync"

	"berm/assets/art"
	"berm/assets/art/sketch"
	"berm/client/render/backdrop"
	"berm/client/render/camera"
	"berm/client/render/gfx"
	"berm/client/render/particles"
	"berm/client/render/terrain"
	"berm/client/render/textures"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
)

// Style says whose art a level is drawn in.
type Style uint8

// The styles.
const (
	// Themed uses the assets' theme, and Berm's art for what that lacks.
	Themed Style = iota
	// Own uses Berm's art alone, and picks the land by the sky's name alone.
	Own
)

// Scenery is a level ready to draw. It does not change, so any number of
// viewports and goroutines may share it.
type Scenery struct {
	assets   *Assets
	level    *level.Level
	dark     bool // bikes have their lights on
	light    sketch.Color
	dust     sketch.Color
	backdrop backdrop.Drawer
	terrain  *terrain.Meshes
	sources  particles.Sources
	// props are the decorations behind the ground, level with the bikes, and in front of them.
	props            [3][]prop
	activeCheckpoint *textures.Sprite // the theme's, if it has one
	// specks are the shapes of particles: those of the assets, and then pickupSpeck.
	specks particles.Shapes
}

// The planes of Scenery.props.
const (
	behind = iota
	middle
	front
)

// pickupSpeck is the particle that a taken strawberry throws, which a level may replace.
const pickupSpeck = art.SpeckKinds

// prop is a thing that stands in a level.
type prop struct {
	entity int              // its index, or world.None for undergrowth
	sprite *textures.Sprite // nil for a particle source, or a pickup in Berm's art
	pos    geom.Vec         // of undergrowth
	shape  gfx.Affine       // resizes and mirrors the sprite
	reach  float64          // how far from its position it can be seen
}

// NewScenery builds the scenery of a level. It may run on any goroutine.
func (a *Assets) NewScenery(lvl *level.Level, style Style) *Scenery {
	names := a.textures.ForLevel(lvl, style == Own)
	s := &Scenery{
		assets: a, level: lvl, dark: !names.Themed && names.Land == art.Night, light: names.Light,
		dust:    names.Land.Palette().Dust,
		terrain: terrain.New(lvl, names),
		sources: particles.Sources{
			Smoke: [2]gfx.Sprite{names.Effect("Smoke1", a.specks[art.Puff]), names.Effect("Smoke2", a.specks[art.Puff])},
			Fire:  names.Effect("Fire1", a.specks[art.Puff]),
		},
	}
	if sky := backdrop.NewSky(lvl.Sky, names); sky != nil {
		s.backdrop = sky
	} else {
		land := a.lands[names.Land]()
		land.Level = lvl.Start().Y + 1
		s.backdrop = &land
	}
	s.specks = append(slices.Clip(a.specks), a.specks[art.Twinkle])
	if star := names.ThemeSprite(lvl.Sprites["Star"]); star != nil {
		s.specks[pickupSpeck] = gfx.Whole(star.Frames[0].Texture, geom.Around(geom.Vec{}, 0.5))
	}
	if lvl.Count(level.Checkpoint) > 0 {
		s.activeCheckpoint = names.ThemeSprite("Checkpoint_1")
	}
	for i := range lvl.Entities {
		s.addEntity(i, names)
	}
	if !names.Themed {
		s.addPlants(names)
		s.addFinishGates(names)
	}
	for _, props := range s.props {
		slices.SortStableFunc(props, func(p, q prop) int { return cmp.Compare(p.order(), q.order()) })
	}
	return s
}

func (p *prop) order() int {
	if p.sprite == nil {
		return 1 << 30
	}
	return p.sprite.Order
}

func (s *Scenery) addEntity(i int, names *textures.Set) {
	e := &s.level.Entities[i]
	p := prop{entity: i, shape: gfx.Rigid(geom.At(geom.Vec{})), reach: particles.SourceReach}
	plane := middle
	switch e.Kind {
	case level.Start, level.Joint:
		return
	case level.Decoration:
		p.sprite = names.Sprite(e.Sprite)
		if p.sprite == nil {
			return
		}
		plane += cmp.Compare(e.Z, 0)
	case level.Particles:
		plane = front
		if e.Z < 0 {
			plane = behind
		}
	default:
		usual := map[level.Kind]string{
			level.Strawberry: "Strawberry", level.Wrecker: "Wrecker", level.Finish: "Flower", level.Checkpoint: "Checkpoint_0",
		}[e.Kind]
		replacement := s.level.Sprites[usual]
		if e.Kind != level.Checkpoint && replacement != "" {
			p.sprite = names.ThemeSprite(replacement)
			if p.sprite == nil && e.Kind == level.Finish && names.Themed {
				return // this is how a level hides its finish
			}
		}
		if p.sprite == nil {
			p.sprite = names.ThemeSprite(usual)
		}
	}
	if p.sprite != nil {
		p.fit(e.Size, e.Reversed)
	}
	s.props[plane] = append(s.props[plane], p)
}

// fit gives p's sprite a size, if its X is positive, about the same middle.
func (p *prop) fit(size geom.Vec, mirrored bool) {
	bounds := p.sprite.Frames[0].Bounds
	stretch := geom.V(1, 1)
	if usual := bounds.Size(); size.X > 0 && usual.X != 0 && usual.Y != 0 {
		stretch = geom.V(size.X/usual.X, size.Y/usual.Y)
	}
	if mirrored {
		stretch.X = -stretch.X
	}
	p.shape = gfx.Rigid(geom.At(bounds.Centre())).Scaled(stretch.X, stretch.Y).Moved(bounds.Centre().Scale(-1))
	p.reach = p.shape.Apply(bounds.Min).Len() + p.shape.Apply(bounds.Max).Len()
}

// Prepare draws the scenery's textures at the sizes that a viewport needs, so that
// the first frames need not stop for them. It may run on any goroutine, also
// while the scenery is being drawn.
func (s *Scenery) Prepare(viewport image.Rectangle) {
	scale := camera.At(viewport, geom.Vec{}, world.DefaultZoom).Scale
	var jobs sync.WaitGroup
	jobs.Go(func() { s.terrain.Prepare(scale) })
	jobs.Go(func() {
		s.backdrop.Prepare(float64(viewport.Dy()))
		s.assets.specks.Prepare(scale)
		s.assets.strawberry.Prepare(scale)
		s.assets.figures[0][0].Prepare(scale)
		for _, props := range s.props {
			for _, p := range props {
				if p.sprite != nil {
					p.sprite.Frames[0].Prepare(scale * p.shape.Zoom())
				}
			}
		}
	})
	jobs.Wait()
}
