package link

import (
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// A filter is run on a datagram's content. It returns a socket's place in the order of binding.
const (
	toReceive = 0
	toHeld    = 1
)

// ipHeader is the offset at which a filter finds the IP header (SKF_NET_OFF).
const ipHeader = 1<<32 - 0x100000

func attachFilter(fd int, which Selection) error {
	assembled, err := bpf.Assemble(filter(which))
	if err != nil {
		return err
	}
	code := make([]unix.SockFilter, len(assembled))
	for i, in := range assembled {
		code[i] = unix.SockFilter{Code: in.Op, Jt: in.Jt, Jf: in.Jf, K: in.K}
	}
	program := unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	return unix.SetsockoptSockFprog(fd, unix.SOL_SOCKET, unix.SO_ATTACH_REUSEPORT_CBPF, &program)
}

func filter(which Selection) []bpf.Instruction {
	const ipv6HeaderSize = 40
	code := []bpf.Instruction{
		bpf.LoadExtension{Num: bpf.ExtLen},
		bpf.JumpIf{Cond: bpf.JumpLessOrEqual, Val: MaxDatagram, SkipTrue: 1},
		bpf.RetConstant{Val: toReceive},

		// The sender's port comes right after the IP header.
		bpf.LoadConstant{Dst: bpf.RegX, Val: ipv6HeaderSize},
		bpf.LoadAbsolute{Off: ipHeader, Size: 1},
		bpf.JumpIf{Cond: bpf.JumpGreaterOrEqual, Val: 6 << 4, SkipTrue: 3},
		bpf.ALUOpConstant{Op: bpf.ALUOpAnd, Val: 0xf}, // IPv4 gives its header's length in words
		bpf.ALUOpConstant{Op: bpf.ALUOpMul, Val: 4},
		bpf.TAX{},
		bpf.LoadIndirect{Off: ipHeader, Size: 2},
	}
	for _, port := range which.ExceptPorts {
		code = append(code, bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: uint32(port), SkipTrue: 1}, bpf.RetConstant{Val: toReceive})
	}
	for _, pattern := range which.Patterns {
		code = append(code, pattern.filter()...)
	}
	return append(code, bpf.RetConstant{Val: toReceive})
}

// filter returns code that holds a datagram if it matches, and otherwise goes on to what follows.
func (p Pattern) filter() []bpf.Instruction {
	// rest is how many instructions follow the test of the prefix's first n bytes.
	rest := func(n int) uint8 { return uint8(2*(len(p.Prefix)-n) + 1) }
	code := []bpf.Instruction{
		bpf.LoadExtension{Num: bpf.ExtLen},
		bpf.JumpIf{Cond: bpf.JumpLessThan, Val: uint32(max(p.MinSize, len(p.Prefix))), SkipTrue: rest(0)},
	}
	for i, b := range []byte(p.Prefix) {
		code = append(code,
			bpf.LoadAbsolute{Off: uint32(i), Size: 1},
			bpf.JumpIf{Cond: bpf.JumpNotEqual, Val: uint32(b), SkipTrue: rest(i + 1)})
	}
	return append(code, bpf.RetConstant{Val: toHeld})
}
