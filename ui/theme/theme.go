// Package theme is the colours, text styles and sizes of the interface.
package theme

import (
	"fmt"
	"image"
	"strconv"
	"time"

	"berm/ui/paint"
)

// Sizes, in interface units.
const (
	Gap    = 10.0
	Margin = 24.0
	Radius = 7.0
	Row    = 40.0 // the height of a button or field

	// Every layout fits a screen of this size, and Scale never leaves less.
	MinWidth  = 900.0
	MinHeight = 600.0
)

// Scale returns the pixels to a unit for a screen and a size setting in per cent.
func Scale(pixels image.Point, percent int) float64 {
	w, h := float64(pixels.X), float64(pixels.Y)
	return min(min(w/960, h/720)*float64(percent)/100, w/MinWidth, h/MinHeight)
}

// Colour is a role that a colour plays, as 0xRRGGBBAA.
type Colour uint32

// The palette.
const (
	Ink      Colour = 0x10141cff // text on the accent; bars between viewports
	Veil     Colour = 0x0b0e15c8 // dims the scenery behind a menu
	Glass    Colour = 0x10141ca8 // behind text on the track
	Panel    Colour = 0x171c27fa
	Raised   Colour = 0x2a3242ff
	Sunken   Colour = 0x0c0f16ff
	Text     Colour = 0xf4f6faff
	Muted    Colour = 0x9ba6b9ff
	Accent   Colour = 0xff8a1fff
	Good     Colour = 0x62d98bff
	Warn     Colour = 0xffcc4dff
	Bad      Colour = 0xff6b66ff
	Note     Colour = 0x7cc4ffff
	Berry    Colour = 0xf5404dff
	Gold     Colour = 0xffcf40ff
	Silver   Colour = 0xd3dbe6ff
	Bronze   Colour = 0xd98e52ff
	Platinum Colour = 0x9ff0f0ff
)

// Paint returns the colour for a canvas.
func (c Colour) Paint() paint.Colour {
	return paint.Colour{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

// Faded returns the colour at a fraction of its opacity.
func (c Colour) Faded(opacity float64) paint.Colour { return paint.Faded(c.Paint(), opacity) }

// Heading is the style of titles and clocks.
func Heading(size float64) paint.Style {
	return paint.Style{Font: paint.Display, Size: size, Colour: Text.Paint()}
}

// Label is the style of buttons and names.
func Label() paint.Style { return paint.Style{Font: paint.Bold, Size: 16, Colour: Text.Paint()} }

// Body is the style of running text.
func Body() paint.Style { return paint.Style{Size: 16, Colour: Text.Paint()} }

// Detail is the style of secondary text.
func Detail() paint.Style { return paint.Style{Size: 14, Colour: Muted.Paint()} }

// Clock formats a time as minutes, seconds and hundredths.
func Clock(d time.Duration) string { return string(AppendClock(nil, d)) }

// AppendClock appends what [Clock] returns.
func AppendClock(dst []byte, d time.Duration) []byte {
	hundredths := int64(max(d, 0) / (10 * time.Millisecond))
	seconds, rest := byte(hundredths/100%60), byte(hundredths%100)
	return append(strconv.AppendInt(dst, hundredths/6000, 10), ':', '0'+seconds/10, '0'+seconds%10, '.', '0'+rest/10, '0'+rest%10)
}

// Difference formats how far one time is behind another.
func Difference(d time.Duration) string {
	if d < 0 {
		return fmt.Sprintf("−%.2f", -d.Seconds())
	}
	return fmt.Sprintf("+%.2f", d.Seconds())
}
