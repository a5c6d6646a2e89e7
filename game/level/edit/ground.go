package edit

import (
	"cmp"
	"math"
	"slices"

	"berm/game/geom"
	"berm/game/level"
)

const (
	// headroom is how far over other ground, in metres, a line must be for a bike to pass below it.
	headroom = 2.8
	// joins is how near to the end of a hill, in metres, a line carries it on.
	joins = 2
)

// Surface returns the height of the fixed ground under a point or, if that is in the ground, over it.
func (d *Document) Surface(p geom.Vec) (height float64, found bool) {
	var floors []float64
	var blocks []*level.Block
	for _, item := range d.items {
		b := item.Block
		if b == nil || !b.Solid() || b.Dynamic || p.X < item.bounds.Min.X || p.X > item.bounds.Max.X {
			continue
		}
		blocks = append(blocks, b)
		x := p.X - b.Pos.X
		for from, to := range b.Sides() {
			if from.X <= x && x < to.X {
				floors = append(floors, b.Pos.Y+from.Lerp(to, (x-from.X)/(to.X-from.X)).Y)
			}
		}
	}
	buried := func(y float64) bool {
		return slices.ContainsFunc(blocks, func(b *level.Block) bool { return b.Holds(geom.V(p.X, y).Sub(b.Pos), 0) })
	}
	slices.Sort(floors)
	inGround := buried(p.Y)
	if !inGround {
		slices.Reverse(floors)
	}
	for _, floor := range floors {
		if (inGround && floor >= p.Y || !inGround && floor <= p.Y) && !buried(floor+0.05) {
			return floor, true
		}
	}
	return 0, false
}

// Draw adds ground along an open line, as whoever drew it most likely meant it. A line high over other ground
// becomes a ledge. One that meets a hill reshapes or lengthens that. Any other is a new hill. It returns the ground's key.
func (d *Document) Draw(look Look, points []Point) Key {
	points = leftToRight(points)
	first, last := points[0].Pos, points[len(points)-1].Pos
	overGround, aloft := false, true
	for _, point := range points {
		if floor, found := d.Surface(point.Pos); found {
			overGround, aloft = true, aloft && point.Pos.Y-floor > headroom
		}
	}
	if overGround && aloft {
		return d.Add(NewGround(look, Shape{Kind: Ledge, Points: points}))[0]
	}
	hill := d.hillBetween(first.X-joins, last.X+joins)
	if hill == nil {
		hill = d.Item(d.Add(NewGround(look, Shape{Kind: Hill, Points: points}))[0])
		d.carryFinish(nil, hill)
		return hill.Key
	}
	reshaped := hill.spliced(points, joins)
	d.reshape(hill, reshaped)
	d.carryFinish(hill, reshaped)
	return hill.Key
}

func leftToRight(points []Point) []Point {
	points = slices.Clone(points)
	if points[0].Pos.X > points[len(points)-1].Pos.X {
		slices.Reverse(points)
	}
	return points
}

// hillBetween returns the first solid hill that lies partly between two values of x, unless it has an overhang.
func (d *Document) hillBetween(left, right float64) *Item {
	for _, item := range d.items {
		if item.Shape == nil || item.Shape.Kind != Hill || !item.Block.Solid() || item.bounds.Max.X < left || item.bounds.Min.X > right {
			continue
		}
		if slices.IsSortedFunc(leftToRight(item.Shape.Points), func(a, b Point) int { return cmp.Compare(a.Pos.X, b.Pos.X) }) {
			return item
		}
	}
	return nil
}

// heightAt returns the height of a hill's line.
func (i *Item) heightAt(x float64) (height float64, found bool) {
	x -= i.Block.Pos.X
	for from, to := range i.Block.Sides() {
		if from.X <= x && x < to.X {
			return i.Block.Pos.Y + from.Lerp(to, (x-from.X)/(to.X-from.X)).Y, true
		}
	}
	return 0, false
}

// spliced returns a hill with a line, which runs from left to right, in place of the stretch that it
// covers. The old line blends into the new over a distance, which is longer where they lie far apart.
func (i *Item) spliced(points []Point, blend float64) *Item {
	anchor := func(end geom.Vec, way float64) (x float64, kept []Point) {
		height, _ := i.heightAt(min(max(end.X, i.bounds.Min.X+0.01), i.bounds.Max.X-0.01))
		x = end.X + way*max(blend, 2*math.Abs(height-end.Y))
		if inner := i.bounds.Grow(-joins); way < 0 && end.X > inner.Min.X { // the hill keeps its ends
			x = max(x, i.bounds.Min.X+0.01)
		} else if way > 0 && end.X < inner.Max.X {
			x = min(x, i.bounds.Max.X-0.01)
		}
		if y, found := i.heightAt(x); found {
			kept = []Point{{Pos: geom.V(x, y)}}
		}
		return x, kept
	}
	left, before := anchor(points[0].Pos, -1)
	right, after := anchor(points[len(points)-1].Pos, 1)
	middle := slices.Concat(before, points, after)
	for n := range middle {
		middle[n].Pos = middle[n].Pos.Sub(i.Block.Pos)
	}
	return i.WithShape(func(s *Shape) {
		const apart = 0.5 // metres; closer points would make a kink
		old := leftToRight(s.Points)
		s.Points = slices.Concat(
			slices.DeleteFunc(slices.Clone(old), func(p Point) bool { return p.Pos.X+i.Block.Pos.X > left-apart }),
			middle,
			slices.DeleteFunc(old, func(p Point) bool { return p.Pos.X+i.Block.Pos.X < right+apart }))
	})
}

