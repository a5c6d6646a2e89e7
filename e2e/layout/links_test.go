package layout_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	codeBlock = regexp.MustCompile("(?ms)^```.*?^```")
	codeSpan  = regexp.MustCompile("`[^`\n]*`")
	link      = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading   = regexp.MustCompile(`(?m)^#+ +(.+)$`)
	address   = regexp.MustCompile(`https?://\S+`)
	// manualPath is a path into the manual, as a comment, a message or a script gives it.
	manualPath = regexp.MustCompile(`\bdocs/[\w./-]*\w(#[\w-]+)?`)
	// sourcePath is a file or folder of the source that a page names as code.
	sourcePath   = regexp.MustCompile("(?:`|\\./)((?:assets|client|cmd|config|e2e|game|netcode|ui)/[a-z0-9_./-]*[a-z0-9])[`\\s]")
	notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)
)

// anchors lists the anchors that a Markdown page gets from its headings.
func anchors(page []byte) []string {
	var all []string
	for _, match := range heading.FindAllSubmatch(codeBlock.ReplaceAll(page, nil), -1) {
		words := notInAnchors.ReplaceAllString(strings.ToLower(string(match[1])), "")
		all = append(all, strings.ReplaceAll(words, " ", "-"))
	}
	return all
}

// references lists what a file refers to, as paths from the root that may end in an anchor.
func references(name string, text []byte) []string {
	all := manualPath.FindAllString(address.ReplaceAllString(string(text), ""), -1)
	if path.Ext(name) != ".md" {
		return all
	}
	prose := codeSpan.ReplaceAll(codeBlock.ReplaceAll(text, nil), nil)
	for _, match := range link.FindAllSubmatch(prose, -1) {
		switch target := string(match[1]); {
		case strings.HasPrefix(target, "#"):
			all = append(all, name+target)
		case !strings.Contains(target, ":"):
			all = append(all, path.Join(path.Dir(name), target))
		}
	}
	if name != "CHANGELOG.md" { // which names packages as they were
		for _, match := range sourcePath.FindAllSubmatch(text, -1) {
			all = append(all, string(match[1]))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func exists(root fs.FS, reference string) bool {
	name, anchor, hasAnchor := strings.Cut(reference, "#")
	if !hasAnchor {
		_, err := fs.Stat(root, name)
		return err == nil
	}
	page, err := fs.ReadFile(root, name)
	return err == nil && slices.Contains(anchors(page), anchor)
}

// brokenReferences checks every text file under root.
func brokenReferences(t *testing.T, root fs.FS) []string {
	t.Helper()
	// Besides what is not the source, this file is left out for the broken links in its own test.
	skipped := []string{".git", "bin", "dist", "e2e/layout/links_test.go"}
	var broken []string
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(skipped, name) && entry.IsDir():
			return fs.SkipDir
		case slices.Contains(skipped, name) || !entry.Type().IsRegular():
			return nil
		}
		text, err := fs.ReadFile(root, name)
		if err != nil || bytes.IndexByte(text, 0) >= 0 {
			return err
		}
		for _, reference := range references(name, text) {
			if !exists(root, reference) {
				broken = append(broken, fmt.Sprintf("%s: %s", name, reference))
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return broken
}

func TestEveryLinkAndPathExists(t *testing.T) {
	for _, reference := range brokenReferences(t, os.DirFS("../..")) {
		t.Errorf("%s does not exist", reference)
	}
}

func TestBrokenLinksAreFound(t *testing.T) {
	got := brokenReferences(t, fstest.MapFS{
		"docs/a.md":      {Data: []byte("# X-Moto's races\n```\n# code\n```\n[ok](b/c.md) [ok](#x-motos-races) [no](#code) `[ok](x)`")},
		"docs/b/c.md":    {Data: []byte("[ok](../a.md) [no](a.md) [ok](https://example.org/docs/x) `game/run` `game/gone`")},
		"game/run/go.go": {Data: []byte("// See docs/a.md#x-motos-races, docs/b and docs/gone.md.")},
	})
	want := []string{"docs/a.md: docs/a.md#code", "docs/b/c.md: docs/b/a.md", "docs/b/c.md: game/gone", "game/run/go.go: docs/gone.md"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestReadmeListsEveryPage(t *testing.T) {
	root := os.DirFS("../..")
	readme, err := fs.ReadFile(root, "README.md")
	if err != nil {
		t.Fatal(err)
	}
	listed := references("README.md", readme)
	err = fs.WalkDir(root, "docs", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".md" && !slices.Contains(listed, name) {
			t.Errorf("README.md does not list %s", name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
