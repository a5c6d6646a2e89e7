package level

import (
	"strings"
	"testing"
)

const versioned = `<level id="hill"><info><name>Hill</name><description>Up</description></info>
<limits left="-10" right="10" top="10" bottom="-10"/>
<block id="ground"><position x="0" y="0"/><usetexture id="Dirt"/><physics grip="20"/>
<vertex x="-5" y="0" edge="Grass"/><vertex x="5" y="0"/><vertex x="0" y="-3"/></block>
<entity id="start" typeid="PlayerStart"><position x="1" y="0"/></entity>
<entity id="end" typeid="EndOfLevel"><position x="4" y="1"/><size r="0.5"/></entity>
<zone id="gate"><box left="1" right="2" top="2" bottom="0"/></zone>
</level>`

const (
	tree  = `<entity id="tree" typeid="Sprite"><position x="2" y="0"/></entity>`
	cloud = `<block id="cloud"><position x="0" y="5" background="true"/><vertex x="0" y="0"/><vertex x="1" y="0"/><vertex x="0" y="-1"/></block>`
)

func versionOf(t *testing.T, text string) Version {
	t.Helper()
	l, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return l.Version()
}

func scripted(text string) string {
	return strings.Replace(text, "</level>", "<script>a = 1\nb = 2</script></level>", 1)
}

func TestVersionChangesOnlyWithTheRide(t *testing.T) {
	for _, edit := range []struct {
		old, with       string
		plain, inScript bool // whether it makes a new version of a level without a script, and with one
	}{
		{"<name>Hill", "<name>Mountain", false, false},
		{"Up", "Up and over", false, false},
		{"Dirt", "Ice", false, false},
		{` edge="Grass"`, "", false, false},
		{"\n", "\r\n", false, false},
		{"<level", "\ufeff<!-- saved again --><level", false, false},
		{`x="0" y="0"`, `y="0.000" x="-0"`, false, false},
		{"<limits", tree + "<limits", false, true},
		{"<limits", cloud + "<limits", false, true},
		{`id="end"`, `id="flower"`, false, true},
		{`right="2"`, `right="3"`, false, true},
		{"b = 2", "b = 3", false, true},
		{`x="5"`, `x="5.01"`, true, true},
		{`x="4"`, `x="3"`, true, true},
		{`r="0.5"`, `r="2"`, true, true},
		{"EndOfLevel", "Wrecker", true, true},
		{`grip="20"`, `grip="2"`, true, true},
		{`top="10"`, `top="2"`, true, true},
		{`x="0" y="0"`, `x="0" y="0" background="true"`, true, true},
		{`x="0" y="0"`, `x="0" y="0" physics="true"`, true, true},
	} {
		for text, want := range map[string]bool{versioned: edit.plain, scripted(versioned): edit.inScript} {
			if got := versionOf(t, text) != versionOf(t, strings.ReplaceAll(text, edit.old, edit.with)); got != want {
				t.Errorf("%q for %q makes a new version: %v (scripted: %v)", edit.with, edit.old, got, text != versioned)
			}
		}
	}
}

// Players' times are filed under versions, so a change to the sum would set all of them aside.
func TestVersionsStayAsReleased(t *testing.T) {
	physics := strings.Replace(scripted(versioned), `x="0" y="0"`, `x="0" y="0" physics="true"`, 1)
	for text, want := range map[string]string{
		versioned: "2a917ac04fe16beafb44019bb114c290c9c1da8302dff3366edc3ab8d8e76a89",
		physics:   "581093dd309099ee6c33a0b1801a723332f328fc6c90f6db1fa326e62bfa07ad",
	} {
		var parsed Version
		if err := parsed.UnmarshalText([]byte(want)); err != nil || parsed != versionOf(t, text) {
			t.Errorf("the version is %v, want %s: %v", versionOf(t, text), want, err)
		}
	}
}
