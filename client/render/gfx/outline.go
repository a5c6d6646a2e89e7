package gfx

import (
	"image"
	"math"

	"berm/assets/art/sketch"
	"berm/game/geom"
)

const (
	outlineBands = 6
	// bandCost is what the sides of a band's triangles cost a software driver, as so many rows of pixels.
	bandCost = 10
	// minOutlinedHeight, in pixels, keeps the vertices of a crowd of small sprites few.
	minOutlinedHeight = 100
)

// outline is all that a part of an image shows. A tree fills only half of its
// square, and without a graphics card an empty pixel costs as much as any.
type outline struct {
	// ends are the left and right end, from 0 to 1 of the image's width, at evenly spaced heights from the part's top.
	ends  [outlineBands + 1][2]float64
	part  geom.Rect
	share float64 // of the part's area
}

// trace returns the outline of a part of a sheet's pixels, which have a border.
func trace(img *image.RGBA, part geom.Rect) outline {
	o := outline{part: part}
	width, height := float64(img.Rect.Dx()-2), float64(img.Rect.Dy()-2)
	for i := range o.ends {
		o.ends[i] = [2]float64{1, 0}
	}
	band := func(y int) int {
		return clampIndex((float64(y)/height-part.Min.Y)/part.Size().Y*outlineBands, outlineBands)
	}
	for y := int(part.Min.Y * height); y < int(math.Ceil(part.Max.Y*height)); y++ {
		row := img.Pix[(y+1)*img.Stride+4:]
		empty := func(x int) bool { return [4]byte(row[4*x:]) == [4]byte{} }
		left, right := int(part.Min.X*width), int(math.Ceil(part.Max.X*width))
		for left < right && empty(left) {
			left++
		}
		for left < right && empty(right-1) {
			right--
		}
		// Filtering reaches a texel further. Each band is widened at its top and its bottom.
		for i := band(y - 1); left < right && i <= min(band(y+2)+1, outlineBands); i++ {
			o.ends[i] = [2]float64{min(o.ends[i][0], float64(left-1)/width), max(o.ends[i][1], float64(right+1)/width)}
		}
	}
	for i, ends := range o.ends {
		right := min(max(ends[1], part.Min.X), part.Max.X)
		left := min(max(ends[0], part.Min.X), right)
		o.ends[i] = [2]float64{left, right}
		o.share += (right - left) / part.Size().X / float64(len(o.ends))
	}
	return o
}

// pays reports whether a sprite of a height in pixels costs less as its outline than as one quad.
func (o *outline) pays(height float64) bool {
	return (1-o.share)*height > o.share*outlineBands*bandCost
}

// outlined draws the part of a sprite that lies within its outline.
func (p *Painter) outlined(s *Sprite, o *outline, to Affine, tint sketch.Color) {
	size, uvSize := s.Bounds.Size(), s.UV.Size()
	var corners, uv [4]geom.Vec
	for i, ends := range &o.ends {
		corners[0], corners[1], uv[0], uv[1] = corners[3], corners[2], uv[3], uv[2]
		for side, u := range ends {
			at := geom.V(u, o.part.Min.Y+o.part.Size().Y*float64(i)/outlineBands)
			share := geom.V((at.X-s.UV.Min.X)/uvSize.X, (s.UV.Max.Y-at.Y)/uvSize.Y)
			corners[3-side], uv[3-side] = to.Apply(s.Bounds.Min.Add(geom.V(share.X*size.X, share.Y*size.Y))), at
		}
		if i > 0 && p.Shows(geom.Between(corners[0], corners[1]).Include(corners[2]).Include(corners[3])) {
			p.quad(&corners, &uv, tint, tint)
		}
	}
}
