package compact

import (
	"bytes"
	"math"
	"testing"

	"berm/netcode/identity"
	"berm/netcode/protocol/action"
)

func secrets(session byte) *Secrets {
	return &Secrets{up: [keySize]byte{1, session}, down: [keySize]byte{2, session}, binding: [32]byte{3, session}}
}

func pairOfSealers() (server, client *Sealer) {
	return secrets(1).ServerSealer(7), secrets(1).ClientSealer(7)
}

func opens(s *Sealer, datagram []byte) bool {
	_, _, ok := s.Open(bytes.Clone(datagram))
	return ok
}

func TestATamperedDatagramIsRefusedAndLeavesNoTrace(t *testing.T) {
	server, client := pairOfSealers()
	datagram := client.Seal(nil, []byte("content"))
	for bit := range 8 * len(datagram) {
		changed := bytes.Clone(datagram)
		changed[bit/8] ^= 1 << (bit % 8)
		if opens(server, changed) || opens(server, datagram[:bit/8]) {
			t.Fatalf("accepted with bit %d flipped, or cut there", bit)
		}
	}
	if opens(client, datagram) || opens(secrets(2).ServerSealer(7), datagram) {
		t.Error("accepted by its sender, or in another session")
	}
	if id, _ := Sender(datagram); id != 7 || bytes.Contains(datagram, []byte("content")) {
		t.Errorf("%q names client %d", datagram, id)
	}
	if content, newest, ok := server.Open(datagram); !ok || !newest || string(content) != "content" {
		t.Errorf("the genuine one gives %q, %t, %t", content, newest, ok)
	}
}

func TestEachDatagramIsAcceptedOnceWithinTheWindow(t *testing.T) {
	server, client := pairOfSealers()
	var sent [200][]byte
	for i := range sent {
		sent[i] = client.Seal(nil, nil)
	}
	for _, step := range []struct {
		datagram   int
		newest, ok bool
	}{
		{0, true, true}, {0, false, false}, {100, true, true}, {99, false, true}, {99, false, false},
		{100 - ReplayWindow + 1, false, true}, {100 - ReplayWindow, false, false}, {101, true, true}, {100, false, false},
	} {
		if _, newest, ok := server.Open(bytes.Clone(sent[step.datagram])); newest != step.newest || ok != step.ok {
			t.Errorf("%+v: got %t, %t", step, newest, ok)
		}
	}
}

func TestANonceIsNeverUsedTwice(t *testing.T) {
	server, _ := pairOfSealers()
	server.out.counter = math.MaxUint32 - 1
	if last, beyond := server.Seal(nil, nil), server.Seal(nil, nil); len(last) == 0 || len(beyond) > 0 {
		t.Errorf("got %x and then %x", last, beyond)
	}
}

func TestAHelloCountsOnlyForItsKeyAndSession(t *testing.T) {
	hello := secrets(1).Hello(identity.New(), [16]byte{}, []action.Seat{{Name: "Ada"}})
	stolen := *hello
	stolen.Key = [32]byte(identity.New().Public())
	if !secrets(1).Verify(hello) || secrets(2).Verify(hello) || secrets(1).Verify(&stolen) {
		t.Error("only the first of the three should pass")
	}
}

func TestAProofNeedsThePasswordAndTheSession(t *testing.T) {
	for _, c := range []struct {
		session  byte
		password string
		want     bool
	}{{1, "café", true}, {1, "cafe\u0301", true}, {1, "cafe", false}, {2, "café", false}} {
		server := secrets(1).Exchange("café")
		if proof, ok := secrets(c.session).Exchange(c.password).Prove(server.Challenge()); !ok || server.Check(proof) != c.want {
			t.Errorf("%+v: got the opposite", c)
		}
	}
	if _, ok := secrets(1).Exchange("café").Prove(&action.Challenge{}); ok {
		t.Error("the neutral element was answered")
	}
}

func FuzzOpen(f *testing.F) {
	f.Add([]byte{Marker, 7, 0, 0, 0, 1, 0, 0, 0})
	f.Fuzz(func(t *testing.T, data []byte) {
		server, client := pairOfSealers()
		Sender(data)
		if opens(server, data) {
			t.Fatal("accepted without the key")
		}
		if content, _, ok := server.Open(client.Seal(nil, data)); !ok || !bytes.Equal(content, data) {
			t.Fatalf("sealed %x, opened %x", data, content)
		}
	})
}
