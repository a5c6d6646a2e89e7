// Package locale puts what players read into their language. A message is its English text, and a language is a gettext file
// that translates those texts. "make messages" collects every constant of the type [Text] into the files under languages/.
//
// A message is a whole sentence or label, with %s, %d or %q for its values, so that a language can put those in its own order.
package locale

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"berm/ui/paint/bidi"

	"golang.org/x/text/language"
)

// Text is a message in English. Where the English has several meanings, a context and a bar go in front: "key|Left".
type Text string

// Split returns the context, which may be empty, and the English.
func (t Text) Split() (context, english string) {
	if context, english, found := strings.Cut(string(t), "|"); found {
		return context, english
	}
	return "", string(t)
}

// Translator words messages in the language that was last set. The zero value and nil speak English.
// It may be used from any goroutine.
type Translator struct {
	current atomic.Pointer[Catalogue]
}

// English returns a translator for what is always in English, such as a log.
func English() *Translator { return &Translator{} }

// SetCatalogue changes the language. Nil stands for English.
func (t *Translator) SetCatalogue(c *Catalogue) { t.current.Store(c) }

// Catalogue returns the one in use, or nil for English. Whoever keeps translated text can tell from it when that is out of date.
func (t *Translator) Catalogue() *Catalogue {
	if t == nil {
		return nil
	}
	return t.current.Load()
}

// Language returns the one in use.
func (t *Translator) Language() language.Tag {
	if c := t.Catalogue(); c != nil {
		return c.Tag
	}
	return language.English
}

// T returns a message with its values filled in.
func (t *Translator) T(text Text, values ...any) string {
	_, english := text.Split()
	return fill(cmp.Or(t.Catalogue().form(text, 0), english), values)
}

// N is T for a message whose words depend on a count. Without other values, the count is the value.
func (t *Translator) N(one, other Text, count int, values ...any) string {
	_, english := other.Split()
	if count == 1 {
		_, english = one.Split()
	}
	if len(values) == 0 {
		values = []any{count}
	}
	c := t.Catalogue()
	return fill(cmp.Or(c.form(one, c.pluralForm(count)), english), values)
}

// fill makes no garbage for a message without values, as most in a frame are.
// A value that is written from right to left, such as a name, does not turn the words around it.
func fill(format string, values []any) string {
	if len(values) == 0 {
		return format
	}
	for i, value := range values {
		if text, ok := value.(string); ok && bidi.Isolate(text) != text {
			values[i] = isolated(text)
		}
	}
	return fmt.Sprintf(format, values...)
}

// isolated is a value whose marks go around its quotation marks, since %q would spell them out.
type isolated string

func (text isolated) Format(out fmt.State, verb rune) {
	_, _ = io.WriteString(out, bidi.Isolate(fmt.Sprintf(fmt.FormatString(out, verb), string(text)))) // a buffer takes everything
}

// Error is an error that reaches a player. Its own text is English, and [Error.In] translates it.
type Error struct {
	text   Text
	values []any
}

// Errorf returns an [*Error], which wraps those of its values that are errors.
func Errorf(text Text, values ...any) error { return &Error{text, values} }

func (e *Error) Error() string { return e.In(nil, error.Error) }

// In returns the error's message in a translator's language. Cause words an error among its values.
func (e *Error) In(t *Translator, cause func(error) string) string {
	values := make([]any, len(e.values))
	for i, value := range e.values {
		values[i] = value
		if err, ok := value.(error); ok {
			values[i] = cause(err)
		}
	}
	return t.T(e.text, values...)
}

func (e *Error) Unwrap() (causes []error) {
	for _, value := range e.values {
		if err, ok := value.(error); ok {
			causes = append(causes, err)
		}
	}
	return causes
}
