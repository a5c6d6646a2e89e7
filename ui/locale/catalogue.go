package locale

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/leonelquinteros/gotext"
	"github.com/leonelquinteros/gotext/plurals"
	"golang.org/x/text/language"
)

// Catalogue is the messages of one language.
type Catalogue struct {
	Tag language.Tag
	// Name is what the language calls itself.
	Name string
	// Forms is how many forms a message with a count has.
	Forms int
	// Rejected is the messages whose translations have the wrong placeholders. They stay in English.
	Rejected []Text

	messages map[Text][]string
	plural   plurals.Expression
	hints    []hint

	mu    sync.Mutex
	shown map[string]string // what [Translator.Tutorial] has made of the latest texts
}

var pluralHeader = regexp.MustCompile(`nplurals\s*=\s*([1-9])\s*;\s*plural\s*=([^;]+)`)

// Parse reads a gettext file.
func Parse(tag language.Tag, file []byte) (*Catalogue, error) {
	if !utf8.Valid(file) {
		return nil, Errorf("the file is not saved as UTF-8")
	}
	po := gotext.NewPo()
	po.Parse(withoutDrafts(bytes.TrimPrefix(file, []byte("\uFEFF"))))
	c := &Catalogue{Tag: tag, messages: map[Text][]string{}, shown: map[string]string{}}
	c.Name = cmp.Or(po.Headers.Get("X-Language-Name"), tag.String()) // Untranslated: a header.
	if !c.readPluralRule(po.PluralForms) {
		return nil, Errorf("its header has no Plural-Forms rule that works")
	}
	for _, entry := range po.GetDomain().GetTranslations() {
		c.add("", entry)
	}
	for context, entries := range po.GetDomain().GetCtxTranslations() {
		for _, entry := range entries {
			c.add(context+"|", entry)
		}
	}
	slices.Sort(c.Rejected)
	return c, nil
}

// draft matches an entry that is marked as needing work, up to the blank line after it.
var draft = regexp.MustCompile(`(?m)^#,.*\bfuzzy\b.*\n(?:[^\r\n].*(?:\n|\z))+`)

// withoutDrafts drops the entries that a translator's tool has marked "fuzzy", which the library would use. It keeps a header.
func withoutDrafts(file []byte) []byte {
	if !bytes.Contains(file, []byte("fuzzy")) { // which saves a start the search
		return file
	}
	return draft.ReplaceAllFunc(file, func(entry []byte) []byte {
		if bytes.Contains(entry, []byte("Plural-Forms")) { // Untranslated: a header.
			return entry
		}
		return nil
	})
}

// readPluralRule tries the rule out, since the library panics on some mistakes in one.
func (c *Catalogue) readPluralRule(header string) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	match := pluralHeader.FindStringSubmatch(header)
	if match == nil {
		return false
	}
	rule, err := plurals.Compile(match[2])
	if err != nil {
		return false
	}
	c.Forms, c.plural = int(match[1][0]-'0'), rule
	for count := range 2 * rulePeriod {
		if form := c.pluralForm(count); form < 0 || form >= c.Forms {
			return false
		}
	}
	return true
}

// rulePeriod is a count above which every language's plural forms repeat.
const rulePeriod = 1000

// pluralForm asks the rule only about the counts that it was tried with.
func (c *Catalogue) pluralForm(count int) int {
	if c == nil {
		return 0
	}
	count = max(count, -count)
	if count >= rulePeriod {
		count = rulePeriod + count%rulePeriod
	}
	return c.plural.Eval(uint32(count))
}

func (c *Catalogue) add(prefix string, entry *gotext.Translation) {
	if entry.ID == "" { // the header
		return
	}
	text, forms := Text(prefix+entry.ID), make([]string, 1)
	if entry.PluralID != "" {
		forms = make([]string, c.Forms)
	}
	for i := range forms {
		forms[i] = entry.Trs[i]
		if forms[i] != "" && !maps.Equal(Placeholders(forms[i]), Placeholders(entry.ID)) {
			c.Rejected = append(c.Rejected, text)
			return
		}
	}
	c.messages[text] = forms
	if prefix == TutorialContext+"|" && forms[0] != "" {
		c.hints = append(c.hints, newHint(entry.ID, forms[0]))
	}
}

// Messages returns every message that the file lists, with its forms. One that is not translated is empty.
func (c *Catalogue) Messages() map[Text][]string { return maps.Clone(c.messages) }

// form returns "" if there is no such translation, and for the nil catalogue.
func (c *Catalogue) form(text Text, form int) string {
	if c == nil || form >= len(c.messages[text]) {
		return ""
	}
	return c.messages[text][form]
}

var placeholder = regexp.MustCompile(`%(?:\[(\d+)\])?(.?)`)

// Placeholders returns the verb for each value of a message, by the value's number from 1. "%[2]s" names its value, as in package fmt.
// A per cent sign that is not doubled gives a verb that no English message has.
func Placeholders(message string) map[int]string {
	if !strings.Contains(message, "%") {
		return nil
	}
	verbs, value := map[int]string{}, 0
	for _, match := range placeholder.FindAllStringSubmatch(message, -1) {
		if match[0] == "%%" {
			continue
		}
		value++
		if match[1] != "" {
			value, _ = strconv.Atoi(match[1]) // one that is too large matches no value either way
		}
		if verb := fmt.Sprint("%", match[2]); verbs[value] != verb {
			verbs[value] += verb
		}
	}
	return verbs
}
