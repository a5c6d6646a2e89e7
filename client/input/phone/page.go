package phone

import (
	_ "embed"
	"html/template"
	"net/http"

	"berm/ui/locale"
)

// What the page calls a bike's controls.
const (
	Gas   locale.Text = "phone's button|Gas"
	Stop  locale.Text = "phone's button|Stop"
	Left  locale.Text = "phone's button|Left"
	Right locale.Text = "phone's button|Right"
	Flip  locale.Text = "phone's button|Flip"
)

//go:embed page.html
var pageTemplate string

// servePage sends the page in the game's language, so that its buttons have the names that the game's hints give them.
func (s *Server) servePage(w http.ResponseWriter, _ *http.Request) {
	texts := map[string]locale.Text{
		"gas": Gas, "stop": Stop, "left": Left, "right": Right, "flip": Flip, "up": "phone's button|Up", "down": "phone's button|Down",
		"retry": "Retry", "pause": "Pause", "leave": "Leave seat", "cancel": "Cancel", "ok": "OK", "join": "Take a seat",
		"looking":  "Looking for the game…",
		"lost":     "Looking for the game… If Berm has been started again, scan its new code.",
		"replaced": "Berm is open in another tab. Touch the screen to use this one.",
		"full":     "Too many phones are connected to this game.",
	}
	words := map[string]string{"language": s.tr.Language().String()}
	for name, text := range texts {
		words[name] = s.tr.T(text)
	}
	w.Header().Set("Cache-Control", "no-store")
	page := template.Must(template.New("page").Option("missingkey=error").Parse(pageTemplate))
	_ = page.Execute(w, words) // fails only if the phone has gone
}
