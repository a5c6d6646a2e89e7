package phone_test

import (
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/coder/websocket"

	"berm/client/input/phone"
	"berm/client/input/phone/phonetest"
	"berm/e2e/testkit"
	"berm/ui/locale"
)

type fixture struct {
	*phone.Server
	t    *testing.T
	tr   *locale.Translator
	port *phonetest.Listener
	url  string
}

func serve(t *testing.T, test func(*fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, tr: locale.English(), port: phonetest.NewListener()}
		f.Server = phone.Serve(f.port, f.tr, []string{"A", "B"})
		defer f.Close()
		f.url = f.URL(f.port.Addresses()[0])
		test(f)
	})
}

// open waits until the server has the phone, so that phones get their ids in the order in which they are opened.
func (f *fixture) open() *phonetest.Phone {
	defer synctest.Wait()
	return phonetest.Open(f.t, f.url, f.port.Dial)
}

func (f *fixture) read() []phone.State {
	synctest.Wait()
	return f.Read(nil)
}

func TestNothingIsServedWithoutTheSecret(t *testing.T) {
	serve(t, func(f *fixture) {
		client := http.Client{Transport: &http.Transport{DialContext: f.port.Dial}}
		root, almost := "http://"+f.port.Addr().String(), f.url[:len(f.url)-2]
		for url, want := range map[string]int{
			f.url: 200, f.url + "page.js": 200, f.url + "display.ttf": 200, strings.TrimSuffix(f.url, "/"): 200,
			root: 403, root + "/page.js": 403, root + "/socket?id=1": 403, almost + "/": 403, almost + "!/socket?id=1": 403,
			f.url + "socket": 400, f.url + "socket?id=" + strings.Repeat("x", 65): 400, f.url + "missing": 404,
		} {
			response, err := client.Do(testkit.Must(http.NewRequestWithContext(f.t.Context(), http.MethodGet, url, nil)))
			if err != nil {
				t.Fatal(err)
			}
			response.Body.Close()
			if response.StatusCode != want {
				t.Errorf("%s answers %d, not %d", url, response.StatusCode, want)
			}
		}
	})
}

func TestThePageIsInTheGamesLanguage(t *testing.T) {
	serve(t, func(f *fixture) {
		client := http.Client{Transport: &http.Transport{DialContext: f.port.Dial}}
		for language, want := range map[string]string{"en": "Take a seat", "fr": "Prendre un poste"} {
			if err := f.tr.Choose(f.t.TempDir(), language); err != nil {
				t.Fatal(err)
			}
			response, err := client.Do(testkit.Must(http.NewRequestWithContext(f.t.Context(), http.MethodGet, f.url, nil)))
			if err != nil {
				t.Fatal(err)
			}
			page := string(testkit.Must(io.ReadAll(response.Body)))
			response.Body.Close()
			if !strings.Contains(page, want) || !strings.Contains(page, `lang="`+language+`"`) || !strings.HasSuffix(page, "</html>\n") {
				t.Errorf("in %s the page is %s", language, page)
			}
		}
	})
}

func TestTapsBetweenFramesCount(t *testing.T) {
	serve(t, func(f *fixture) {
		p := f.open()
		var got []uint32
		for _, tap := range []string{"B", "B", "", ""} {
			p.Tap(tap)
			got = append(got, f.read()[0].Down)
		}
		if want := []uint32{2, 0, 2, 0}; !slices.Equal(got, want) {
			t.Errorf("two quick taps read as %v, not %v", got, want)
		}
	})
}

func TestBadInputEndsOnlyItsOwnConnection(t *testing.T) {
	for message, want := range map[string]websocket.StatusCode{
		"A Z": websocket.StatusPolicyViolation, "\xff": websocket.StatusPolicyViolation,
		strings.Repeat("A ", 300): websocket.StatusMessageTooBig,
	} {
		serve(t, func(f *fixture) {
			good, bad := f.open(), f.open()
			good.Hold("A")
			bad.Hold(message)
			if got := f.read(); !slices.Equal(got, []phone.State{{ID: 1, Down: 1}}) || websocket.CloseStatus(bad.Err()) != want {
				t.Errorf("after %.9q the phones are %v, and its sender is told: %v", message, got, bad.Err())
			}
		})
	}
}

func TestAPhoneTooManyIsRefusedUntilOneGoes(t *testing.T) {
	serve(t, func(f *fixture) {
		var last *phonetest.Phone
		for range phone.MaxPhones {
			last = f.open()
		}
		last.Connect() // which takes no more room
		synctest.Wait()
		extra := f.open()
		if got := f.read(); len(got) != phone.MaxPhones || websocket.CloseStatus(extra.Err()) != phone.StatusFull {
			t.Fatalf("there are %d phones, and the last is told: %v", len(got), extra.Err())
		}
		last.Hold("no such button")
		synctest.Wait()
		extra.Connect()
		if got := f.read(); len(got) != phone.MaxPhones || extra.Err() != nil {
			t.Errorf("there are %d phones, and the last is told: %v", len(got), extra.Err())
		}
	})
}
