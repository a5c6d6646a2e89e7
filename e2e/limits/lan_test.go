//go:build e2e && limits && linux

package limits_test

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"golang.org/x/net/dns/dnsmessage"

	"berm/e2e/harness"
	"berm/e2e/testkit"
	"berm/netcode/discovery"
)

// announcement is the mDNS answer of the game with an id.
func announcement(id string, at *net.UDPAddr) []byte {
	const service = "_berm._tcp.local."
	instance, host := dnsmessage.MustNewName(id+"."+service), dnsmessage.MustNewName(id+".local.")
	record := func(name dnsmessage.Name, body dnsmessage.ResourceBody) dnsmessage.Resource {
		return dnsmessage.Resource{Header: dnsmessage.ResourceHeader{Name: name, Class: dnsmessage.ClassINET, TTL: 100}, Body: body}
	}
	return testkit.Must((&dnsmessage.Message{Header: dnsmessage.Header{Response: true}, Answers: []dnsmessage.Resource{
		record(dnsmessage.MustNewName(service), &dnsmessage.PTRResource{PTR: instance}),
		record(instance, &dnsmessage.SRVResource{Port: uint16(at.Port), Target: host}),
		record(host, &dnsmessage.AResource{A: [4]byte(at.IP.To4())}),
	}}).Pack())
}

func answerQueries(socket *net.UDPConn, info discovery.Info) {
	for query := make([]byte, 1500); ; {
		_, from, err := socket.ReadFrom(query)
		if err != nil {
			return
		}
		_, _ = socket.WriteTo(info.Answer(), from) // or it is lost
	}
}

// The games are made up: as many real ones would spend the machine on hearing each other.
func TestGamesOnALANAtTheLimit(t *testing.T) {
	const most, games = 256, 300
	lab := harness.NewLab(t, harness.Open, harness.Open)
	own, sockets := &net.UDPAddr{IP: net.ParseIP(lab.Addr("a1"))}, make([]*net.UDPConn, games)
	if err := lab.Host("a1").Do(func() error {
		for i := range sockets {
			sockets[i] = testkit.Must(net.ListenUDP("udp4", own))
			t.Cleanup(func() { sockets[i].Close() })
			go answerQueries(sockets[i], discovery.Info{ID: fmt.Sprint("g", i), Name: fmt.Sprint("game-", i)})
		}
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	find, group, next := lab.Host("a2").Capped().Start(harness.Binary(t, "berm"),
		"find"), &net.UDPAddr{IP: net.IPv4(224, 0, 0, 251), Port: 5353}, 0
	testkit.Eventually(t, "the search ends", func() bool {
		for range 20 {
			socket := sockets[next%games]
			testkit.Must(socket.WriteTo(announcement(fmt.Sprint("g", next%games), socket.LocalAddr().(*net.UDPAddr)), group))
			next++
		}
		return !find.Running()
	})
	if listed := strings.Count(find.Output(), "game-"); listed != most {
		t.Errorf("%d games are listed", listed)
	}
}
