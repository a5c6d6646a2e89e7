package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"berm/game/plain"
	"berm/game/replay"
	"berm/game/world"
	"berm/netcode/protocol/action"
)

func (a *api) replay(w http.ResponseWriter, r *http.Request) error {
	var name string
	var file []byte
	err := a.worker.do(r.Context(), func() error {
		made, err := a.Boards.Replay(r.Context(), action.RunID(idOf(r)))
		if err != nil {
			return missing("replay").or(err)
		}
		name, file = fileName(made.Header), made.Encode()
		return nil
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+url.PathEscape(name))
	_, _ = w.Write(file) // fails only if the caller has gone
	return nil
}

// fileName returns a name such as berm_dune_sea-Zoë-31.07.rpl. Of what players chose it keeps only letters and digits, so that it
// is no path, option or hidden file anywhere.
func fileName(h replay.Header) string {
	const maxPart = 64 // bytes
	part := func(text, otherwise string) string {
		words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return cmp.Or(plain.Cut(strings.Join(words, "_"), maxPart), otherwise)
	}
	seconds := float64(h.Time) / world.TicksPerSecond
	return fmt.Sprintf("%s-%s-%.2f.rpl", part(h.Level, "level"), part(h.Player, "player"), seconds)
}
