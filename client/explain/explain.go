// Package explain makes the sentences that players read out of the typed reasons that netcode, game, assets and config return.
//
// Each subject has a file of its own, with one function that finds its reasons in an error by errors.Is and errors.As, and
// [Error] lists those functions. Sentences are written whole, with placeholders for their values, and never joined from
// pieces, so that they can be translated.
package explain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A subject returns the sentence for err, or "" if err holds none of the subject's reasons.
type subject func(err error) string

// Error returns what to tell a player about err. An error that no subject knows is told in its own words. A nil error gives "".
func Error(err error) string {
	if err == nil {
		return ""
	}
	// The first subject that knows the error explains it, so one whose reasons wrap another's comes before that one.
	subjects := []subject{
		// joining.go

		// hosting.go
		hosting,

		// files.go

		// connection.go
		connection,
	}
	for _, explain := range subjects {
		if text := explain(err); text != "" {
			return text
		}
	}
	return sentence(err.Error())
}

// sentence gives a phrase a capital letter and a full stop.
func sentence(phrase string) string {
	if phrase == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(phrase)
	text := string(unicode.ToUpper(first)) + phrase[size:]
	if strings.ContainsAny(text[len(text)-1:], ".!?") {
		return text
	}
	return text + "."
}
