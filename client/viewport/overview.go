package viewport

import (
	"math"

	"berm/client/render/camera"
	"berm/game/geom"
	"berm/game/level"
	"berm/ui/hud"
	"berm/ui/paint"
	"berm/ui/theme"
)

// maxMarks is how many goals an overview points out.
const maxMarks = 500

// pullBack returns the view that is a share of the way from v to one of the whole level.
func pullBack(v camera.View, limits geom.Rect, share float64) camera.View {
	const margin = 0.94
	size := limits.Size()
	whole := margin * min(float64(v.Viewport.Dx())/max(size.X, 1), float64(v.Viewport.Dy())/max(size.Y, 1))
	if share <= 0 || whole <= 0 {
		return v
	}
	share *= share * (3 - 2*share) // it starts and ends gently
	scale := v.Scale * math.Pow(whole/v.Scale, share)
	// The centre moves as the view widens, which keeps the bike in sight all the way.
	moved := share
	if whole < v.Scale {
		moved = (1/scale - 1/v.Scale) / (1/whole - 1/v.Scale)
	}
	v.Centre, v.Zoom, v.Scale = v.Centre.Lerp(limits.Centre(), moved), v.Zoom*scale/v.Scale, scale
	v.Rot = geom.Rot(math.Atan2(v.Rot.Y, v.Rot.X) * (1 - share))
	return v
}

// markGoals points out the rider, the strawberries that are left and the finish, once they are too small to see.
func (s *SplitScreen) markGoals(p *pane, target *Target, canvas *paint.Canvas) {
	const smallScale = 16 // pixels a metre
	if target.Overview == 0 || p.shot.View.Scale > smallScale {
		return
	}
	mark := func(pos geom.Vec, colour paint.Colour) {
		pixel := p.shot.View.ToScreen(pos)
		p.display.Marks = append(p.display.Marks, hud.Mark{At: canvas.Units(pixel.X, pixel.Y), Colour: colour})
	}
	entities := target.Scene.Level().Entities
	for i := range entities {
		switch pos, _ := target.Scene.Entity(i); {
		case target.Scene.Gone(i):
		case entities[i].Kind == level.Finish:
			mark(pos, theme.Gold.Paint())
		case entities[i].Kind == level.Strawberry && len(p.display.Marks) < maxMarks:
			mark(pos, theme.Berry.Paint())
		}
	}
	mark(target.Pose.Frame.Pos, theme.Text.Paint())
}
