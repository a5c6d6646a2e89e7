package accounts

import (
	"errors"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"berm/netcode/internal/throttle"
)

var ann, bob = netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")

// reference is "correct horse" as the reference implementation hashes it:
//
//	printf 'correct horse' | argon2 'sixteen-byte-sal' -id -t 1 -k 64 -p 1 -e
const reference = "$argon2id$v=19$m=64,t=1,p=1$c2l4dGVlbi1ieXRlLXNhbA$2HShxnzzwqVQPNLMHaOXdmZCh10Yvnw4VHhI8wK9Ru0"

func referenceHash(t *testing.T) (hash Hash) {
	t.Helper()
	if err := hash.UnmarshalText([]byte(reference)); err != nil {
		t.Fatal(err)
	}
	return hash
}

func TestHashesAreThoseOfTheReferenceImplementation(t *testing.T) {
	hash := referenceHash(t)
	if !hash.matches("correct horse") || hash.matches("correct horsE") {
		t.Error("the hash does not tell its password from another")
	}
	if text, _ := hash.MarshalText(); string(text) != reference {
		t.Errorf("written back as %s", text)
	}
}

func TestNewSaltsAndBoundsPasswords(t *testing.T) {
	first, _ := New("mötley crüe\r\n")
	second, _ := New("mötley crüe")
	if first == second || !first.matches("mötley crüe") || (Hash{}).matches("") {
		t.Error("hashes must differ and match only their password")
	}
	for _, bad := range []string{"", "seven 7", "         ", strings.Repeat("x", MaxLength+1)} {
		if _, err := New(bad); !errors.Is(err, ErrLength) {
			t.Errorf("%q: got %v", bad, err)
		}
	}
}

func FuzzUnmarshalText(f *testing.F) {
	f.Add(reference)
	f.Add(reference[:len(reference)-2])
	f.Add(strings.Replace(reference, "m=64", "m=4000000000", 1))
	f.Add(strings.Replace(reference, "t=1", "t=0", 1))
	f.Fuzz(func(t *testing.T, text string) {
		var hash, again Hash
		if hash.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, _ := hash.MarshalText()
		if again.UnmarshalText(written) != nil || again != hash || hash.passes == 0 || hash.memoryKiB > maxMemoryKiB {
			t.Errorf("%q was read as %s", text, written)
		}
	})
}

func TestWrongGuessesAreThrottledByOrigin(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		judge, hash := NewJudge(), referenceHash(t)
		expect := func(from netip.Addr, guess string, want error) {
			t.Helper()
			if err := judge.Check(t.Context(), from, guess, func() Hash { return hash }); !errors.Is(err, want) {
				t.Fatalf("%q from %s: got %v, want %v", guess, from, err, want)
			}
		}
		for range throttle.Burst {
			expect(ann, "correct horse", nil)
			expect(ann, "guess", ErrWrong)
		}
		expect(ann, "correct horse", ErrThrottled)
		expect(bob, "correct horse", nil)
		time.Sleep(throttle.Interval + time.Second)
		expect(ann, "correct horse", nil)
	})
}

func TestACrowdOfGuessesGainsNothingAndWaitsInBoundedNumber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		judge, hash := NewJudge(), referenceHash(t)
		judge.turn.TryAcquire(1) // as if a slow hash were under way
		outcomes := make(chan error, 100)
		var crowd sync.WaitGroup
		for range cap(outcomes) {
			crowd.Go(func() { outcomes <- judge.Check(t.Context(), ann, "guess", func() Hash { return hash }) })
		}
		synctest.Wait()
		judge.turn.Release(1)
		crowd.Wait()
		close(outcomes)
		count := map[error]int{}
		for err := range outcomes {
			count[err]++
		}
		if count[ErrBusy] != cap(outcomes)-MaxWaiting || count[ErrWrong] != throttle.Burst ||
			count[ErrThrottled] != MaxWaiting-throttle.Burst {
			t.Errorf("outcomes: %v", count)
		}
	})
}
