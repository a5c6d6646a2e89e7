// Package messages collects what players read from the source and from Berm's levels, for the translators' template and for the tests
// that hold the translations to it. It needs nothing but the source, so unlike its neighbours it runs with the unit tests.
// The race detector leaves it out: it would only make the tour of the screens take minutes.
package messages

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"berm/ui/locale"
)

// Message is one entry of the catalogue.
type Message struct {
	Text   locale.Text
	Plural locale.Text // empty unless its words depend on a count
	Files  []string    // that use it, from the module's root
}

// Inventory is what the source holds.
type Inventory struct {
	Messages []Message // in the order of their first use
	// Faults has a line, with its place, for each text that bypasses the catalogue and each message that is used wrongly.
	Faults []string
}

// Collect reads the module in a folder.
func Collect(root string) (*Inventory, error) {
	v := &Inventory{}
	if err := v.readCode(root); err != nil {
		return nil, err
	}
	return v, v.readContent()
}

func (v *Inventory) add(file string, text, plural locale.Text) {
	at := slices.IndexFunc(v.Messages, func(m Message) bool { return m.Text == text })
	if at < 0 {
		at, v.Messages = len(v.Messages), append(v.Messages, Message{Text: text, Plural: plural})
	}
	m := &v.Messages[at]
	if m.Plural != plural {
		v.Faults = append(v.Faults, fmt.Sprintf("%s: %q has another plural in %s", file, text, m.Files[0]))
	}
	if !slices.Contains(m.Files, file) {
		m.Files = append(m.Files, file)
	}
}

const header = `# The messages of Berm. "make messages" writes this file from the source.
msgid ""
msgstr ""
"Project-Id-Version: Berm\n"
"Language: \n"
"X-Language-Name: \n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
`

// Template returns the gettext file from which a translation starts.
func (v *Inventory) Template() []byte {
	file := bytes.NewBufferString(header)
	for _, m := range v.Messages {
		fmt.Fprintf(file, "\n#: %s\n", strings.Join(m.Files, " "))
		context, english := m.Text.Split()
		if context != "" {
			fmt.Fprintf(file, "msgctxt %s\n", strconv.Quote(context))
		}
		fmt.Fprintf(file, "msgid %s\n", strconv.Quote(english))
		if _, plural := m.Plural.Split(); plural != "" {
			fmt.Fprintf(file, "msgid_plural %s\nmsgstr[0] \"\"\nmsgstr[1] \"\"\n", strconv.Quote(plural))
		} else {
			file.WriteString("msgstr \"\"\n")
		}
	}
	return file.Bytes()
}
