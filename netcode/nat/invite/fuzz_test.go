package invite

import (
	"strings"
	"testing"
)

// FuzzURL reads a link from a web page. What it gives is plain enough to show, and is not read again as a link or an option.
func FuzzURL(f *testing.F) {
	f.Add(URL(inviteFixture))
	f.Add(" BERM:join/%5B::1%5D:4130/")
	f.Fuzz(func(t *testing.T, text string) {
		target, err := FromURL(text)
		if err != nil || !IsURL(text) {
			return
		}
		odd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`/\"'%@`, r) }
		if again, err := FromURL(URL(target)); strings.ContainsFunc(target, odd) || target[0] == '-' || again != target {
			t.Errorf("the link holds %q, and then %q, %v", target, again, err)
		}
	})
}
