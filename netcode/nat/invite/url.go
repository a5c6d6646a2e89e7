package invite

import (
	"errors"
	"net/url"
	"regexp"
	"strings"
)

const (
	urlScheme = "berm:"
	// The code is in the path, because desktops refuse a host name as long as an invite.
	urlStart = urlScheme + "//join/"
)

// ErrBadURL is the error of a berm: link that holds anything but one invite or one address.
var ErrBadURL = errors.New("the link holds no invite or address")

// URL returns the link that joins by an invite or an address.
func URL(target string) string { return urlStart + target }

// IsURL reports whether text is meant as a berm: link. "berm:4130" is not: it is a port of a machine called berm.
func IsURL(text string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), urlScheme)
	return ok && strings.Trim(rest, "0123456789") != ""
}

// FromURL returns the invite or the address in a link. Text that is not a link is returned as it is.
//
// Any web page can write a link, so what it holds is kept to the characters of invites and addresses.
// No letter of it can then pass for another when a player is asked whether to go there.
func FromURL(text string) (string, error) {
	if !IsURL(text) {
		return text, nil
	}
	rest, err := url.PathUnescape(strings.TrimSpace(text)[len(urlScheme):])
	match := regexp.MustCompile(`^(?://)?(?:[Jj][Oo][Ii][Nn]/)?([\w\[][\w.:\[\]-]{0,511})/?$`).FindStringSubmatch(rest)
	if err != nil || match == nil || IsURL(match[1]) || strings.EqualFold(match[1], "join") {
		return "", ErrBadURL
	}
	return match[1], nil
}
