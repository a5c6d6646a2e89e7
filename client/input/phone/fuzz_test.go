package phone_test

import (
	"io"
	"net/url"
	"testing"
	"time"

	"berm/e2e/testkit"
)

// FuzzSocket has a second phone write any bytes, as a request or as the frames of its socket. The first must not notice.
func FuzzSocket(f *testing.F) {
	f.Add(true, []byte("\x81\x83\x00\x00\x00\x00A B\x89\x80\x00\x00\x00\x00\x88\x82\x00\x00\x00\x00\x03\xe8"))
	f.Add(false, []byte("GET /../page.js HTTP/1.1\r\nHost: a\r\nAccept-Language: de\r\n\r\n"))
	f.Fuzz(func(t *testing.T, upgrade bool, data []byte) {
		serve(t, func(f *fixture) {
			first := f.open()
			first.Hold("B")
			conn := testkit.Must(f.port.Dial(f.t.Context(), "tcp", ""))
			defer conn.Close()
			request := ""
			if upgrade {
				request = "GET " + testkit.Must(url.Parse(f.url)).Path + "socket?id=second HTTP/1.1\r\nHost: a\r\nConnection: Upgrade\r\n" +
					"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
			}
			go func() { _, _ = io.Copy(io.Discard, conn) }()
			go func() { _, _ = conn.Write(append([]byte(request), data...)) }() // the server may hang up at any point
			time.Sleep(time.Second)
			if states := f.read(); first.Err() != nil || len(states) == 0 || states[0].Down != 2 {
				f.t.Errorf("the first phone has %+v, %v", states, first.Err())
			}
		})
	})
}
