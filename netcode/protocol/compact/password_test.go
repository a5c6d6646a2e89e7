package compact

import (
	"bytes"
	"encoding/hex"
	"testing"

	"berm/netcode/protocol/action"
)

// The vectors come from a separate implementation of RFC 9496. The session's binding is the bytes 0 to 31.
// The server's 64 random bytes are all 0x11, and the client's 0x22.
func TestThePasswordProofMatchesItsVectors(t *testing.T) {
	var session Secrets
	for i := range session.binding {
		session.binding[i] = byte(i)
	}
	random := func(b byte) [64]byte { return [64]byte(bytes.Repeat([]byte{b}, 64)) }
	for _, v := range []struct{ password, serverShare, clientShare, clientTag, serverTag string }{
		{
			password:    "open sesame",
			serverShare: "48689f171eb965a199752d948b0d0f78343a95c4821300177d4a487466b4643d",
			clientShare: "d2c6b60efaa56cfeddcc9fbf7ea09d818cd6232d912cdda8265560ac7392c216",
			clientTag:   "ae0bad0a039cb8377c403888a28cec7a819605ef3e6514afdc62aabc607ea04e",
			serverTag:   "a1062f196473b58b51bfeb7a5f7931a67be22db528473d61fe28177db0e3eb4c",
		},
		{
			password:    "se\u0301same", // normalised to one character for the é
			serverShare: "8489e9387a58b375736dc2e407cc7d9abef84a9090de12a0ec2188d1f43bdb6e",
			clientShare: "8606fe4f0438d57acd7a97ca3b6c666349cc9a08728390c7b10bb6d28bd73f08",
			clientTag:   "c17c4e4c69b5552b41bc8d1495d2da3859a92dd2eae34e8aa87c64fa98425ba2",
			serverTag:   "c311eb71ee8e314b01bdb6f36fb7c46e9163547a83c441a431ed5c2e01557c04",
		},
	} {
		server, client := session.exchange(v.password, random(0x11)), session.exchange(v.password, random(0x22))
		proof, ok := client.Prove(server.Challenge())
		if !ok || !server.Check(proof) || !client.CheckServer(&action.Welcome{Tag: server.ServerTag()}) {
			t.Fatalf("%q: the proof fails", v.password)
		}
		for want, got := range map[string][32]byte{
			v.serverShare: server.Challenge().Share, v.clientShare: proof.Share, v.clientTag: proof.Tag, v.serverTag: server.ServerTag(),
		} {
			if hex.EncodeToString(got[:]) != want {
				t.Errorf("%q: got %x, want %s", v.password, got, want)
			}
		}
	}
}

func TestAServerWithAnotherPasswordHasNoTagThatPasses(t *testing.T) {
	server, client := secrets(1).Exchange("guess"), secrets(1).Exchange("café")
	proof, _ := client.Prove(server.Challenge())
	server.Check(proof)
	for name, tag := range map[string][32]byte{"none": {}, "its own": server.ServerTag(), "the client's": proof.Tag} {
		if client.CheckServer(&action.Welcome{Tag: tag}) {
			t.Errorf("%s passes", name)
		}
	}
}
