package render

import (
	"image"
	"math"
	"slices"

	"berm/client/render/camera"
	"berm/client/render/figure"
	"berm/client/render/terrain"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/world"
)

// The least that a preview shows, in metres: enough for a jump and its landing, with the bike still to be made out.
const (
	previewWidth  = 28
	previewHeight = 13
)

// A preview of a level with very many sides or entities goes by a sample of them.
const (
	maxLandmarks = 1500
	maxSpots     = 150
)

// Preview returns a picture of the stretch of a level that has the most in it, for a list of levels. It may run on any goroutine.
func (a *Assets) Preview(track *world.Track, style Style, size image.Point) *image.RGBA {
	scenery, still := a.NewScenery(track.Level, style), world.NewScene(track)
	view := camera.At(image.Rectangle{Max: size}, geom.Vec{}, 1)
	view = camera.At(view.Viewport, geom.Vec{}, min(2*view.Half().X/previewWidth, 2*view.Half().Y/previewHeight))
	spot := scenery.tellingSpot(view.Half())
	view.Centre = spot.viewCentre(view.Half(), track.Level.Limits)
	return scenery.Picture(&Shot{View: view, Scene: &still, Figures: []Figure{{Pose: figure.Tilted(spot.pos, spot.slope), Opacity: 1}}})
}

// spot is a place on the ground where a bike could stand.
type spot struct {
	pos   geom.Vec
	slope float64 // radians
}

// viewCentre returns the middle of a view that has the spot low on its left, and as little as can be of what lies beyond the limits.
func (s spot) viewCentre(half geom.Vec, limits geom.Rect) geom.Vec {
	centre := s.pos.Add(geom.V(0.4*half.X, 0.15*half.Y))
	if limits.Size().X < 2*half.X {
		return geom.V(limits.Centre().X, centre.Y)
	}
	return geom.V(min(max(centre.X, limits.Min.X+half.X), limits.Max.X-half.X), centre.Y)
}

// landmark is something that makes a stretch of a level worth showing.
type landmark struct {
	pos    geom.Vec
	weight float64
}

// tellingSpot returns the spot whose view, of a half size, holds the most landmarks. Those far from any goal count for less,
// since many levels have ground that no rider reaches.
func (s *Scenery) tellingSpot(half geom.Vec) spot {
	spots, landmarks := s.surveyGround()
	landmarks = append(sample(landmarks, maxLandmarks), sample(s.obstacles(), maxLandmarks)...)
	route := s.level.Route()
	best, most := spot{pos: s.level.Start()}, 0.0
	for _, candidate := range sample(spots, maxSpots) {
		centre, score := candidate.viewCentre(half, s.level.Limits), 0.0
		for _, mark := range landmarks {
			away := mark.pos.Sub(centre)
			if math.Abs(away.X) < 0.85*half.X && away.Y < 0.8*half.Y && away.Y > -0.6*half.Y { // a card's facts cover the bottom
				score += mark.weight * (1 - away.X*away.X/(half.X*half.X)) // the middle counts most
			}
		}
		if min(route[0].Sub(centre).Len(), route[len(route)-1].Sub(centre).Len()) < half.X {
			score /= 3 // the banks that close a level in are no part of the ride
		}
		score *= s.openness(centre, half)
		score /= 1 + distanceTo(route, candidate.pos)/(4*half.Y)
		if score > most && !s.deadly(candidate) {
			best, most = candidate, score
		}
	}
	return best
}

// deadly reports whether a bike on a spot would be among wreckers, as on the floor of a pit.
func (s *Scenery) deadly(place spot) bool {
	const reach = 2.5 // metres
	return slices.ContainsFunc(s.level.Entities, func(e level.Entity) bool {
		return e.Kind == level.Wrecker && e.Pos.Sub(place.pos).Len() < reach+e.Radius
	})
}

