package chatline_test

import (
	"strings"
	"testing"

	"berm/client/remote/chatline"
	"berm/netcode/protocol/action"
	"berm/ui/locale"
)

// FuzzLine types a line among players of any name, and shows it as theirs. A private line goes to one, and no line passes for two.
func FuzzLine(f *testing.F) {
	f.Add("/msg Ann #2 hello", "Ann #2")
	f.Add("İ"+action.PrivateMark+" one\nBob: two", "İ")
	f.Fuzz(func(t *testing.T, line, name string) {
		name = action.CleanName(name)
		request, err := chatline.Parse(line, "Bob", []chatline.Recipient{{ID: 1, Name: "Ann"}, {ID: 2, Name: name}})
		if err == nil && strings.HasPrefix(line, "/msg ") && len(request.Say.To) != 1 {
			t.Errorf("a private line goes to %v", request.Say.To)
		}
		shown, _ := chatline.Format(locale.English(), name, &action.Chat{Text: line})
		if strings.Count(shown, "\n") != strings.Count(shown, "\n    ") {
			t.Errorf("a second line is not indented: %q", shown)
		}
	})
}
