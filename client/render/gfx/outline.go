package gfx

import (
	"image"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

const (
	outlineBands = 10
	// A sprite with fewer pixels than this costs less as one quad than as its outline.
	minOutlinedPixels = 80 * 80
)

// outline is the left and right end, from 0 to 1, of all that an image shows at
// evenly spaced heights from the top. A tree fills only half of its square, and
// without a graphics card an empty pixel costs as much as any.
type outline [outlineBands + 1][2]float64

// trace returns the outline of a sheet's pixels, which have a border.
func trace(img *image.RGBA) (o outline) {
	width, height := img.Rect.Dx()-2, img.Rect.Dy()-2
	for i := range o {
		o[i] = [2]float64{1, 0}
	}
	for y := range height {
		row := img.Pix[(y+1)*img.Stride+4:]
		empty := func(x int) bool { return [4]byte(row[4*x:]) == [4]byte{} }
		left, right := 0, width
		for left < right && empty(left) {
			left++
		}
		for left < right && empty(right-1) {
			right--
		}
		// Filtering reaches a texel further. Each band is widened at its top and its bottom.
		for i := max(y-1, 0) * outlineBands / height; left < right && i <= min((y+1)*outlineBands/height+1, outlineBands); i++ {
			o[i] = [2]float64{min(o[i][0], float64(left-1)/float64(width)), max(o[i][1], float64(right+1)/float64(width))}
		}
	}
	for i := range o {
		o[i][0] = min(o[i][0], o[i][1])
	}
	return o
}

// outlined draws the part of a whole texture's sprite that lies within its outline.
func (p *Painter) outlined(s *Sprite, to Affine, tint sketch.Color) {
	size, uvSize := s.Bounds.Size(), s.UV.Size()
	var corners, uv [4]geom.Vec
	for i, ends := range &p.sheet.outline {
		corners[0], corners[1], uv[0], uv[1] = corners[3], corners[2], uv[3], uv[2]
		for side, u := range ends {
			at := geom.V(min(max(u, wholeInset), 1-wholeInset), min(max(float64(i)/outlineBands, wholeInset), 1-wholeInset))
			share := geom.V((at.X-s.UV.Min.X)/uvSize.X, (s.UV.Max.Y-at.Y)/uvSize.Y)
			corners[3-side], uv[3-side] = to.Apply(s.Bounds.Min.Add(geom.V(share.X*size.X, share.Y*size.Y))), at
		}
		if i > 0 {
			p.quad(&corners, &uv, tint, tint)
		}
	}
}
