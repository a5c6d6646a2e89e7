// Package conn is a connection between a client and a server, in whichever
// dialect they agreed on. It is the only package that tells the dialects
// apart: its users ask what a peer is able to do.
package conn

import (
	"berm/netcode/protocol/action"
	"berm/netcode/protocol/classic"
	"berm/netcode/protocol/compact"
)

// dialect is a version of the classic dialect, or the compact one. It is small,
// to index what has been encoded for many receivers.
type dialect uint8

const (
	compactDialect dialect = 0
	newestClassic          = dialect(classic.Newest)
	dialects               = newestClassic + 1
)

func (d dialect) can(kind action.Kind) bool {
	if d == compactDialect {
		return compact.Can(kind)
	}
	return classic.Version(d).Can(kind)
}

func (d dialect) append(dst []byte, p action.Packet) ([]byte, error) {
	if d == compactDialect {
		return compact.Append(dst, p)
	}
	return classic.Version(d).Append(dst, p)
}

// appendFrame appends a frame in the form that is joined with others: a record or a whole packet.
func (d dialect) appendFrame(dst []byte, from action.Rider, f *action.Frame) []byte {
	if d == compactDialect {
		return compact.AppendFrame(dst, from, &f.Frame)
	}
	dst, _ = d.append(dst, action.Packet{From: from, Action: f}) // a frame always fits
	return dst
}

// encoded is a list of items in one dialect, laid end to end.
type encoded struct {
	data []byte
	ends []int
}

func (e *encoded) add(data []byte) { e.data, e.ends = data, append(e.ends, len(data)) }

// span returns the items from index from up to, but not including, to.
func (e *encoded) span(from, to int) []byte { return e.data[e.start(from):e.start(to)] }

func (e *encoded) start(i int) int {
	if i == 0 {
		return 0
	}
	return e.ends[i-1]
}
