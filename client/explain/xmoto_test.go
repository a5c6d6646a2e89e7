package explain

import (
	"testing"

	"berm/assets/xmoto/database"
	"berm/assets/xmoto/site"
	"berm/ui/locale"
)

func TestXMotosFaultsKeepTheCaseOfTheirFiles(t *testing.T) {
	for want, err := range map[string]error{
		`C:\xm.db is not a database of X-Moto's`:                 &database.Error{Path: `C:\xm.db`, Err: database.ErrForeign},
		"Hill: the site did not send the file (HTTP status 404)": &site.FileError{Name: "Hill", Err: &site.StatusError{Code: 404}},
		"a download cannot be saved: it is too large":            &site.SaveError{Err: site.ErrTooLarge},
	} {
		if got := Phrase(locale.English(), err); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