// openness is 1 for a view that is at least half air, and falls quickly for one that is more rock than that.
func (s *Scenery) openness(centre, half geom.Vec) float64 {
	const across, down = 8, 4
	air := 0.0
	for x := range across {
		for y := range down {
			at := geom.V(half.X*(float64(2*x+1)/across-1), half.Y*(float64(2*y+1)/down-1))
			if !s.terrain.Solid.Contains(centre.Add(at)) {
				air++
			}
		}
	}
	return math.Pow(min(2*air/(across*down), 1), 3)
}

// surveyGround returns the spots on the fixed ground, and its slopes, walls and roofs as landmarks.
func (s *Scenery) surveyGround() (spots []spot, slopes []landmark) {
	const probe, steepest, headroom = 0.2, 0.5, 2
	solid := s.terrain.Solid.Contains
	for _, side := range sample(s.sides(), 4*maxLandmarks) {
		along, middle := side[1].Sub(side[0]), side[0].Lerp(side[1], 0.5)
		if along.X < 0 {
			along = along.Scale(-1)
		}
		up := along.Unit().Perp()
		above, below := solid(middle.Add(up.Scale(probe))), solid(middle.Sub(up.Scale(probe)))
		if above == below || !geom.Around(middle, 0).Overlaps(s.level.Limits.Grow(-probe)) {
			continue
		}
		slopes = append(slopes, landmark{middle, min(math.Abs(along.Y), 4)})
		if slope := math.Atan2(along.Y, along.X); below && math.Abs(slope) < steepest && !solid(middle.Add(up.Scale(headroom))) {
			spots = append(spots, spot{middle, slope})
		}
	}
	return spots, slopes
}

// sides returns the outlines of the fixed solid blocks in short pieces, each as its two ends.
func (s *Scenery) sides() (sides [][2]geom.Vec) {
	const length, most = 3, 12 // metres a piece, and pieces a side
	for _, b := range s.level.OwnBlocks() {
		if !b.Solid() || b.Dynamic {
			continue
		}
		outline := terrain.Outline(&b, b.Pos)
		for i, from := range outline {
			to := outline[(i+1)%len(outline)]
			pieces := min(math.Ceil(to.Sub(from).Len()/length), most)
			for piece := 0.0; piece < pieces; piece++ {
				sides = append(sides, [2]geom.Vec{from.Lerp(to, piece/pieces), from.Lerp(to, (piece+1)/pieces)})
			}
		}
	}
	return sides
}

// obstacles returns what a rider takes, dodges or has to time, weighed as so many metres of climb.
func (s *Scenery) obstacles() (marks []landmark) {
	const moving, corners = 16, 8 // the weight of a block that moves, and how many points of it share that
	weights := map[level.Kind]float64{level.Strawberry: 2, level.Wrecker: 2}
	for i := range s.level.Entities {
		if e := &s.level.Entities[i]; weights[e.Kind] > 0 {
			marks = append(marks, landmark{e.Pos, weights[e.Kind]})
		}
	}
	for _, b := range s.level.OwnBlocks() {
		if b.Dynamic {
			outline := sample(terrain.Outline(&b, b.Pos), corners)
			for _, corner := range outline {
				marks = append(marks, landmark{corner, moving / float64(len(outline))})
			}
		}
	}
	return marks
}

// sample returns at most so many of the items, evenly spread.
func sample[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	few := make([]T, most)
	for i := range few {
		few[i] = items[i*len(items)/most]
	}
	return few
}

// distanceTo returns how far a point is from the lines through some points.
func distanceTo(path []geom.Vec, p geom.Vec) float64 {
	least := p.Sub(path[0]).Len()
	for i, from := range path[:len(path)-1] {
		along := path[i+1].Sub(from)
		share := min(max(p.Sub(from).Dot(along)/max(along.Dot(along), 1e-9), 0), 1)
		least = min(least, p.Sub(from.Lerp(path[i+1], share)).Len())
	}
	return least
}
