package compact

import "math/bits"

// maxZeros bounds the prefix of a number, and so its size.
const maxZeros = 25

// bitWriter appends bits, the most significant first.
type bitWriter struct {
	buf     []byte
	pending uint64
	count   int // of pending bits, under 8 between calls
}

// put writes the low n bits of v, at most 56.
func (w *bitWriter) put(v uint64, n int) {
	w.pending = w.pending<<n | v&(1<<n-1)
	for w.count += n; w.count >= 8; {
		w.count -= 8
		w.buf = append(w.buf, byte(w.pending>>w.count))
	}
}

// unsigned writes v in the exponential Golomb code of an order: a number under
// 2^order takes order+1 bits, and each doubling two more.
func (w *bitWriter) unsigned(v uint64, order int) {
	v += 1 << order
	n := bits.Len64(v)
	w.put(0, n-1-order)
	w.put(v, n)
}

func (w *bitWriter) signed(v int64, order int) { w.unsigned(uint64(v<<1^v>>63), order) }

// finish fills the last byte with zeros.
func (w *bitWriter) finish() []byte {
	w.put(0, -w.count&7)
	return w.buf
}

// bitReader reads what bitWriter wrote. Past the end it reads zeros and fails.
type bitReader struct {
	buf    []byte
	next   int    // index of the first byte that is not in the window
	window uint64 // the coming bits, from the top
	count  int    // how many of them are real
	failed bool
}

func (r *bitReader) fill() {
	for ; r.count <= 56 && r.next < len(r.buf); r.next++ {
		r.window |= uint64(r.buf[r.next]) << (56 - r.count)
		r.count += 8
	}
}

func (r *bitReader) get(n int) uint64 {
	r.fill()
	if n > r.count {
		r.failed = true
		return 0
	}
	v := r.window >> (64 - n)
	r.window, r.count = r.window<<n, r.count-n
	return v
}

func (r *bitReader) unsigned(order int) uint64 {
	r.fill()
	zeros := bits.LeadingZeros64(r.window)
	if zeros > maxZeros {
		r.failed = true
		return 0
	}
	r.get(zeros)
	return r.get(zeros+1+order) - 1<<order
}

func (r *bitReader) signed(order int) int64 {
	v := r.unsigned(order)
	return int64(v>>1) ^ -int64(v&1)
}

// rest returns the bytes after the one being read.
func (r *bitReader) rest() []byte { return r.buf[r.next-r.count/8:] }
