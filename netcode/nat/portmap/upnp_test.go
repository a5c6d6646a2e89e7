package portmap

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	igd "github.com/huin/goupnp/dcps/internetgateway2"

	"berm/e2e/testkit"
)

const (
	outsideIP = "203.0.113.1"
	thisHost  = "127.0.0.11" // on one network with the mocks
)

// entry is a line in a router's list of mappings.
type entry struct{ client, inside, label string }

// igdMock is a UPnP router with the faults of real ones.
type igdMock struct {
	outside    string
	base       string         // what the control URL is relative to, if not the description's own
	faults     map[string]int // by action
	leaseFault int            // for an entry that is not to stay for ever
	noRenewal  bool           // an entry cannot be overwritten

	mu      sync.Mutex
	entries map[string]entry // by transport and outside port
}

type soapRequest struct {
	XMLName                                                                            xml.Name
	NewProtocol, NewExternalPort, NewInternalPort, NewInternalClient, NewLeaseDuration string
	NewPortMappingDescription                                                          string
}

func (m *igdMock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet {
		fmt.Fprintf(w, `<root><URLBase>%s</URLBase><device>
			<serviceList><service><serviceType>%s</serviceType><controlURL>/control</controlURL>
			</service></serviceList></device></root>`, m.base, igd.URN_WANIPConnection_1)
		return
	}
	var envelope struct {
		Body struct {
			Request soapRequest `xml:",any"`
		}
	}
	_ = xml.NewDecoder(r.Body).Decode(&envelope) // a bad request is then an unknown action
	body, fault := m.perform(envelope.Body.Request)
	body = "<Response>" + body + "</Response>"
	if fault != 0 {
		w.WriteHeader(http.StatusInternalServerError)
		body = fmt.Sprintf(`<s:Fault><detail><UPnPError><errorCode>%d</errorCode></UPnPError></detail></s:Fault>`, fault)
	}
	fmt.Fprintf(w, `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>%s</s:Body></s:Envelope>`, body)
}

func (m *igdMock) perform(r soapRequest) (body string, fault int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := r.NewProtocol + r.NewExternalPort
	old, exists := m.entries[key]
	switch action := r.XMLName.Local; {
	case m.faults[action] != 0:
		return "", m.faults[action]
	case action == "GetExternalIPAddress":
		return "<NewExternalIPAddress>" + m.outside + "</NewExternalIPAddress>", 0
	case action == "AddPortMapping" && m.leaseFault != 0 && r.NewLeaseDuration != "0":
		return "", m.leaseFault
	case action == "AddPortMapping" && exists && (m.noRenewal || old.client != r.NewInternalClient):
		return "", 718
	case action == "AddPortMapping":
		m.entries[key] = entry{r.NewInternalClient, r.NewInternalPort, r.NewPortMappingDescription}
	case !exists:
		return "", 714
	case action == "DeletePortMapping":
		delete(m.entries, key)
	default:
		return fmt.Sprintf(`<NewInternalPort>%s</NewInternalPort><NewInternalClient>%s</NewInternalClient><NewEnabled>1</NewEnabled>
			<NewPortMappingDescription>%s</NewPortMappingDescription><NewLeaseDuration>0</NewLeaseDuration>`,
			old.inside, old.client, old.label), 0
	}
	return "", 0
}

func (m *igdMock) set(key string, e entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.entries[key] = e
}

func (m *igdMock) keys() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return strings.Join(slices.Sorted(maps.Keys(m.entries)), " ")
}

// mapperFor returns a mapper of port 4130 that finds the mocks.
func mapperFor(t *testing.T, mocks ...*igdMock) *mapper {
	m := &mapper{inside: 4130, outside: 4130}
	for _, mock := range mocks {
		mock.entries = map[string]entry{}
		server := httptest.NewServer(mock)
		t.Cleanup(server.Close)
		m.finders = append(m.finders, func(ctx context.Context) []router { return routersAt(ctx, server.URL, thisHost+"/24") })
	}
	return m
}

func routersAt(ctx context.Context, location, network string) []router {
	return describedAt(ctx, testkit.Must(url.Parse(location)), igd.URN_WANIPConnection_1, netip.MustParsePrefix(network))
}

func wantMapped(t *testing.T, m *mapper, port string) {
	t.Helper()
	if mapping, _ := m.refresh(t.Context()); mapping.Err != nil || mapping.Outside.String() != outsideIP+":"+port {
		t.Fatalf("got %+v, want port %s", mapping, port)
	}
}

