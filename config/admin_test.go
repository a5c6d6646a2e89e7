package config

import (
	"net"
	"strings"
	"testing"
)

func TestWebAddressIsLoopbackUnlessAHostIsGiven(t *testing.T) {
	for web, want := range map[string]string{
		"8080": "127.0.0.1:8080", ":8080": "127.0.0.1:8080", "0.0.0.0:80": "0.0.0.0:80", "[::1]:80": "[::1]:80",
	} {
		settings := DefaultAdmin()
		settings.Web = Address(web)
		if got := net.JoinHostPort(settings.WebAddress()); got != want || settings.Validate() != nil {
			t.Errorf("%q: got %q and %v, want %q", web, got, settings.Validate(), want)
		}
	}
}

func TestAdminSettingsNameTheirMistakes(t *testing.T) {
	for key, spoil := range map[string]func(*Admin){
		"admin.banner:":      func(a *Admin) { a.Banner = strings.Repeat("x", MaxBanner+1) },
		"admin.clear_login:": func(a *Admin) { a.ClearLogin = "yes" },
		"admin.web:":         func(a *Admin) { a.Web = "localhost" },
		"admin.web_hosts:":   func(a *Admin) { a.WebHosts = []string{"https://berm.example.org"} },
	} {
		settings := DefaultAdmin()
		spoil(&settings)
		if err := settings.Validate(); err == nil || !strings.HasPrefix(err.Error(), key) {
			t.Errorf("%s got %v", key, err)
		}
	}
}
