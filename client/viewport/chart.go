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
	maxGoalDots  = 80
	maxRiderDots = 24
)

// chart is a course's minimap.
type chart struct {
	picture *ebiten.Image
	goals   []int // the entities that are strawberries or finishes
}

func newChart(course *levels.Prepared) *chart {
	return &chart{picture: ebiten.NewImageFromImage(course.Map.Image), goals: course.Loaded.Track.Level.Goals()}
}

// mark fills in a viewport's minimap.
func (s *SplitScreen) mark(m *hud.Minimap, subject *Target, riders []Bike) {
	if s.chart == nil {
		s.chart = newChart(s.course)
	}
	m.Picture = s.chart.picture
	size := m.Picture.Bounds().Size()
	dot := func(pos geom.Vec, colour paint.Colour, radius float64) {
		pixel := s.course.Map.ToMap(pos)
		m.Dots = append(m.Dots, hud.Dot{At: paint.Point{X: pixel.X / float64(size.X), Y: pixel.Y / float64(size.Y)}, Colour: colour, Radius: radius})
	}
	for _, i := range s.chart.goals {
		switch pos, _ := subject.Scene.Entity(i); {
		case subject.Scene.Gone(i):
		case subject.Scene.Level().Entities[i].Kind == level.Finish:
			dot(pos, theme.Gold.Paint(), 2.6)
		case len(m.Dots) < maxGoalDots:
			dot(pos, theme.Berry.Paint(), 2)
		}
	}
	for i := range riders[:min(len(riders), maxRiderDots)] {
		dot(riders[i].Pose.Frame.Pos, paint.Faded(s.rack.Colour(riders[i].Livery), riders[i].Opacity), 2.4)
	}
	dot(subject.Pose.Frame.Pos, s.rack.Colour(subject.Livery), 3.6)
}
