// Package sitetest is a mock of X-Moto's site, on loopback.
package sitetest

import (
	"bytes"
	"fmt"
	"html"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/dsnet/compress/bzip2"

	"berm/assets/xmoto/lists"
	"berm/e2e/testkit"
)

// Site serves each of its files as it is, packed and as a sum. It is safe for concurrent use.
type Site struct {
	*httptest.Server

	mu        sync.Mutex
	files     map[string][]byte
	requests  []string
	intercept func(http.ResponseWriter, *http.Request) (handled bool)
}

// New starts a site whose lists are empty. Anything but a GET fails the test.
func New(t testing.TB) *Site {
	s := &Site{files: map[string][]byte{}}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("the site got %s %s", r.Method, r.URL)
		}
		s.serve(w, r)
	}))
	t.Cleanup(s.Close)
	s.SetLevels()
	s.SetRecords()
	s.Put("/themes.xml", []byte("<xmoto_themes/>"))
	return s
}

func (s *Site) serve(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	s.requests = append(s.requests, r.URL.Path)
	data, found := s.files[r.URL.Path]
	intercept := s.intercept
	s.mu.Unlock()
	switch {
	case intercept != nil && intercept(w, r):
	case found:
		_, _ = w.Write(data) // the client may have left
	default:
		http.NotFound(w, r)
	}
}

// Intercept lets a function see each request first, and delay it or answer it. Nil ends that.
func (s *Site) Intercept(intercept func(http.ResponseWriter, *http.Request) (handled bool)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.intercept = intercept
}

// Requests returns the paths that have been asked for since the last call, and start with a prefix.
func (s *Site) Requests(prefix string) (paths []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, path := range s.requests {
		if strings.HasPrefix(path, prefix) {
			paths = append(paths, path)
		}
	}
	s.requests = nil
	return paths
}

// Put serves a file at a path, and returns its URL.
func (s *Site) Put(path string, data []byte) string {
	var packed bytes.Buffer
	packer := testkit.Must(bzip2.NewWriter(&packed, &bzip2.WriterConfig{Level: bzip2.BestSpeed}))
	testkit.Must(packer.Write(data))
	packer.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.files[path], s.files[path+".bz2"], s.files[path+".md5"] = data, packed.Bytes(), []byte(lists.Sum(data)+"\n")
	return s.URL + (&url.URL{Path: path}).EscapedPath()
}

// PutLevel serves a level's file, and returns a row for [Site.SetLevels].
func (s *Site) PutLevel(id string, data []byte) lists.Level {
	address := s.Put("/levels/"+lists.Sum([]byte(id))+".lvl", data)
	return lists.Level{ID: id, Name: id, URL: address, Sum: lists.Sum(data), Quality: 4, Difficulty: 2, Created: "2020-01-01 00:00:00"}
}

// SetLevels replaces the list of levels.
func (s *Site) SetLevels(levels ...lists.Level) {
	list := []byte(`<?xml version="1.0" encoding="utf8" ?><xmoto_levels>`)
	for _, l := range levels {
		list = fmt.Appendf(list,
			`<level level_id="%s" name="%s" url="%s" sum="%s" web_difficulty="%v" web_quality="%v" creation_date="%s" packname="%s"/>`,
			html.EscapeString(l.ID), html.EscapeString(l.Name), html.EscapeString(l.URL), l.Sum, l.Difficulty, l.Quality, l.Created,
			html.EscapeString(l.Pack))
	}
	s.Put("/levels.xml", append(list, "</xmoto_levels>"...))
}

// SetRecords replaces the world records.
func (s *Site) SetRecords(records ...lists.Record) {
	list := []byte(`<xmoto_worldrecords roomid="1" roomname="WR">`)
	for _, r := range records {
		list = fmt.Appendf(list, `<worldrecord level_id="%s" player="%s" time="%d:%02d:%02d" date="%s" replay="%s"/>`,
			html.EscapeString(r.Level), html.EscapeString(r.Player), r.Ticks/6000, r.Ticks/100%60, r.Ticks%100,
			r.Date, html.EscapeString(r.Replay))
	}
	s.Put("/highscores.xml", append(list, "</xmoto_worldrecords>"...))
}

// SetTheme serves and lists the theme Modern, with some entries.
func (s *Site) SetTheme(entries string) {
	theme := []byte(`<xmoto_theme name="Modern">` + entries + `</xmoto_theme>`)
	s.Put("/themes.xml", fmt.Appendf(nil, `<xmoto_themes><theme name="Modern" url="%s" sum="%s"/></xmoto_themes>`,
		s.Put("/themes/modern.xml", theme), lists.Sum(theme)))
}
