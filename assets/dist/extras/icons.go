package main

import "encoding/binary"

// icons are PNG files, by their size in pixels.
type icons map[int][]byte

// icns returns macOS's icon file: one chunk that holds a chunk for each size.
func (i icons) icns() []byte {
	var body []byte
	for _, slot := range []struct {
		tag  string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}} {
		body = append(body, chunk(slot.tag, i[slot.size])...)
	}
	return chunk("icns", body)
}

func chunk(tag string, data []byte) []byte {
	const header = 8 // the length counts it
	return append(binary.BigEndian.AppendUint32([]byte(tag), uint32(header+len(data))), data...)
}
