package invite

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"
	"unicode"
)

// A code is its word, the format's version, a hyphen and base 32 digits.
const (
	inviteWord = "berm"
	replyWord  = "reply"
	version    = '1'
	digits     = "0123456789abcdefghjkmnpqrstvwxyz" // Crockford's, without the look-alikes i, l, o and u
	sumSize    = 3
)

func encode(word string, body []byte) string {
	raw := append([]byte{byte(len(body))}, body...)
	sum := sha256.Sum256(raw)
	raw = append(raw, sum[:sumSize]...)
	return word + string(version) + "-" + encoding().EncodeToString(raw)
}

func encoding() *base32.Encoding { return base32.NewEncoding(digits).WithPadding(base32.NoPadding) }

// IsCode reports whether text is meant as a code, however damaged, rather than
// as an address. A damaged invite must not be sent to a name server.
func IsCode(text string) bool {
	const shortestDamaged, longestName = 8, 40
	text = tidy(text)
	for _, word := range []string{inviteWord, replyWord} {
		if _, rest, ok := cutWord(text, word); ok && len(rest) >= shortestDamaged && !strings.ContainsAny(rest, ".:") {
			return true
		}
	}
	return len(text) > longestName && !strings.ContainsAny(text, ".:")
}

// IsReply reports whether text starts as a reply code does, or with the label
// that "berm netcheck" puts before one.
func IsReply(text string) bool {
	text = tidy(text)
	_, _, ok := cutWord(text, replyWord)
	return ok && strings.HasPrefix(text, replyWord)
}

// tidy undoes what messengers and hands do to a code: case, line breaks,
// invisible characters, quotes and a full stop.
func tidy(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return unicode.ToLower(r)
	}, text)
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsPunct(r) && r != '-' || unicode.IsSymbol(r) })
}

// cutWord finds the start of a code, which may follow a label such as "invite:".
func cutWord(text, word string) (format byte, rest string, ok bool) {
	for {
		_, text, ok = strings.Cut(text, word)
		if !ok {
			return 0, "", false
		}
		if len(text) >= 2 && text[0] >= version && text[0] <= '9' && text[1] == '-' {
			return text[0], text[2:], true
		}
	}
}

// decode returns the fixed start of a code's body and the addresses after it.
func decode(word, text string, fixed int) (head []byte, ways []way, err error) {
	reply, other := word == replyWord, replyWord
	if reply {
		other = inviteWord
	}
	text = tidy(text)
	if _, _, ok := cutWord(text, other); ok {
		return nil, nil, &CodeError{Reply: reply, Err: ErrOtherKind}
	}
	body, err := unwrap(word, text)
	if err == nil && len(body) < fixed {
		err = ErrMistyped
	}
	if err != nil {
		return nil, nil, &CodeError{Reply: reply, Err: err}
	}
	for rest := body[fixed:]; len(rest) > 0; {
		w, after, ok := parseWay(rest)
		if !ok {
			return nil, nil, &CodeError{Reply: reply, Err: ErrMistyped}
		}
		ways, rest = append(ways, w), after
	}
	return body[:fixed], ways, nil
}

// unwrap checks a code's version, length and checksum.
func unwrap(word, text string) ([]byte, error) {
	format, text, ok := cutWord(text, word)
	if ok && format != version {
		return nil, ErrNewer
	}
	text = strings.NewReplacer("o", "0", "i", "1", "l", "1", "-", "").Replace(text)
	if !ok || strings.Trim(text, digits) != "" {
		return nil, ErrMistyped
	}
	if len(text) < 2 {
		return nil, ErrCutShort
	}
	size := (strings.IndexByte(digits, text[0])<<5 | strings.IndexByte(digits, text[1])) >> 2
	if len(text) < encoding().EncodedLen(1+size+sumSize) {
		return nil, ErrCutShort
	}
	raw, err := encoding().DecodeString(text)
	if err != nil {
		return nil, ErrMistyped
	}
	body := raw[1 : 1+size]
	if !strings.HasSuffix(encode(word, body), "-"+text) {
		return nil, ErrMistyped
	}
	return body, nil
}
