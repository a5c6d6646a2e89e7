package screen

import (
	"image"
	"math"

	"berm/ui/paint"
	"berm/ui/theme"
	"berm/ui/widget"
)

const (
	qrSize = 270
	// qrMargin is the white border that a scanner needs, in modules.
	qrMargin = 4
)

// QR is a QR code, with rows beside it.
type QR struct {
	Code image.Image // one pixel for each module
	Rows []Row
}

func (q QR) height(c *widget.Context, width float64) float64 {
	return max(qrSize, rowsHeight(c, width-qrSize-theme.Margin, q.Rows))
}

func (q QR) draw(c *widget.Context, r paint.Rect) {
	box := r.CutLeft(qrSize, theme.Margin).Centred(qrSize, qrSize)
	c.Canvas.Rounded(box, theme.Radius, paint.Colour{R: 255, G: 255, B: 255, A: 255})
	// Modules are a whole number of pixels wide, so that all are alike.
	modules, pixel := q.Code.Bounds().Dx(), c.Canvas.Units(1, 0).X-c.Canvas.Units(0, 0).X
	module := pixel * math.Floor(qrSize/float64(modules+2*qrMargin)/pixel)
	code := box.Centred(module*float64(modules), module*float64(modules))
	code.X, code.Y = pixel*math.Round(code.X/pixel), pixel*math.Round(code.Y/pixel)
	for y := range modules {
		for x := range modules {
			if light, _, _, _ := q.Code.At(x, y).RGBA(); light == 0 {
				c.Canvas.Fill(code.Row(y, modules, 0).Column(x, modules, 0), theme.Ink.Paint())
			}
		}
	}
	for _, row := range q.Rows {
		row.draw(c, r.CutTop(row.height(c, r.W), rowGap))
	}
}
