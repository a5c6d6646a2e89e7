package phones

import (
	"context"
	"image"
	"net/netip"

	"github.com/boombuler/barcode/qr"

	"berm/client/input"
	"berm/client/input/phone"
	"berm/client/seats"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// code is the way to the page by one of this machine's addresses.
type code struct {
	address netip.Addr
	url     string
	picture image.Image
}

// Open switches phones on, and shows the code. The next phone to come gets a seat, or any for [seats.AnySeat].
func (m *Menu) Open(seat int) {
	codes, err := m.makeCodes()
	if err != nil {
		m.Window.Complain(err)
		return
	}
	chosen := 0
	m.wanted = seat
	m.dialog = m.Window.Dialog("phone", func() screen.Dialog { return m.content(codes, &chosen) })
	m.dialog.Joinable = true
	m.dialog.Focus.On("done")
}

func (m *Menu) makeCodes() (codes []code, err error) {
	if err := m.switchOn(); err != nil {
		return nil, err
	}
	for _, address := range m.port.Addresses() {
		c := code{address: address.Addr(), url: m.Window.Devices.Phones.URL(address)}
		c.picture, err = qr.Encode(c.url, qr.M, qr.Auto)
		if err != nil {
			return nil, err
		}
		codes = append(codes, c)
	}
	return codes, nil
}

func (m *Menu) switchOn() error {
	if m.port != nil {
		return nil
	}
	port, err := m.Network.ListenLocal(phone.Port)
	if err != nil {
		return err
	}
	server := phone.Serve(port, m.Window.Translator, input.PhoneButtonNames())
	m.port, m.Window.Devices.Phones, m.settled = port, server, map[int]bool{}
	m.stop = context.AfterFunc(m.Window.Context(), func() { _ = server.Close() })
	return nil
}

// switchOff closes the port. The next code has another secret.
func (m *Menu) switchOff() {
	devices := &m.Window.Devices
	m.stop()
	m.Window.Complain(devices.Phones.Close())
	m.Seats.Input.UnseatPhones()
	m.port, devices.Phones, m.wanted = nil, nil, seats.AnySeat
}

func (m *Menu) content(codes []code, chosen *int) screen.Dialog {
	w, shown := m.Window, codes[*chosen]
	rows := []screen.Row{
		screen.Heading(w.T("Scan this with the phone's camera")),
		screen.Note{Text: w.T("Its browser becomes a gamepad and takes a seat. There is nothing to install."), Colour: theme.Text},
		screen.Note{Text: w.T("The phone must be on the same network as this computer. One code works for everybody's phones.")},
		screen.Code{ID: "phone-url", Text: shown.url, Copy: w.UI.Clipboard.Write},
	}
	if shown.address.IsLoopback() {
		rows = append(rows, screen.Note{Text: w.T("This computer is on no network, so no phone can reach it."), Colour: theme.Warn})
	}
	if len(codes) > 1 {
		choice := screen.Choice{ID: "phone-address", Label: w.T("Network"), Chosen: *chosen, Set: func(i int) { *chosen = i }}
		for _, c := range codes {
			choice.Options = append(choice.Options, c.address.String())
		}
		rows = append(rows, screen.Note{Text: w.T("If the page does not open, try another of this computer's networks.")}, choice)
	}
	return screen.Dialog{Title: w.T("Add a phone"), Width: 820, Rows: []screen.Row{
		screen.QR{Code: shown.picture, Rows: rows}, screen.Note{}, m.Seats.Strip(),
		screen.Buttons{
			{ID: "done", Label: w.T("Done"), Icon: paint.IconCheck, Do: w.Pop},
			{ID: "phones-off", Label: w.T("Switch phones off"), Icon: paint.IconCross, Do: w.Closing(m.switchOff)},
		},
	}}
}
