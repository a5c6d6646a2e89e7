package boards

import (
	"context"
	"errors"
	"maps"
	"slices"

	"berm/client/explain"
	"berm/client/records"
	"berm/client/window"
	"berm/game/profile"
	"berm/netcode/session"
	"berm/ui/locale"
	"berm/ui/paint"
	"berm/ui/screen"
	"berm/ui/theme"
)

// bestRuns is how far this machine has got with offering the server the runs that its players rode elsewhere.
type bestRuns struct {
	checked map[profile.ID]bool // on this connection
	sending map[profile.ID]context.CancelFunc
	toAsk   []records.Profile
}

// offerBestRuns sends the best runs of each player who has agreed to that, and asks those who have not said.
func (m *Menus) offerBestRuns(home *window.Screen) {
	b := &m.bestRuns
	if b.checked == nil {
		b.checked = map[profile.ID]bool{}
	}
	for _, player := range m.players() {
		if !player.Guest && !b.checked[player.ID] {
			b.checked[player.ID] = true
			m.checkBestRuns(player)
		}
	}
	if len(b.toAsk) > 0 && m.Window.Top() == home {
		player := b.toAsk[0]
		b.toAsk = b.toAsk[1:]
		seated := slices.ContainsFunc(m.players(), func(p records.Profile) bool { return p.ID == player.ID })
		if _, decided := m.Records.History(player).SendsBestRuns(m.server()); seated && !decided {
			m.askForBestRuns(player)
		}
	}
}

func (m *Menus) checkBestRuns(player records.Profile) {
	agreed, decided := m.Records.History(player).SendsBestRuns(m.server())
	if agreed {
		m.sendBestRuns(player, false)
	}
	if decided {
		return
	}
	s, ctx := m.newSender(player, false), m.Window.Context()
	m.Window.Background(func() func() {
		if !s.hasAny(ctx) {
			return nil
		}
		return func() {
			const format locale.Text = "%s has best runs that are not on this server's boards. They can be sent from Boards, on the game's screen."
			m.Game.Tell(m.Window.T(format, player.Name), theme.Muted)
			if !m.NeverAsk {
				m.bestRuns.toAsk = append(m.bestRuns.toAsk, player)
			}
		}
	})
}

func (m *Menus) askForBestRuns(player records.Profile) {
	const format locale.Text = "%s has best runs that this server has not seen. " +
		"On its boards, others see the name, the times and the runs themselves."
	w := m.Window
	answer := func(agreed bool) func() { return w.Closing(func() { m.setSending(player, agreed) }) }
	w.IgnorePresses()
	w.Dialog("best-runs", func() screen.Dialog {
		return screen.Dialog{Title: w.T("Send your best runs?"), Cancel: answer(false), Rows: []screen.Row{
			screen.Note{Text: w.T(format, player.Name), Colour: theme.Text},
			screen.Note{Text: w.T("Your answer holds for this server from now on. You can change it under Boards.")},
			screen.Buttons{
				{ID: "keep", Label: w.T("Keep them here"), Icon: paint.IconCross, Do: answer(false)},
				{ID: "send", Label: w.T("Send them"), Icon: paint.IconCheck, Do: answer(true)},
			},
		}}
	})
}

// bestRunsButton returns what changes a player's answer.
func (m *Menus) bestRunsButton(player records.Profile) screen.Buttons {
	if player.Guest || !m.Available() {
		return nil
	}
	agreed, _ := m.Records.History(player).SendsBestRuns(m.server())
	button := screen.Button{
		ID: "best-runs", Label: m.Window.T("Send my best runs"), Icon: paint.IconPlus, Do: func() { m.setSending(player, !agreed) },
	}
	if agreed {
		button.Label, button.Icon = m.Window.T("Stop sending my best runs"), paint.IconCross
	}
	return screen.Buttons{button}
}

func (m *Menus) setSending(player records.Profile, agreed bool) {
	m.Records.History(player).SetSendsBestRuns(m.server(), agreed)
	m.Records.SaveHistory(player)
	m.stopSending(player)
	if agreed {
		m.sendBestRuns(player, true)
	}
}

func (m *Menus) stopSending(player records.Profile) {
	if cancel := m.bestRuns.sending[player.ID]; cancel != nil {
		cancel()
	}
}

// sendBestRuns sends those that the server has not seen. If the player has just asked for it, it tries all, and reports in any case.
func (m *Menus) sendBestRuns(player records.Profile, asked bool) {
	m.stopSending(player)
	if m.bestRuns.sending == nil {
		m.bestRuns.sending = map[profile.ID]context.CancelFunc{}
	}
	ctx, cancel := context.WithCancel(m.Window.Context())
	m.bestRuns.sending[player.ID] = cancel
	s := m.newSender(player, asked)
	m.Window.Background(func() func() {
		defer cancel()
		err := s.sendAll(ctx)
		return func() {
			m.changes++
			m.Records.SaveHistory(player)
			if !errors.Is(err, context.Canceled) && !errors.Is(err, session.ErrOffline) { // the next connection goes on with it
				m.Window.Complain(err)
				m.reportBestRuns(player, s, asked && err == nil)
			}
		}
	})
}

func (m *Menus) reportBestRuns(player records.Profile, s *sender, always bool) {
	tell := func(text string, colour theme.Colour) {
		m.Game.Tell(text, colour)
		if !m.Window.Top().Steering {
			m.Window.Notices.Add(text, colour)
		}
	}
	if s.entered > 0 {
		tell(m.Window.T("Best runs of %s that are now on the boards: %d", player.Name, s.entered), theme.Good)
	} else if always && len(s.refused) == 0 {
		tell(m.Window.T("%s has no run that would improve a place on this server.", player.Name), theme.Note)
	}
	for _, ruling := range slices.Sorted(maps.Keys(s.refused)) {
		tell(m.Window.T("Best runs of %s that were refused: %d. %s", player.Name,
			s.refused[ruling], explain.Ruling(m.Window.Translator, ruling)), theme.Warn)
	}
}
