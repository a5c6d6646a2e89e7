// Package explain makes the sentences that players read out of the typed reasons that netcode, game, assets and config return.
//
// Each subject has a file of its own, with one function that finds its reasons in an error by errors.Is and errors.As, and
// [Error] lists those functions. Sentences are written whole, with placeholders for their values, and never joined from
// pieces, so that they can be translated.
package explain

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"berm/ui/locale"
)

// A subject returns the sentence for err, or "" if err holds none of the subject's reasons.
type subject func(tr *locale.Translator, err error) string

// Error returns what to tell a player about err. An error that no subject knows is told in its own words. A nil error gives "".
func Error(tr *locale.Translator, err error) string {
	if err == nil {
		return ""
	}
	// The first subject that knows the error explains it, so one whose reasons wrap another's comes before that one.
	subjects := []subject{ownWords, joining, hosting, files, xmotoData, boardRefusal, connection}
	for _, explain := range subjects {
		if text := explain(tr, err); text != "" {
			return text
		}
	}
	return sentence(tr, err.Error())
}

// ownWords explains an error of the client's, which is a message of the catalogue.
func ownWords(tr *locale.Translator, err error) string {
	if e, ok := outermost[*locale.Error](err); ok {
		return sentence(tr, e.In(tr, func(cause error) string { return Phrase(tr, cause) }))
	}
	return ""
}

// Phrase is [Error] without the full stop, to follow a colon. In English it also loses its capital letter, which
// other languages may need for a noun.
func Phrase(tr *locale.Translator, err error) string {
	text := Error(tr, err)
	if tr.Catalogue() != nil {
		return strings.TrimRight(text, ".。")
	}
	if own := err.Error(); strings.EqualFold(strings.TrimSuffix(text, "."), strings.TrimSuffix(own, ".")) {
		return own // which keeps the case of a name that it starts with
	}
	if name, _, found := strings.Cut(err.Error(), ": "); found && strings.HasPrefix(text, name) { // a file's, whose case counts
		return strings.TrimSuffix(text, ".")
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToLower(first)) + strings.TrimSuffix(text[size:], ".")
}

// A wording is the text for a reason that has no values.
type wording struct {
	reason error
	text   string
}

// lookUp returns the text of the first reason that err holds, or "".
func lookUp(err error, wordings []wording) string {
	for _, w := range wordings {
		if errors.Is(err, w.reason) {
			return w.text
		}
	}
	return ""
}

// outermost is [errors.AsType], but finds nothing under a wrapper that adds words, such as a file's name, which would be lost.
func outermost[T error](err error) (T, bool) {
	reason, ok := errors.AsType[T](err)
	return reason, ok && reason.Error() == err.Error()
}

// sentence gives a phrase a capital letter and a full stop. One that starts with a file's name keeps its case.
func sentence(tr *locale.Translator, phrase string) string {
	if phrase == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(phrase)
	text := string(unicode.ToUpper(first)) + phrase[size:]
	if word, _, _ := strings.Cut(phrase, " "); strings.ContainsAny(word, `./\_:`) {
		text = phrase
	}
	if last, _ := utf8.DecodeLastRuneInString(text); strings.ContainsRune(".!?。！？", last) {
		return text
	}
	return tr.T("full stop|%s.", text)
}
