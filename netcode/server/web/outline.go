package web

import (
	"math"
	"net/http"
	"slices"
	"sync"

	"berm/game/geom"
	"berm/game/level"
)

// Limits of outlines. Blocks and marks that do not fit are left out.
const (
	maxOutlinePoints = 10_000
	maxOutlineMarks  = 500
	keptOutlines     = 128
)

// outline is as much of a level as the page needs to draw it.
type outline struct {
	Sky    string         `json:"sky"`
	Floor  float64        `json:"floor"`  // below which all is ground
	Blocks []outlineBlock `json:"blocks"` // from back to front
	Marks  []mark         `json:"marks"`
}

type outlineBlock struct {
	Points     [][2]float64 `json:"points"`
	Background bool         `json:"background,omitempty"`
}

type mark struct {
	Kind string  `json:"kind"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

func outlineOf(l *level.Level) *outline {
	o := &outline{Sky: l.Sky.Texture, Floor: l.Limits.Min.Y, Blocks: []outlineBlock{}, Marks: []mark{}}
	room := maxOutlinePoints
	for _, background := range []bool{false, true} { // the ground matters more, so it gets its room first
		for _, block := range l.OwnBlocks() {
			if block.Layer != level.Field || block.IsLayer || block.Background != background || len(block.Vertices) > room {
				continue
			}
			room -= max(len(block.Vertices), 1)
			corner := func(v level.Vertex) [2]float64 { return centimetres(block.Pos.Add(v.Pos)) }
			o.Blocks = append(o.Blocks, outlineBlock{each(block.Vertices, corner), background})
		}
	}
	slices.Reverse(o.Blocks)
	kinds := []struct {
		level.Kind
		name string
	}{{level.Start, "start"}, {level.Finish, "finish"}, {level.Strawberry, "strawberry"}, {level.Wrecker, "wrecker"}}
	for _, kind := range kinds {
		for _, e := range l.Entities {
			if e.Kind == kind.Kind && len(o.Marks) < maxOutlineMarks {
				at := centimetres(e.Pos)
				o.Marks = append(o.Marks, mark{kind.name, at[0], at[1]})
			}
		}
	}
	return o
}

// centimetres rounds a point, to keep the answer short.
func centimetres(p geom.Vec) [2]float64 {
	return [2]float64{math.Round(p.X*100) / 100, math.Round(p.Y*100) / 100}
}

// outlines keeps those that were made, since every visitor asks for the same few.
type outlines struct {
	mu   sync.Mutex
	made map[level.Ref]*outline
}

func (c *outlines) find(ref level.Ref) *outline {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.made[ref]
}

func (c *outlines) keep(ref level.Ref, o *outline) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.made == nil || len(c.made) >= keptOutlines {
		c.made = map[level.Ref]*outline{}
	}
	c.made[ref] = o
}

func (a *api) outline(w http.ResponseWriter, r *http.Request) error {
	ref, err := refOf(r)
	if err != nil {
		return err
	}
	found := a.outlines.find(ref)
	if found == nil {
		err = a.worker.do(r.Context(), func() error {
			track, _, err := a.Boards.RaceLevels().Load(ref)
			if err != nil {
				return missing("level")
			}
			found = outlineOf(track.Level)
			a.outlines.keep(track.Ref, found)
			return nil
		})
	}
	if err != nil {
		return err
	}
	reply(w, http.StatusOK, found)
	return nil
}