func TestARouterWithQuirksKeepsOnePortAndIsLeftClean(t *testing.T) {
	noList := map[string]int{"GetSpecificPortMappingEntry": 401}
	for name, mock := range map[string]*igdMock{
		"none":                 {},
		"725 for a lease":      {leaseFault: 725},
		"402 for a lease":      {leaseFault: 402},
		"501 for a lease":      {leaseFault: 501},
		"718 for a renewal":    {noRenewal: true},
		"402, 718 and no list": {leaseFault: 402, noRenewal: true, faults: noList},
	} {
		t.Run(name, func(t *testing.T) {
			mock.outside = outsideIP
			m := mapperFor(t, mock)
			for range 3 {
				wantMapped(t, m, "4130")
				if got := mock.keys(); got != "TCP4130 UDP4130" {
					t.Fatalf("the router has %q", got)
				}
			}
			m.release(t.Context())
			if got := mock.keys(); got != "" {
				t.Errorf("%q is left", got)
			}
		})
	}
}

func TestOnlyBermsOwnEntriesAreDeleted(t *testing.T) {
	for name, c := range map[string]struct {
		found      entry
		port, left string
	}{
		"left by a crash":   {entry{thisHost, "4130", description}, "4130", ""},
		"made by hand":      {entry{thisHost, "4130", "my game"}, "4131", "UDP4130"},
		"of another game":   {entry{thisHost, "4140", description}, "4131", "UDP4130"},
		"another machine's": {entry{"192.168.1.12", "4130", description}, "4131", "UDP4130"},
	} {
		for _, noRenewal := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, noRenewal=%t", name, noRenewal), func(t *testing.T) {
				mock := &igdMock{outside: outsideIP, noRenewal: noRenewal}
				m := mapperFor(t, mock)
				mock.set("UDP4130", c.found)
				wantMapped(t, m, c.port)
				wantMapped(t, m, c.port)
				m.release(t.Context())
				if got := mock.keys(); got != c.left || got != "" && mock.entries[got] != c.found {
					t.Errorf("%v is left, want %q as it was", mock.entries, c.left)
				}
			})
		}
	}
}

func TestAPortThatAnotherMachineHasTakenMeanwhileStaysItsOwn(t *testing.T) {
	mock := &igdMock{outside: outsideIP}
	m := mapperFor(t, mock)
	wantMapped(t, m, "4130")
	mock.set("TCP4130", entry{"192.168.1.12", "4130", description})
	wantMapped(t, m, "4131")
	if got := mock.keys(); got != "TCP4130 TCP4131 UDP4131" {
		t.Errorf("the router has %q", got)
	}
}

func TestAUPnPRefusalIsToldInWords(t *testing.T) {
	refusing := func(code int) *igdMock {
		return &igdMock{outside: outsideIP, faults: map[string]int{"AddPortMapping": code}}
	}
	for want, mocks := range map[string][]*igdMock{
		ErrNoAddress.Error(): {{}, {outside: "0.0.0.0"}, {faults: map[string]int{"GetExternalIPAddress": 501}}},
		"its own address, 192.0.0.2, is behind another router":  {{outside: "192.0.0.2"}},
		"its own address, 100.64.3.2, is behind another router": {{outside: " 100.64.3.2\n"}},
		ErrForbidden.Error():        {refusing(606)},
		ErrPortsTaken.Error():       {refusing(718)},
		"it answers with error 728": {refusing(728)},
	} {
		for _, mock := range mocks {
			mapping, _ := mapperFor(t, mock).refresh(t.Context())
			if fmt.Sprint(mapping.Err) != "the router maps no port by UPnP: "+want || mock.keys() != "" {
				t.Errorf("got %v and the entries %q, want %q", mapping.Err, mock.keys(), want)
			}
		}
	}
}

func TestAConnectionThatIsNotInUseIsPassedOver(t *testing.T) {
	wantMapped(t, mapperFor(t, &igdMock{}, &igdMock{outside: outsideIP}), "4130")
	forbidding := &igdMock{outside: outsideIP, faults: map[string]int{"AddPortMapping": 606}}
	if mapping, _ := mapperFor(t, &igdMock{}, forbidding, &igdMock{}).refresh(t.Context()); !errors.Is(mapping.Err, ErrForbidden) {
		t.Errorf("got %v", mapping.Err)
	}
}
