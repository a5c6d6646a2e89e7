package triangulate

import "slices"

// These sizes are in metres, of which a screen shows about twenty across.
const (
	minCoreArea    = 0.2
	narrowPiece    = 0.8 // a wider piece is a core by itself
	maxFringeDepth = 0.4
	maxCorePieces  = 24
)

// Cores cuts pieces anew into a few large trapezoids, and the small ones that are left around them. A hill's pieces are tall
// slivers, one for each vertex, and a driver that runs on the processor pays more for their long sides than for their pixels.
// Cores that adjoin follow each other from left to right.
func Cores(pieces []Trapezoid) (cores, rest []Trapezoid) {
	for _, chain := range chains(pieces) {
		for len(chain) > 0 {
			core, count := widestCore(chain)
			if core.Area() < minCoreArea {
				rest = append(rest, chain[:count]...)
			} else {
				cores, rest = append(cores, core), appendFringes(rest, chain[:count], core)
			}
			chain = chain[count:]
		}
	}
	return cores, rest
}

// chains sorts pieces into runs in which each has the whole of its right side in common with the next.
func chains(pieces []Trapezoid) (all [][]Trapezoid) {
	type side struct{ x, bottom, top float64 }
	endingAt := map[side]int{}
	for _, t := range pieces {
		left := side{t.X[0], t.Bottom[0], t.Top[0]}
		i, ok := endingAt[left]
		if !ok {
			i, all = len(all), append(all, nil)
		}
		delete(endingAt, left)
		all[i] = append(all[i], t)
		endingAt[side{t.X[1], t.Bottom[1], t.Top[1]}] = i
	}
	return all
}

// widestCore returns a trapezoid that lies within as many of a chain's first pieces as it can, and how many those are.
func widestCore(chain []Trapezoid) (core Trapezoid, count int) {
	narrow := func(t *Trapezoid) bool { return t.X[1]-t.X[0] < narrowPiece }
	core, count = chain[0], 1
	for count < min(len(chain), maxCorePieces) && narrow(&chain[count-1]) && narrow(&chain[count]) {
		wider, ok := inscribe(chain[:count+1])
		if !ok {
			break
		}
		core, count = wider, count+1
	}
	return core, count
}

// inscribe returns a trapezoid within a chain that is as wide as the chain. It reports false if that leaves too much out.
func inscribe(chain []Trapezoid) (core Trapezoid, ok bool) {
	first, last := &chain[0], &chain[len(chain)-1]
	core = Trapezoid{
		X:      [2]float64{first.X[0], last.X[1]},
		Bottom: [2]float64{first.Bottom[0], last.Bottom[1]},
		Top:    [2]float64{first.Top[0], last.Top[1]},
	}
	var topDip, topBulge, bottomDip, bottomBulge float64 // how far the outline lies inside and outside of core's sides
	for _, t := range chain[1:] {
		bottom, top := core.at(t.X[0])
		topDip, topBulge = max(topDip, top-t.Top[0]), max(topBulge, t.Top[0]-top)
		bottomDip, bottomBulge = max(bottomDip, t.Bottom[0]-bottom), max(bottomBulge, bottom-t.Bottom[0])
	}
	for i := range core.X {
		core.Top[i] -= topDip
		core.Bottom[i] += bottomDip
	}
	upright := core.Top[0] >= core.Bottom[0] && core.Top[1] >= core.Bottom[1]
	return core, upright && max(topDip+topBulge, bottomDip+bottomBulge) <= maxFringeDepth
}

// appendFringes appends what a chain has above and below its core.
func appendFringes(rest, chain []Trapezoid, core Trapezoid) []Trapezoid {
	var above, below []Trapezoid
	for _, t := range chain {
		upper, lower := t, t
		for i, x := range t.X {
			bottom, top := core.at(x)
			upper.Bottom[i], lower.Top[i] = min(top, t.Top[i]), max(bottom, t.Bottom[i])
		}
		above, below = appendJoined(above, upper), appendJoined(below, lower)
	}
	empty := func(t Trapezoid) bool { return t.Top[0]-t.Bottom[0]+t.Top[1]-t.Bottom[1] < straight }
	return append(rest, slices.DeleteFunc(append(above, below...), empty)...)
}

// straight is how far a point may be from a line, in metres, and count as on it.
const straight = 1e-6

// appendJoined adds a piece to a chain, as a part of the last one if the top and the bottom run straight on.
func appendJoined(chain []Trapezoid, t Trapezoid) []Trapezoid {
	if len(chain) > 0 {
		last := &chain[len(chain)-1]
		both := *last
		both.X[1], both.Bottom[1], both.Top[1] = t.X[1], t.Bottom[1], t.Top[1]
		if bottom, top := both.at(t.X[0]); max(bottom-t.Bottom[0], t.Bottom[0]-bottom, top-t.Top[0], t.Top[0]-top) < straight {
			*last = both
			return chain
		}
	}
	return append(chain, t)
}
