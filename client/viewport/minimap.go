package viewport

import (
	"github.com/hajimehoshi/ebiten/v2"

	"berm/client/levels"
	"berm/game/geom"
	"berm/game/level"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
)

// More dots than these would hide the minimap.
const (
	maxGoalDots = 80
	maxBikeDots = 24
)

// minimap is what every viewport's map of a level has in common.
type minimap struct {
	picture *ebiten.Image
	goals   []int // the entities that are strawberries or finishes
}

func newMinimap(prepared *levels.Prepared) *minimap {
	return &minimap{picture: ebiten.NewImageFromImage(prepared.Map.Image), goals: prepared.Loaded.Track.Level.Goals()}
}

// fillMinimap fills in a viewport's minimap.
func (s *SplitScreen) fillMinimap(m *hud.Minimap, target *Target, bikes []Bike) {
	if s.minimap == nil {
		s.minimap = newMinimap(s.level)
	}
	m.Picture = s.minimap.picture
	size := m.Picture.Bounds().Size()
	dot := func(pos geom.Vec, colour paint.Colour, radius float64) {
		pixel := s.level.Map.ToMap(pos)
		at := paint.Point{X: pixel.X / float64(size.X), Y: pixel.Y / float64(size.Y)}
		m.Dots = append(m.Dots, hud.Dot{At: at, Colour: colour, Radius: radius})
	}
	for _, i := range s.minimap.goals {
		switch pos, _ := target.Scene.Entity(i); {
		case target.Scene.Gone(i):
		case target.Scene.Level().Entities[i].Kind == level.Finish:
			dot(pos, theme.Gold.Paint(), 2.6)
		case len(m.Dots) < maxGoalDots:
			dot(pos, theme.Berry.Paint(), 2)
		}
	}
	for i := range bikes[:min(len(bikes), maxBikeDots)] {
		dot(bikes[i].Pose.Frame.Pos, paint.Faded(s.palette.Colour(bikes[i].Livery), bikes[i].Opacity), 2.4)
	}
	dot(target.Pose.Frame.Pos, s.palette.Colour(target.Livery), 3.6)
}
