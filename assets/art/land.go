package art

import "berm/assets/art/sketch"

// Land is a kind of country, with its own skyline, plants and colours.
type Land uint8

// The lands.
const (
	Meadow Land = iota
	Autumn
	Canyon
	Alpine
	Night
	Volcano
	Moon
	Lands // how many there are
)

// LandOfSky returns the land that a sky's name suggests, if any.
func LandOfSky(name string) (Land, bool) {
	return match(name, []rule[Land]{
		{"space", Moon},
		{"night black dark technics shadow", Night},
		{"fuego hell lava molten vulcan red", Volcano},
		{"snow ice frost arctic white grey", Alpine},
		{"sky2 sand yellow orange", Canyon},
		{"sky3 autumn wood dirt mud", Autumn},
	})
}

// LandOfGround returns the land that a level's commonest texture suggests, if any.
func LandOfGround(name string) (Land, bool) {
	return match(name, []rule[Land]{{"snow ice2 frost", Alpine}, {"sand", Canyon}, {"lava molten hell", Volcano}})
}

// Palette is the colours of a land.
type Palette struct {
	Zenith, Sky, Horizon sketch.Color
	Light                sketch.Color // tints all that stands in the land
	Dust                 sketch.Color // what wheels throw up

	far, near         sketch.Color // the furthest and nearest ridges
	sun, cloud        sketch.Color
	soil, rock        sketch.Color
	grass, leaf, pine sketch.Color
}

// Palette returns the colours of l.
func (l Land) Palette() Palette {
	c := [Lands][14]uint32{
		//        zenith    sky       horizon   light     dust      far       near      sun       cloud     soil      rock      grass     leaf      pine
		Meadow:  {0x3b94ea, 0x8ccdf7, 0xe2f5f4, 0xffffff, 0xd9bd94, 0x86aede, 0x4d9a78, 0xfffbe0, 0xffffff, 0x9a6238, 0x8d8f9c, 0x74c93a, 0x56b440, 0x27805a},
		Autumn:  {0x5c8fc7, 0xf0cdb4, 0xffedc4, 0xfff4e6, 0xdcb98a, 0xb49cba, 0xb0684c, 0xfff6d8, 0xfff1e0, 0x865538, 0x938a8c, 0xb9b83c, 0xf08a2a, 0x4d7548},
		Canyon:  {0x5a4a9e, 0xf08a78, 0xffd98e, 0xffefe0, 0xf2c890, 0xd4818a, 0x9c4a52, 0xfff3c4, 0xffc9a8, 0xc4713c, 0xb56a4c, 0xc2b04a, 0x7da548, 0x4f9456},
		Alpine:  {0x2f78cf, 0x93c6f0, 0xe9f4fd, 0xf7fbff, 0xffffff, 0x7fa3d6, 0x5f8fb8, 0xffffff, 0xffffff, 0x6c6880, 0x76819c, 0x7fb877, 0x4f9a70, 0x1f6660},
		Night:   {0x0b1033, 0x202f6e, 0x5273ad, 0xc4cef8, 0x9aa0c0, 0x2f4687, 0x16244d, 0xeef4ff, 0x52649f, 0x9a6c58, 0x858cab, 0x4fb86e, 0x35946a, 0x1f6d62},
		Volcano: {0x230f26, 0x74202e, 0xf57a36, 0xffddcc, 0xa88c84, 0x6b2536, 0x35162a, 0xffc46b, 0x5c2636, 0x70484a, 0x685a74, 0x9c8a48, 0x8a5a34, 0x4a3438},
		Moon:    {0x05061a, 0x1c1650, 0x7a4aa8, 0xf0eeff, 0xd0cfe0, 0x6a5cb0, 0x302a66, 0x6fc2ff, 0x8a5ad0, 0x8c88a3, 0xa3a1bc, 0x62d6c0, 0x9a6ee0, 0x4f7fc4},
	}[l]
	return Palette{
		hex(c[0]), hex(c[1]), hex(c[2]), hex(c[3]), hex(c[4]), hex(c[5]), hex(c[6]),
		hex(c[7]), hex(c[8]), hex(c[9]), hex(c[10]), hex(c[11]), hex(c[12]), hex(c[13]),
	}
}

// Haze returns the veil over blocks that lie behind the track.
func (p Palette) Haze() sketch.Color { return p.near.Mix(p.far, 0.5).Lit(-0.16).Fade(0.58) }
