//go:build e2e && linux

package admin

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"berm/e2e/harness"
	"berm/e2e/harness/chromium"
	"berm/e2e/testkit"
)

const proxied = "https://club.test:8443/berm/"

// The location is the manual's.
const nginxConf = `daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
	access_log off;
	client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
	server {
		listen 127.0.0.1:8443 ssl;
		ssl_certificate club.pem; ssl_certificate_key club.pem;
		location /berm/ {
			proxy_pass http://127.0.0.1:8080/;
			proxy_set_header Host $http_host;
		}
	}
}
`

// browseByProxy puts nginx with TLS in front of the web side, and returns a browser that trusts it.
func (m *machine) browseByProxy() *chromium.Tab {
	m.t.Helper()
	harness.Require(m.t, "/usr/sbin/nginx")
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		m.t.Fatal(err)
	}
	template := &x509.Certificate{DNSNames: []string{"club.test"}, NotAfter: time.Now().Add(time.Hour)}
	certificate, certificateErr := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	private, privateErr := x509.MarshalPKCS8PrivateKey(key)
	public, publicErr := x509.MarshalPKIXPublicKey(key.Public())
	if err := errors.Join(certificateErr, privateErr, publicErr); err != nil {
		m.t.Fatal(err)
	}
	folder := m.t.TempDir()
	testkit.Write(m.t, filepath.Join(folder, "nginx.conf"), nginxConf)
	testkit.Write(m.t, filepath.Join(folder, "club.pem"), append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...))
	m.Start("/usr/sbin/nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf")
	testkit.Eventually(m.t, "nginx listens", func() bool {
		probe, err := m.Dial("tcp4", "127.0.0.1:8443")
		return err == nil && probe.Close() == nil
	})
	trusted := sha256.Sum256(public)
	return chromium.Start(m.t, m.Host, "--host-resolver-rules=MAP club.test 127.0.0.1",
		"--ignore-certificate-errors-spki-list="+base64.StdEncoding.EncodeToString(trusted[:]))
}

func (m *machine) signal(signal syscall.Signal) {
	m.t.Helper()
	if err := syscall.Kill(m.server.Pid(), signal); err != nil {
		m.t.Fatal(err)
	}
}

func TestThePageBehindATLSProxy(t *testing.T) {
	m := newMachine(t)
	m.write("berm-server.toml", "[admin]\nweb_hosts = [\"club.test\"]\n")
	m.serve()
	b := m.browseByProxy()
	b.Open(proxied + "?page=server")
	logIn(b, "Ann", password)
	m.join("Zoë", nil).Say("Hello through the proxy")
	b.See("#chat", "Hello through the proxy")
	b.See("#players", "Zoë")
	const faded = "getComputedStyle(players.closest('.scroll')).opacity < 0.5"

	m.signal(syscall.SIGSTOP)
	b.See("#health", "Not answering")
	b.Await(faded)
	b.Screenshot("stale")
	m.signal(syscall.SIGCONT)
	b.See("#health", "Online")
	b.Await(fmt.Sprintf("!(%s)", faded))

	m.server.Kill()
	b.See("#health", "Not answering")
	b.Await("(await fetch('api/status')).status === 502")
	b.Write("#notice", "Anybody there?")
	b.Press("Enter")
	b.See("#output", "The server is not answering.")
	b.Await("notice.value === 'Anybody there?'")
	b.Click("#logout")
	tryLogin(b, "", m.token)
	b.See("#login-error", "The server is not answering.")

	m.serve()
	b.Press("Enter")
	b.See("#logout", "Log out")
	b.See("#health", "Online")
}
