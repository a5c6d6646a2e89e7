package input

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"berm/game/script"
	"berm/ui/hud"
)

func controlFor(action script.Action) Control {
	return map[script.Action]Control{
		script.Drive: Drive, script.Brake: Brake, script.PullBack: LeanLeft, script.PushForward: LeanRight, script.ChangeDir: Turn,
	}[action]
}

// Label names the key, or the gamepad's button, that a seat has for a control.
func (s *Seats) Label(index int, control Control) string {
	if s.IsPhone(index) {
		return s.labels.T(phoneLabel(control))
	}
	if s.seats[index].device == Gamepad {
		return s.Bindings.Buttons[index][control].Label(s.labels.Translator)
	}
	return s.labels.Name(s.Bindings.Keys[index][control])
}

// ControlHints tells a seat's rider what to press.
func (s *Seats) ControlHints(index int) []hud.Hint {
	return []hud.Hint{
		{Key: s.Label(index, Drive), Meaning: s.labels.T("accelerate|Drive")}, {Key: s.Label(index, Brake), Meaning: s.labels.T("Brake")},
		{Key: s.LeanLabel(index), Meaning: s.labels.T("Lean")}, {Key: s.Label(index, Turn), Meaning: s.labels.T("turn round|Turn")},
	}
}

// LeanLabel names both of a seat's keys for leaning. Two ways of one stick are named by the stick.
func (s *Seats) LeanLabel(index int) string {
	if left, right := s.Bindings.Buttons[index][LeanLeft], s.Bindings.Buttons[index][LeanRight]; right == left+1 &&
		s.seats[index].device == Gamepad && !s.IsPhone(index) {
		switch left {
		case ButtonLeft:
			return s.labels.T("gamepad|D-pad")
		case StickLeft:
			return s.labels.T("gamepad|Stick")
		case RightStickLeft:
			return s.labels.T("gamepad|Right stick")
		}
	}
	return s.Label(index, LeanLeft) + " / " + s.Label(index, LeanRight)
}

// KeyLabel names a shared key.
func (s *Seats) KeyLabel(command Command) string { return s.labels.Name(s.Bindings.Commands[command]) }

// JoinLabel names the key that takes and leaves a seat. It is empty if the seat has none.
func (s *Seats) JoinLabel(index int) string {
	if key, ok := s.joinKey(index); ok {
		return s.labels.Name(key)
	}
	return ""
}

// ScriptKeys tells a level's script, whose one player is a seat, what that seat's keys are.
func (s *Seats) ScriptKeys(index int) script.Keys {
	return func(action script.Action, _ int) string { return s.Label(index, controlFor(action)) }
}

// HookHit reports whether a seat has just pressed what its level's script listens for. Call it in
// every frame for each of the script's hooks, in order: that is also how the keys get their buttons
// on the seat's gamepad, which [Seats.HookHints] shows.
func (s *Seats) HookHit(index int, hook script.Hook) bool {
	switch {
	case hook.Action != "":
		return hook.Player == 0 && s.ControlHit(index, controlFor(hook.Action))
	case hook.Key == "":
		return false
	}
	return s.hookButtonHit(index, hook.Key) || s.hookKeyHit(hook.Key)
}

// HookHits calls [Seats.HookHit] for each of a script's hooks, and returns a bit for each, as a run's input has them.
func (s *Seats) HookHits(index int, hooks []script.Hook) (hits uint16) {
	for i, hook := range hooks {
		if s.HookHit(index, hook) {
			hits |= 1 << i
		}
	}
	return hits
}

func (s *Seats) hookKeyHit(name string) bool {
	if button, ok := map[string]ebiten.MouseButton{
		"mouse1": ebiten.MouseButtonLeft, "mouse2": ebiten.MouseButtonMiddle, "mouse3": ebiten.MouseButtonRight,
	}[name]; ok {
		return inpututil.IsMouseButtonJustPressed(button)
	}
	for key, pressed := range s.devices.Pressed {
		if pressed && !s.Typing && s.labels.means(ebiten.Key(key), name) {
			return true
		}
	}
	return false
}

// hookedKeys is the keys that a seat's script listens for in one frame, each once.
type hookedKeys struct {
	frame int
	names []string
}

func (s *Seats) hookButtonHit(index int, name string) bool {
	if s.seats[index].device != Gamepad {
		return false
	}
	hooked := &s.seats[index].hooked
	if hooked.frame != s.devices.frame {
		*hooked = hookedKeys{s.devices.frame, hooked.names[:0]}
	}
	if !slices.Contains(hooked.names, name) {
		hooked.names = append(hooked.names, name)
	}
	spare, nth := s.spareButtons(index), slices.Index(hooked.names, name)
	return nth < len(spare) && s.devices.PadHit(s.seats[index].pad, spare[nth])
}

// spareButtons returns the buttons that a seat does not ride with, the handiest first. There are
// as many as a script can have hooks.
func (s *Seats) spareButtons(index int) []Button {
	riding := s.buttons(index)
	return slices.DeleteFunc([]Button{
		ButtonX, ButtonB, ButtonLB, ButtonRB, ButtonA, ButtonLT, ButtonRT, ButtonUp, ButtonDown, ButtonLeft, ButtonRight,
		RightStickUp, RightStickDown, RightStickLeft, RightStickRight, ButtonRS, ButtonLS, StickUp, StickDown, StickLeft, StickRight,
	}, func(b Button) bool { return slices.Contains(riding[:], b) })
}

// HookHints tells a seat with a gamepad which button stands for each key that its level's script
// has listened for in this frame or the last.
func (s *Seats) HookHints(index int) (hints []hud.Hint) {
	names, age := s.seats[index].hooked.names, s.devices.frame-s.seats[index].hooked.frame
	if len(names) == 0 || age > 1 {
		return nil
	}
	for nth, button := range s.spareButtons(index)[:min(len(names), script.MaxKeyHooks)] {
		meaning := s.labels.T("Key %s", strings.ToUpper(names[nth]))
		if number, ok := strings.CutPrefix(names[nth], "mouse"); ok {
			meaning = s.labels.T("Mouse button %s", number)
		}
		hints = append(hints, hud.Hint{Key: button.Label(s.labels.Translator), Meaning: meaning})
	}
	return hints
}