// reshape replaces a hill, and keeps the entities that stood on it standing there.
func (d *Document) reshape(old, hill *Item) {
	changed := []*Item{hill}
	for _, item := range d.items {
		if item.Entity == nil || item.Entity.Kind == level.Joint {
			continue
		}
		pos := item.Entity.Pos
		before, stood := old.heightAt(pos.X)
		after, stands := hill.heightAt(pos.X)
		if stood && stands && math.Abs(pos.Y-before) < headroom && math.Abs(after-before) > 0.01 {
			changed = append(changed, item.Transformed(Transform{Move: geom.V(0, after-before)}))
		}
	}
	d.Replace(changed...)
}

// carryFinish keeps a level that is being drawn rideable. It puts a finish near the right end of a hill that has
// become the level's end: a new one if there is none, or the one that stood near the end that the level had.
func (d *Document) carryFinish(old, hill *Item) {
	const runOut = 5 // metres
	end := math.Inf(-1)
	if old != nil {
		end = old.bounds.Max.X
	}
	for _, item := range d.items {
		if item.Block != nil && item.Block.Solid() && item.Key != hill.Key {
			end = max(end, item.bounds.Max.X)
		}
	}
	x := max(hill.bounds.Max.X-runOut, hill.bounds.Centre().X)
	height, found := hill.heightAt(x)
	if !d.madeHere || !found || hill.bounds.Max.X <= end {
		return
	}
	finish, finishes := NewEntity(level.Finish, geom.Vec{}), d.finishes()
	pos := geom.V(x, height+finish.Entity.Radius)
	if len(finishes) == 0 {
		d.Add(finish.Transformed(Transform{Move: pos}))
	} else if len(finishes) == 1 && math.Abs(end-finishes[0].Entity.Pos.X) < runOut+1 {
		d.Replace(finishes[0].WithEntity(func(e *level.Entity) { e.Pos = pos }))
	}
}

func (d *Document) finishes() []*Item {
	return slices.DeleteFunc(d.Items(), func(item *Item) bool { return !item.isFinish() })
}

// Anchor returns the point by which i is placed.
func (i *Item) Anchor() geom.Vec {
	switch {
	case i.Entity != nil:
		return i.Entity.Pos
	case i.Part != nil:
		return i.Part.Pos
	}
	return i.bounds.Min
}

// Rest returns where an entity or a part comes to stand, if it is held at a point near the ground or in it. Elsewhere it is that point.
func (d *Document) Rest(item *Item, p geom.Vec) geom.Vec {
	floor, found := d.Surface(p)
	above, pull := 0.0, 2.5 // its anchor's height over the ground, and from how much higher it drops there
	switch e := item.Entity; {
	case !found || e == nil && item.Part == nil || e != nil && e.Kind == level.Joint:
		return p
	case e != nil && e.Kind == level.Decoration && e.Size != (geom.Vec{}): // its foot is no longer at its position
		return p
	case e == nil || e.Kind == level.Decoration || e.Kind == level.Particles:
	case e.Kind == level.Start: // a bike starts level, so on a slope one wheel is in the air
		for _, wheel := range []float64{-0.7, 0.7} {
			if under, found := d.Surface(geom.V(p.X+wheel, floor)); found && under-floor < 1.5 {
				above = max(above, under-floor)
			}
		}
		above += 0.05
	case e.Kind == level.Strawberry:
		above, pull = 1, 0.3
	case e.Kind == level.Wrecker:
		above, pull = e.Radius, 0.3
	default:
		above = e.Radius
	}
	if p.Y > floor+above+pull {
		return p
	}
	return geom.V(p.X, floor+above)
}

// Place adds an item and returns its key. The hill that a part stands on is levelled under it.
// A level's only finish is moved, since that is wanted far more often than a second one.
func (d *Document) Place(item *Item) Key {
	if finishes := d.finishes(); item.isFinish() && len(finishes) == 1 {
		d.Replace(finishes[0].WithEntity(func(e *level.Entity) { e.Pos = item.Entity.Pos }))
		return finishes[0].Key
	}
	if p := item.Part; p != nil && p.Kind != GravityZone {
		half := p.Size.X/2 + 3
		if hill := d.hillBetween(p.Pos.X, p.Pos.X); hill != nil {
			if height, found := hill.heightAt(p.Pos.X); found && math.Abs(height-p.Pos.Y) < 0.1 {
				x, y := p.Pos.X, p.Pos.Y
				d.reshape(hill, hill.spliced(Curve(x-half-1, y, x-half, y, x+half, y, x+half+1, y), 5))
			}
		}
	}
	return d.Add(item)[0]
}

// Starter returns a level to begin from: a stretch of flat ground with the start on it.
func Starter(id, name string) *Document {
	meadow := Worlds()[0]
	d := New(id, name, meadow)
	d.Add(NewGround(meadow.Ground, Shape{Kind: Hill, Points: Curve(-8, 0, -2, 0, 2, 0, 8, 0)}), NewEntity(level.Start, geom.V(0, 0.05)))
	return d
}
