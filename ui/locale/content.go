package locale

import (
	"cmp"
	"regexp"
	"strings"
)

// The contexts of the messages that come from Berm's own levels and art, where they are plain data.
const (
	LevelContext    = "level"    // the names and descriptions of levels and worlds
	ColourContext   = "colour"   // the names of liveries
	TutorialContext = "tutorial" // what the levels' scripts show, with %s for each key that they name
)

// Content translates a text that comes with Berm's levels or art. Any other stays as it is.
func (t *Translator) Content(context, english string) string {
	c := t.Catalogue()
	if c == nil {
		return english
	}
	return cmp.Or(c.form(Text(context+"|"+english), 0), english)
}

// Tutorial translates what a level's script shows, if that is one of Berm's own hints. The scripts have filled in the player's
// keys by then. They cannot ask for the translation themselves, since any change to one makes a new version of its level.
func (t *Translator) Tutorial(shown string) string {
	c := t.Catalogue()
	if c == nil {
		return shown
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	translated, known := c.shown[shown]
	if !known {
		const most = 64 // a script may show a new text in every tick
		if len(c.shown) >= most {
			clear(c.shown)
		}
		lines := strings.Split(shown, "\n")
		for i, line := range lines {
			lines[i] = c.hint(line)
		}
		translated = strings.Join(lines, "\n")
		c.shown[shown] = translated
	}
	return translated
}

// hint is a message of the tutorial.
type hint struct {
	english    *regexp.Regexp // with a group for each key
	translated string
}

func newHint(english, translated string) hint {
	return hint{regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(english), "%s", "(.+)") + "$"), translated}
}

func (c *Catalogue) hint(line string) string {
	for _, h := range c.hints {
		if match := h.english.FindStringSubmatch(line); match != nil {
			var keys []any
			for _, key := range match[1:] {
				keys = append(keys, key)
			}
			return fill(h.translated, keys)
		}
	}
	return line
}
