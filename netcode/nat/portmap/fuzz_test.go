package portmap

import (
	"encoding/binary"
	"testing"

	"berm/e2e/testkit"
)

// FuzzPCPAnswer checks that only an answer to our own request can change the mapping.
func FuzzPCPAnswer(f *testing.F) {
	asked := pcpMapping{Nonce: [12]byte{1, 2, 3}, Protocol: 17, Inside: 4130}
	header := testkit.Must(binary.Append(nil, binary.BigEndian, pcpHeader{Version: pcpVersion, Opcode: pcpMap | pcpAnswer, Lifetime: 60}))
	f.Add(testkit.Must(binary.Append(header, binary.BigEndian, asked)))
	f.Fuzz(func(t *testing.T, answer []byte) {
		readPCPAnswer(answer, pcpAnnounce, nil)
		got := asked
		header, ok := readPCPAnswer(answer, pcpMap, &got)
		granted := ok && pcpCause(header.Result) == nil
		if !granted && got != asked || got.Nonce != asked.Nonce || got.Protocol != asked.Protocol || got.Inside != asked.Inside {
			t.Errorf("the mapping is now %+v, after %+v", got, header)
		}
	})
}
