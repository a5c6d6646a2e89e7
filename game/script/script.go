// Package script runs a level's Lua script as X-Moto does: its callbacks, its
// timers, its key hooks and the functions of its Game table.
package script

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"berm/game/bike"
	"berm/game/event"
	"berm/game/geom"
	"berm/game/level"
	"berm/game/sandbox"
)

// Limits on a script, beyond those of package sandbox.
const (
	MaxCommands = 50_000 // in one tick
	MaxTimers   = 1000
	MaxKeyHooks = 16 // more are ignored
)

// Host is the world that a script runs in. An id that it does not know gives zero or false.
type Host interface {
	Clock() int
	Gravity() geom.Vec
	Strawberries() int
	Players() int
	Bike(player int) *bike.Bike
	InZone(id string, player int) bool
	Touching(id string, player int) bool
	Entity(id string) (pos geom.Vec, radius float64)
	Block(id string) geom.Vec

	// Queue takes a command, which has no effect before the end of the tick. It
	// returns how many things it may have to search, which the script pays for.
	Queue(event.Event) (searched int)
	// Win makes a player finish at once.
	Win(player int)
}

// Options are what a script is run with.
type Options struct {
	Host Host
	Seed uint64
	Keys Keys         // may be nil
	Log  func(string) // may be nil
}

// Script is a level's script during one run. After any error it must not be called again.
type Script struct {
	Options
	box      *sandbox.Sandbox
	timers   []*timer
	hooks    []Hook
	commands int // since the last step began
}

// Load runs the top level of a script.
func Load(source *level.Script, options Options) (*Script, error) {
	s := &Script{Options: options, box: sandbox.New(options.Seed)}
	s.defineGame()
	for _, file := range source.Files {
		if err := s.box.Run(file.Path, file.Code); err != nil {
			return nil, &Error{Err: err}
		}
	}
	if err := s.box.Run("script", source.Text); err != nil {
		return nil, &Error{Err: err}
	}
	return s, nil
}

// Error means that a level's script has failed, or has passed a limit such as [sandbox.ErrInstructions].
type Error struct {
	Err error
}

func (e *Error) Error() string { return "the level's script failed: " + e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Start calls OnLoad, once the players exist.
func (s *Script) Start() error { return s.callChecked("OnLoad") }

// Step fires the timers that are due, and then calls Tick a number of times.
func (s *Script) Step(clock, ticks int) error {
	s.box.Tick()
	s.commands = 0
	err := s.fireTimers(clock)
	for ; ticks > 0 && err == nil; ticks-- {
		err = s.callChecked("Tick")
	}
	return err
}

// Notify calls the callbacks, if any, for an event that has taken effect.
func (s *Script) Notify(e *event.Event) error {
	switch e.Kind {
	case event.EnterZone:
		return s.callBoth(s.global(e.ID), "OnEnter", e.Player)
	case event.LeaveZone:
		return s.callBoth(s.global(e.ID), "OnLeave", e.Player)
	case event.Touch:
		return s.callBoth(s.global(e.ID), "Touch", e.Player)
	case event.Return:
		return s.call(s.global(e.ID), "OnUse")
	case event.Somersault:
		return s.callBoth(s.box.L.G.Global, "OnSomersault", e.Player, lua.LNumber(bit(e.Right)))
	}
	return nil
}

// WheelTouches says that wheel 1, the front one, or 2 has met or left the ground.
func (s *Script) WheelTouches(wheel int, touches bool, player int) error {
	name := "OnWheel1Touchs"
	if wheel == 2 {
		name = "OnWheel2Touchs"
	}
	return s.callBoth(s.box.L.G.Global, name, player, lua.LNumber(bit(touches)))
}

func (s *Script) global(name string) lua.LValue { return s.box.L.G.Global.RawGetString(name) }

// maxInheritance bounds the chain of __index tables that a callback is sought in.
const maxInheritance = 16

// find returns a table's function, or nil. It runs no Lua, so it cannot fail.
func (s *Script) find(owner lua.LValue, name string) *lua.LFunction {
	for range maxInheritance {
		table, ok := owner.(*lua.LTable)
		if !ok {
			break
		}
		if value := table.RawGetString(name); value != lua.LNil {
			function, _ := value.(*lua.LFunction)
			return function
		}
		owner = s.box.L.GetMetaField(table, "__index")
	}
	return nil
}

func (s *Script) call(owner lua.LValue, name string, args ...lua.LValue) error {
	if function := s.find(owner, name); function != nil {
		if _, err := s.box.Call(function, args...); err != nil {
			return &Error{Err: err}
		}
	}
	return nil
}

// callBoth calls a callback, and then its form that is also told the player.
func (s *Script) callBoth(owner lua.LValue, name string, player int, args ...lua.LValue) error {
	if err := s.call(owner, name, args...); err != nil || s.find(owner, name+"By") == nil {
		return err
	}
	return s.call(owner, name+"By", append(args, lua.LNumber(player))...)
}

// callChecked calls a global function that has to return true.
func (s *Script) callChecked(name string) error {
	function := s.find(s.box.L.G.Global, name)
	if function == nil {
		return nil
	}
	result, err := s.box.Call(function)
	if err == nil && !lua.LVAsBool(result) {
		err = fmt.Errorf("%s did not return true", name)
	}
	if err != nil {
		return &Error{Err: err}
	}
	return nil
}

func bit(b bool) float64 {
	if b {
		return 1
	}
	return 0
}
