package main

import (
	"berm/assets/xmoto"
	"berm/client/render"
	"berm/client/render/camera"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/run"
	"berm/game/solve"
	"berm/game/world"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"sort"
	"strings"
	"testing/fstest"
	"time"
)

var pace = 8.0

const root = "/tmp/wt/campaign/assets/"

func must[T any](v T, e error) T {
	if e != nil {
		panic(e)
	}
	return v
}

// flags: n novice, b blind, s search, p picture, w write run, f fair, k search without keys
func main() {
	fmt.Sscan(os.Getenv("PACE"), &pace)
	a := render.NewAssets(fstest.MapFS{}, new(xmoto.Theme))
	F := func(c string) bool { return strings.Contains(os.Args[1], c) }
	for _, id := range os.Args[2:] {
		id = "berm_" + id
		t := must(world.NewTrack(must(level.Parse(must(os.ReadFile(root + "levels/" + id + ".lvl"))))))
		r := must(solve.NewRoute(t, strings.Fields(string(must(os.ReadFile(root+"campaign/routes/"+id+".txt"))))))
		fmt.Printf("%-18s", id[5:])
		var deaths, path []geom.Vec
		if F("b") {
			n := 0
			for _, b := range solve.Blinds() {
				if ok, _ := b.Finishes(t); ok {
					n++
				}
			}
			if n > 0 {
				fmt.Print(" BLIND ", n)
			}
		}
		if F("n") {
			k, sum := 0, 0
			where := map[string]int{}
			for s := range 20 {
				x := must(solve.Novice{Reaction: 25, Pace: pace, Seed: uint64(1000 + s)}.Ride(r))
				p := x.Bike.Frame().Pos
				if x.Finished {
					k++
					sum += x.Time
				} else {
					deaths = append(deaths, p)
					c := "x"
					if !x.Dead() {
						c = "s"
					}
					where[fmt.Sprintf("%s%d,%d", c, int(p.X/3)*3, int(p.Y/2)*2)]++
				}
			}
			var ks []string
			for w := range where {
				ks = append(ks, w)
			}
			sort.Slice(ks, func(i, j int) bool { return where[ks[i]] > where[ks[j]] })
			fmt.Printf(" %3d%% %2ds", k*5, sum/max(k, 1)/100)
			for _, w := range ks[:min(len(ks), 5)] {
				fmt.Printf(" %s:%d", w, where[w])
			}
		}
		if F("f") {
			for s := range 3 {
				x, n, _ := solve.Novice{Reaction: 25, Pace: pace, Seed: uint64(2000 + s)}.Persist(r, 40)
				fmt.Print(" f", n)
				if !x.Finished {
					p := x.Bike.Frame().Pos
					fmt.Printf("!%.0f,%.0f", p.X, p.Y)
					break
				}
			}
		}
		if F("s") {
			t0 := time.Now()
			h, err := solve.Search(r)
			fmt.Printf(" search %.2f %v (%.0fs)", float64(h.Ticks())/100, err, time.Since(t0).Seconds())
			if err == nil {
				f := run.New(t, 0, nil)
				f.Holds = h
				os.WriteFile(root+"campaign/runs/"+id+".txt", must(f.Encode()), 0o644)
			}
		}
		if F("r") {
			var best run.Holds
			n := 0
			for s := range 30 {
				h := must(solve.Novice{Reaction: 10, Pace: 9, Seed: uint64(s)}.Record(r))
				if h != nil {
					n++
					if best == nil || h.Ticks() < best.Ticks() {
						best = h
					}
				}
			}
			fmt.Print(" rec ", n, " ", best.Ticks())
			if best != nil {
				f := run.New(t, 0, nil)
				f.Holds = best
				os.WriteFile(root+"campaign/runs/"+id+".txt", must(f.Encode()), 0o644)
			}
		}
		if F("k") {
			for n, f := range map[string]func(run.Input) bool{"brake": func(i run.Input) bool { return i.Drive < 0 }, "lean": func(i run.Input) bool { return i.Pull != 0 }, "turn": func(i run.Input) bool { return i.Turn }} {
				t0 := time.Now()
				_, err := solve.SearchWithout(r, f)
				fmt.Print("\n  no ", n, ": ", err, " ", time.Since(t0))
			}
		}
		fmt.Println()
		if F("p") {
			if d, err := os.ReadFile(root + "campaign/runs/" + id + ".txt"); err == nil {
				if f := must(run.Parse(d)); f.Level == t.Ref {
					w := must(world.New(t, world.Options{}))
					f.Holds.Play(w, func() {
						if w.Scene.Clock%6 == 0 {
							path = append(path, w.Riders[0].Bike.Frame().Pos)
						}
					})
				}
			}
			w := must(world.New(t, world.Options{}))
			run.Holds{{Ticks: 3}}.Play(w, nil)
			L := t.Level.Limits
			sc := min(1400/L.Size().X, 520/L.Size().Y)
			v := camera.View{Viewport: image.Rect(0, 0, int(sc*L.Size().X), int(sc*L.Size().Y)), Centre: L.Centre(), Scale: sc, Zoom: .24, Rot: geom.V(1, 0)}
			im := a.NewScenery(t.Level, render.Own).Picture(&render.Shot{Scene: &w.Scene, View: v, Figures: []render.Figure{{Pose: w.Riders[0].Pose(), Opacity: 1}}})
			dot := func(p geom.Vec, n int, c color.Color) {
				q := v.ToScreen(p)
				for i := range n * n {
					im.Set(int(q.X)+i%n-n/2, int(q.Y)+i/n-n/2, c)
				}
			}
			for _, p := range path {
				dot(p, 2, color.White)
			}
			for _, p := range deaths {
				dot(p, 5, color.RGBA{255, 0, 255, 255})
			}
			f, _ := os.Create("/tmp/camp/" + id[5:] + ".png")
			(&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(f, im)
			f.Close()
		}
	}
}
