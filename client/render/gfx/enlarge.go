package gfx

import "image"

// enlarged returns s at twice its size, or nil while that is being made or if it would be too large.
// Reading its nearest texel looks much like blending four of s's.
func (s *sheet) enlarged(t *Texture) *sheet {
	if double := s.double.Load(); double != nil {
		return double
	}
	if size := s.pixels.Rect.Size(); 2*max(size.X, size.Y) <= MaxTextureSide && !s.doubleOrdered.Swap(true) {
		go func() { s.double.Store(&sheet{pixels: bordered(twice(s.pixels), t.wrap), outlines: s.outlines}) }()
	}
	return nil
}

// twice doubles what lies within an image's border, blending as the bilinear shader does.
func twice(img *image.RGBA) *image.RGBA {
	width, height := img.Rect.Dx()-2, img.Rect.Dy()-2
	out := image.NewRGBA(image.Rect(0, 0, 2*width, 2*height))
	blended := make([]uint16, img.Stride) // two rows, three parts to one
	for y := range 2 * height {
		near, far := img.Pix[(y/2+1)*img.Stride:], img.Pix[(y/2+y%2*2)*img.Stride:]
		for i := range blended {
			blended[i] = 3*uint16(near[i]) + uint16(far[i])
		}
		row := out.Pix[y*out.Stride:]
		for i := range 4 * width {
			at, middle := i+i&^3, 3*blended[i+4]+8
			row[at], row[at+4] = byte((middle+blended[i])/16), byte((middle+blended[i+8])/16)
		}
	}
	return out
}
