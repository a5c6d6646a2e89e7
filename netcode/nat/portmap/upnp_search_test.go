package portmap

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAnAnswerToASearchLeadsNowhereButToItsNetwork(t *testing.T) {
	const network = thisHost + "/24"
	other := serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a request for %s was sent", r.URL) }))
	otherByName := strings.Replace(other, "127.0.0.1", "localhost", 1)
	redirect := http.RedirectHandler(other, http.StatusTemporaryRedirect)
	for name, c := range map[string]struct{ location, network string }{
		"a location off the network":    {other, "127.0.1.11/24"},
		"a location by name":            {otherByName, network},
		"a location that redirects":     {serve(t, redirect), network},
		"a control URL off the network": {serve(t, &igdMock{base: "http://127.0.1.1/"}), network},
		"a control URL by name":         {serve(t, &igdMock{base: otherByName}), network},
	} {
		if routers := routersAt(t.Context(), c.location, c.network); len(routers) > 0 {
			t.Errorf("%s is taken for a router's", name)
		}
	}

	routers := routersAt(t.Context(), serve(t, &igdMock{base: serve(t, redirect)}), network)
	if len(routers) != 1 {
		t.Fatalf("a control URL on another port gives %d routers", len(routers))
	}
	if _, err := routers[0].forward(t.Context(), rule{udp, 4130, 4130, false}); !errors.Is(err, ErrNoAnswer) {
		t.Errorf("a control URL that redirects: %v", err)
	}
}
