package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"berm/game/bike"
	"berm/game/geom"
)

// functions returns the Game functions that answer or act at once.
func (s *Script) functions() map[string]func(args) int {
	h := s.Host
	bikeOf := func(a *args) *bike.Bike { return h.Bike(a.player(h.Players())) }
	giveVec := func(a *args, v geom.Vec) int { return a.give(v.X, v.Y) }
	return map[string]func(args) int{
		"GetTime": func(a args) int {
			a.end()
			return a.giveValue(lua.LNumber(h.Clock()) / 100)
		},
		"Log": func(a args) int {
			text := a.rest()
			s.box.Spend(len(text))
			if s.Log != nil {
				s.Log(text)
			}
			return 0
		},

		"NumberOfPlayers":      func(a args) int { return a.give(float64(h.Players())) },
		"GetAPlayerPosition":   func(a args) int { return givePosition(&a, bikeOf(&a)) },
		"GetPlayerVelocity":    func(a args) int { return a.give(2 * bikeOf(&a).Speed()) },
		"GetPlayerSpeed":       func(a args) int { return a.give(bikeOf(&a).WheelSpeed()) },
		"GetPlayerAngle":       func(a args) int { return a.give(positiveAngle(bikeOf(&a).Frame().Angle)) },
		"GetPlayerProfileName": func(a args) int { return a.giveValue(lua.LString("*deprecated*")) },
		"GetPlayerPosition": func(a args) int {
			if h.Players() == 0 {
				return a.give(0, 0, 0)
			}
			return givePosition(&a, h.Bike(0))
		},
		"IsPlayerInZone":  func(a args) int { return a.giveValue(lua.LBool(s.anyInZone(a.text()))) },
		"IsAPlayerInZone": func(a args) int { return a.giveValue(lua.LBool(h.InZone(a.text(), a.player(h.Players())))) },
		"WinPlayer": func(args) int {
			for player := range h.Players() {
				h.Win(player)
			}
			return 0
		},
		"WinAPlayer": func(a args) int {
			h.Win(a.player(h.Players()))
			return 0
		},
		"GetGravity": func(a args) int { return giveVec(&a, h.Gravity()) },

		"GetEntityPos": func(a args) int {
			pos, _ := h.Entity(a.text())
			return giveVec(&a, pos)
		},
		"GetEntityRadius": func(a args) int {
			_, radius := h.Entity(a.text())
			return a.give(radius)
		},
		"IsEntityTouched": func(a args) int {
			id := a.text()
			return a.give(bit(h.Players() > 0 && h.Touching(id, 0)))
		},
		"RemainingStrawberries": func(a args) int { return a.give(float64(h.Strawberries())) },
		"GetBlockPos":           func(a args) int { return giveVec(&a, h.Block(a.text())) },

		"SetKeyHook":         s.setKeyHook,
		"GetKeyByAction":     s.keyByAction,
		"GetKeyByActionTech": keyByActionTech,
		"StartTimer":         s.startTimer,
		"SetTimerDelay":      s.setTimerDelay,
		"StopTimer":          s.stopTimer,
	}
}

func givePosition(a *args, b *bike.Bike) int {
	pos := b.Frame().Pos
	return a.give(pos.X, pos.Y, bit(b.Facing() == bike.Left))
}

func positiveAngle(angle float64) float64 {
	angle = geom.WrapAngle(angle)
	if angle < 0 {
		return angle + 2*math.Pi
	}
	return angle
}

func (s *Script) anyInZone(zone string) bool {
	for player := range s.Host.Players() {
		if s.Host.InZone(zone, player) {
			return true
		}
	}
	return false
}
