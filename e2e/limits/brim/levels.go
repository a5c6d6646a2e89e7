// Package brim makes levels and replays that fill one of the manual's limits to
// the brim, each in a shape that is costly, and others that just pass it.
package brim

import (
	"bytes"
	"fmt"
	"strings"

	"berm/game/level"
	"berm/game/rigid"
	"berm/game/worldtest"
	"berm/game/xmldoc"
)

// Limit is one limit of a kind of file.
type Limit struct {
	Name string
	// Make returns a file with n of what is limited. Most is the largest n that
	// is taken, and Past the smallest that is sure to get the Refusal.
	Make       func(n int) []byte
	Most, Past int
	Refusal    string // empty if what is past the limit is dropped instead
}

// ID is the id of the levels.
const ID = "brim"

func exact(name string, most int, refusal string, build func(n int) []byte) Limit {
	return Limit{name, build, most, most + 1, refusal}
}

func repeat(n int, item func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(item(i))
	}
	return text.String()
}

// filled returns a maker of levels that hold n items.
func filled(item func(i int) string) func(int) []byte {
	return func(n int) []byte { return worldtest.Level(ID, repeat(n, item)) }
}

// comb returns a block whose top is a row of teeth, so that no two sides lie in line.
func comb(vertices int, width float64, position string) string {
	return fmt.Sprintf(`<block><position %s/><usetexture id="dirt"/>%s<vertex x="%v" y="0"/><vertex x="0" y="0"/></block>`, position,
		repeat(vertices-2, func(i int) string {
			return fmt.Sprintf(`<vertex x="%.4f" y="%v" edge="Grass"/>`, width*float64(i)/float64(vertices-3), 0.2+0.1*float64(i%2))
		}), width)
}

// spot spreads things over the level, clear of the start and of each other.
func spot(i int) (x, y float64) { return -195 + 1.2*float64(i%320), 3 + 1.2*float64(i/320) }

// Levels returns the limits of a level's file.
func Levels() []Limit {
	const frame = 2 // the root and its limits, which every level here has
	return []Limit{
		exact("bytes", level.MaxBytes, "larger than 16 MiB", func(n int) []byte {
			file := worldtest.Level(ID, "<info><description></description></info>")
			return bytes.Replace(file, []byte("<description>"), []byte("<description>"+strings.Repeat("w", n-len(file))), 1)
		}),
		exact("elements", xmldoc.MaxElements, "more than 500000 elements", func(n int) []byte {
			return worldtest.Level(ID, "<info>"+strings.Repeat(`<a b="1" c="2" d="3" e="4">x</a>`, n-frame-1)+"</info>")
		}),
		exact("nesting", xmldoc.MaxDepth, "nested more than 64 deep", func(n int) []byte {
			return worldtest.Level(ID, strings.Repeat("<a>", n)+strings.Repeat("</a>", n))
		}),
		exact("vertices", level.MaxVertices, "more than 250000 vertices", func(n int) []byte {
			return worldtest.Level(ID, comb(n, 380, `x="-190" y="-0.35"`))
		}),
		exact("blocks", level.MaxBlocks, "more than 50000 blocks", filled(func(i int) string {
			x, y := spot(i)
			return worldtest.Box(fmt.Sprint(i), x, y, `dynamic="true"`)
		})),
		exact("entities", level.MaxEntities, "more than 50000 entities", filled(func(i int) string {
			return worldtest.Entity("same", "Strawberry", float64(i%100)/20, 1) // the bike starts among them
		})),
		exact("boxes", level.MaxBoxes, "more than 10000 zone boxes", filled(func(i int) string {
			return fmt.Sprintf(`<zone id="z%d"><box left="-9" right="9" bottom="-9" top="9"/></zone>`, i)
		})),
		exact("layers", level.MaxLayers, "more than 1000 layers", func(n int) []byte {
			return worldtest.Level(ID, "<layeroffsets>"+strings.Repeat(`<layeroffset x="0.5" y="0.5"/>`, n)+"</layeroffsets>"+
				repeat(n, func(i int) string {
					return worldtest.Box("", float64(i%9), 2, fmt.Sprintf(`islayer="true" layerid="%d"`, i))
				}))
		}),
		exact("id", level.MaxIDBytes, "longer than 255 bytes", func(n int) []byte { return worldtest.Level(strings.Repeat("i", n), "") }),
		exact("version", 3, "knows levels up to 0.6.3", func(n int) []byte {
			return fmt.Appendf(nil, `<level id=%q rversion="0.6.%d"/>`, ID, n)
		}),
		exact("physics blocks", rigid.MaxVertices/4, "more than 30000 vertices", filled(func(i int) string {
			x, y := spot(i)
			return worldtest.Box("", x, y, `physics="true"`)
		})),
		exact("concave physics blocks", rigid.MaxVertices/rigid.MaxOutline, "more than 30000 vertices", filled(func(i int) string {
			return comb(rigid.MaxOutline, 5, fmt.Sprintf(`x="%d" y="3" physics="true"`, 6*i-190))
		})),
		// n blocks in one place are n(n−1)/2 pairs.
		{
			"pairs", filled(func(int) string { return worldtest.Box("", 20, 9, `physics="true" background="true"`) }),
			446, 448, "more than 100000 pairs",
		},
		{"contacts", filled(func(int) string { return worldtest.Box("", 20, 9, `physics="true"`) }), 198, 201, "more than 20000 pairs"},
	}
}
