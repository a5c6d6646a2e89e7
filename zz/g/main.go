package main

import (
	"berm/game/geom"
	"berm/game/level"
	"berm/game/level/edit"
	"encoding/json"
	"os"
	"strings"
)

type V = [2]float64

func v(p V) geom.Vec { return geom.V(p[0], p[1]) }
func main() {
	for _, f := range os.Args[1:] {
		var L struct {
			ID, Name, Desc, World, Script string
			Limits                        [4]float64
			Blocks                        []struct {
				ID, Tex, Edge, Kind string
				Grip                float64
				Dark                bool
				Pts                 []V
			}
			Ents []struct {
				ID, Kind, Sprite string
				P                V
				R                float64
				Rev              bool
			}
			Zones []struct {
				ID  string
				Box [4]float64
			}
			Parts []struct {
				Kind, Tex             string
				P                     V
				Size, Target, Gravity *V
				Seconds               *float64
				Mirrored              bool
			}
		}
		b, _ := os.ReadFile(f)
		if err := json.Unmarshal(b, &L); err != nil {
			panic(err)
		}
		var w edit.World
		for _, x := range edit.Worlds() {
			if x.Name == L.World {
				w = x
			}
		}
		d := edit.New(L.ID, L.Name, w)
		for _, i := range d.Items() {
			d.Remove(i.Key)
		}
		info := d.Info()
		info.Description, info.Author, info.Date, info.Pack, info.PackOrder = L.Desc, "Berm", "2027-01-02", "Berm", "00"
		d.SetInfo(info)
		layer := false
		for _, k := range L.Blocks {
			var p []geom.Vec
			for _, q := range k.Pts {
				p = append(p, v(q))
			}
			d.Add(edit.NewBlock(edit.Look{Texture: k.Tex, Edge: k.Edge}, p...).WithBlock(func(b *level.Block) {
				if k.ID != "" {
					b.ID, b.Dynamic = k.ID, true
				}
				b.Background = k.Kind == "back"
				if k.Dark {
					b.Color.R, b.Color.G, b.Color.B = 165, 135, 135
				}
				if k.Grip > 0 {
					b.Grip = k.Grip
				}
				if k.Kind == "front" {
					b.IsLayer, b.Layer, layer = true, 0, true
				}
			}))
		}
		for _, p := range L.Parts {
			d.Add(edit.NewPart(edit.PartKind(p.Kind), v(p.P)).WithPart(func(q *edit.Part) {
				if p.Size != nil {
					q.Size = v(*p.Size)
				}
				if p.Target != nil {
					q.Target = v(*p.Target)
				}
				if p.Gravity != nil {
					q.Gravity = v(*p.Gravity)
				}
				if p.Seconds != nil {
					q.Seconds = *p.Seconds
				}
				if p.Tex != "" {
					q.Texture = p.Tex
				}
				q.Mirrored = p.Mirrored
			}))
		}
		for _, e := range L.Ents {
			if e.Kind == "sprite" {
				d.Add(edit.NewScenery(e.Sprite, v(e.P)).WithEntity(func(x *level.Entity) { x.Reversed = e.Rev }))
				continue
			}
			i := edit.NewEntity(map[string]level.Kind{"start": level.Start, "finish": level.Finish, "berry": level.Strawberry, "wrecker": level.Wrecker, "check": level.Checkpoint, "fire": level.Particles}[e.Kind], v(e.P)).WithEntity(func(x *level.Entity) {
				x.Radius = e.R
				if e.Kind == "fire" {
					x.Particle = level.Fire
				}
			})
			if e.ID != "" {
				i = i.WithID(e.ID)
			}
			d.Add(i)
		}
		for _, z := range L.Zones {
			d.Add(edit.NewZone(geom.Between(geom.V(z.Box[0], z.Box[1]), geom.V(z.Box[2], z.Box[3]))).WithID(z.ID))
		}
		if L.Script != "" {
			d.SetScript(L.Script)
		}
		d.SetLimits(geom.Between(geom.V(L.Limits[0], L.Limits[1]), geom.V(L.Limits[2], L.Limits[3])))
		s := string(d.Bytes())
		if layer {
			s = strings.Replace(s, "<limits", `<layeroffsets><layeroffset x="1" y="1" frontlayer="true"/></layeroffsets>`+"\n  <limits", 1)
		}
		os.WriteFile("/tmp/wt/campaign/assets/levels/"+L.ID+".lvl", []byte(s), 0o644)
	}
}
