package identity

import (
	"crypto/x509"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"berm/e2e/testkit"
)

// The fixture holds the first test key of RFC 8032.
func TestFilesOfVersion1(t *testing.T) {
	key, err := Load("testdata")
	if err != nil {
		t.Fatal(err)
	}
	if known, err := KnownServer("testdata", "example.org:4130").Recall(); err != nil || known != key.Fingerprint() {
		t.Errorf("recalled %v, %v; want %v", known, err, key.Fingerprint())
	}
	chain, err := key.Certificate()
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(chain.Certificate[0])
	if err != nil {
		t.Fatal(err)
	}
	if got, err := OfCertificate(certificate); err != nil || got != key.Fingerprint() {
		t.Errorf("the certificate's key is %v, %v", got, err)
	}
}

func TestProgramsThatStartTogetherGetOneKey(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	var keys [4]Fingerprint
	var group sync.WaitGroup
	for i := range keys {
		group.Go(func() {
			if key, err := Load(folder); err != nil {
				t.Error(err)
			} else {
				keys[i] = key.Fingerprint()
			}
		})
	}
	group.Wait()
	if keys != [4]Fingerprint{keys[0], keys[0], keys[0], keys[0]} {
		t.Errorf("keys %v", keys)
	}
}

func TestRememberAndForget(t *testing.T) {
	folder, key := t.TempDir(), New().Fingerprint()
	a, b := KnownServer(folder, "a:1"), KnownServer(folder, "b:1")
	for _, err := range []error{a.Remember(key), b.Remember(key), a.Remember(Fingerprint{})} {
		if err != nil {
			t.Fatal(err)
		}
	}
	gotA, _ := a.Recall()
	gotB, _ := b.Recall()
	if !gotA.IsZero() || gotB != key {
		t.Errorf("recalled %v and %v", gotA, gotB)
	}
}

func TestADamagedOrNewerFileIsReportedAndKept(t *testing.T) {
	for _, content := range []string{"", "{", `{"version": 2}`, `{"version": 1, "seed": "AA==", "servers": {"a": "12"}}`} {
		for name, use := range map[string]func(string) error{
			"identity.json":      func(folder string) error { _, err := Load(folder); return err },
			"known-servers.json": func(folder string) error { return KnownServer(folder, "a").Remember(Fingerprint{1}) },
		} {
			path := testkit.TempFile(t, name, content)
			if err := use(filepath.Dir(path)); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s holding %q: error %v", name, content, err)
			}
			if kept, _ := os.ReadFile(path); string(kept) != content {
				t.Errorf("%s holding %q became %q", name, content, kept)
			}
		}
	}
}
