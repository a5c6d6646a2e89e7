package world

import (
	"fmt"
	"slices"

	"berm/game/geom"
	"berm/game/ground"
	"berm/game/level"
	"berm/game/rigid"
	"berm/game/spatial"
)

// Track is a level prepared for riding. It never changes, so any number of
// worlds and goroutines may share it.
type Track struct {
	Level *level.Level
	Ref   level.Ref // the level's id and version
	// Strawberries are the indexes of those entities, in ascending order.
	Strawberries []int

	fixed  *ground.Mesh
	movers []mover     // the dynamic blocks
	slots  []int       // for each block, its index in movers or None
	bodies *rigid.Plan // nil without physics blocks

	entityIndex spatial.Tree // by where the file puts them
	boxIndex    spatial.Tree // of boxes
	boxes       []zoneBox

	// The first block and zone of each id, and every entity of it.
	blockIDs, zoneIDs map[string]int
	entityIDs         map[string][]int
}

type mover struct {
	block  int
	centre geom.Vec
	mesh   *ground.Mesh // nil unless the block is solid
}

type zoneBox struct {
	geom.Rect
	zone int32
}

// NewTrack prepares a level.
func NewTrack(l *level.Level) (*Track, error) {
	t := &Track{Level: l, blockIDs: map[string]int{}, zoneIDs: map[string]int{}, entityIDs: map[string][]int{}}
	t.Ref = level.Ref{ID: l.ID, Version: l.Version()}
	t.addBlocks()
	t.addZones()
	circles := make([]geom.Rect, len(l.Entities))
	for i := range l.Entities {
		e := &l.Entities[i]
		circles[i] = geom.Around(e.Pos, max(e.Radius, 0))
		if e.Kind == level.Strawberry {
			t.Strawberries = append(t.Strawberries, i)
		}
		if e.Kind != level.Joint {
			t.entityIDs[e.ID] = append(t.entityIDs[e.ID], i)
			continue
		}
		for _, id := range []string{e.Link.From, e.Link.To} {
			if t.BlockIndex(id) == None {
				return nil, fmt.Errorf("joint %.40q holds the block %.40q, which the level does not have", e.ID, id)
			}
		}
	}
	t.entityIndex = spatial.New(circles)
	if l.Physics {
		var err error
		t.bodies, err = rigid.NewPlan(l, t.BlockIndex)
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (t *Track) addBlocks() {
	l := t.Level
	fixed := make([]ground.Edge, 0, l.Vertices())
	for i := range l.Blocks {
		b, slot := &l.Blocks[i], None
		switch {
		case b.Dynamic:
			m := mover{block: i, centre: b.Centre()}
			if b.Solid() {
				m.mesh = ground.NewMesh(appendEdges(nil, b, geom.Vec{}))
			}
			slot, t.movers = len(t.movers), append(t.movers, m)
		case b.Solid():
			fixed = appendEdges(fixed, b, b.Pos)
		}
		t.slots = append(t.slots, slot)
	}
	for i, b := range slices.Backward(l.Blocks) {
		t.blockIDs[b.ID] = i
	}
	t.fixed = ground.NewMesh(fixed)
}

func appendEdges(edges []ground.Edge, b *level.Block, origin geom.Vec) []ground.Edge {
	for from, to := range b.Sides() {
		edges = append(edges, ground.NewEdge(origin.Add(from), origin.Add(to), b.Grip))
	}
	return edges
}

func (t *Track) addZones() {
	var bounds []geom.Rect
	for i, zone := range slices.Backward(t.Level.Zones) {
		t.zoneIDs[zone.ID] = i
		for _, box := range zone.Boxes {
			t.boxes = append(t.boxes, zoneBox{box, int32(i)})
			bounds = append(bounds, geom.Between(box.Min, box.Max))
		}
	}
	t.boxIndex = spatial.New(bounds)
}

// BlockIndex returns the first block with an id, or None.
func (t *Track) BlockIndex(id string) int { return indexIn(t.blockIDs, id) }

// EntityIndex returns the first entity with an id, or None. Joints are not found.
func (t *Track) EntityIndex(id string) int {
	if indexes := t.entityIDs[id]; len(indexes) > 0 {
		return indexes[0]
	}
	return None
}

// slot returns the index in movers of the block with an id, or None.
func (t *Track) slot(id string) int {
	if i := t.BlockIndex(id); i != None {
		return t.slots[i]
	}
	return None
}

func indexIn(ids map[string]int, id string) int {
	if i, ok := ids[id]; ok {
		return i
	}
	return None
}
