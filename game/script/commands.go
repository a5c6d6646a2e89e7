package script

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"berm/game/event"
	"berm/game/geom"
	"berm/game/plain"
)

// callCost is what a call of a Game function costs, in instructions.
const callCost = 20

// searchesPerInstruction is how many items of a list one instruction pays for looking at.
const searchesPerInstruction = 8

// maxText is where the text of a message or the name of a sound is cut.
const maxText = 2048

// param is an argument of a command, named after the field of the event that it fills.
type param uint8

const (
	id param = iota
	vec
	value
	wholeValue
	radius
	period
	window // start and end
	right
	player
	anyPlayer // one that does not exist is ignored
	text
	allText
	volume // optional
	seconds
	nothingMore
)

// command is a Game function that only queues an event.
type command struct {
	kind   event.Kind
	params []param
}

func commands() map[string]command {
	of := func(kind event.Kind, params ...param) command { return command{kind, params} }
	return map[string]command{
		"AddPenaltyTime":   of(event.Penalty, seconds),
		"Message":          of(event.Message, allText),
		"ClearMessages":    of(event.ClearMessages, nothingMore),
		"PlaceInGameArrow": of(event.WorldArrow, vec, value),
		"PlaceScreenArrow": of(event.ScreenArrow, vec, value),
		"HideArrow":        of(event.HideArrow),
		"PlaySound":        of(event.PlaySound, text, volume),
		"PlayMusic":        of(event.PlayMusic, text),
		"StopMusic":        of(event.StopMusic),

		"SetPlayerPosition":  of(event.TeleportAll, vec, right),
		"SetAPlayerPosition": of(event.Teleport, vec, right, player),
		"AddForceToPlayer":   of(event.AddForce, vec, window, anyPlayer),
		"KillPlayer":         of(event.DieAll),
		"KillAPlayer":        of(event.Die, player),
		"SetGravity":         of(event.SetGravity, vec),

		"SetEntityPos":                 of(event.SetEntityPos, id, vec),
		"KillEntity":                   of(event.Destroy, id),
		"SetDynamicEntityTranslation":  of(event.ShuttleEntity, id, vec, period, window),
		"SetDynamicEntityRotation":     of(event.OrbitEntity, id, value, radius, period, window),
		"SetDynamicEntitySelfRotation": of(event.SpinEntity, id, period, window),
		"SetDynamicEntityNone":         of(event.StopEntity, id),

		"SetBlockPos":                 of(event.SetBlockPos, id, vec),
		"SetPhysicsBlockPos":          of(event.SetBlockPos, id, vec),
		"MoveBlock":                   of(event.MoveBlock, id, vec),
		"SetBlockCenter":              of(event.SetBlockPivot, id, vec),
		"SetBlockRotation":            of(event.SetBlockAngle, id, value),
		"SetDynamicBlockTranslation":  of(event.ShuttleBlock, id, vec, period, window),
		"SetDynamicBlockRotation":     of(event.OrbitBlock, id, value, radius, period, window),
		"SetDynamicBlockSelfRotation": of(event.SpinBlock, id, period, window),
		"SetPhysicsBlockTranslation":  of(event.PushBlock, id, vec, period, window),
		"SetPhysicsBlockSelfRotation": of(event.TwistBlock, id, wholeValue, window),
		"SetDynamicBlockNone":         of(event.StopBlock, id),

		"CameraZoom":             of(event.CameraZoom, value),
		"CameraMove":             of(event.CameraMove, vec),
		"SetCameraPosition":      of(event.CameraCentre, vec),
		"CameraRotate":           of(event.CameraRotate, value),
		"CameraAdaptToGravity":   of(event.CameraUpright),
		"SetCameraRotationSpeed": of(event.CameraTurnSpeed, value),
	}
}

func (s *Script) defineGame() {
	game := map[string]lua.LGFunction{}
	define := func(name string, function func(args) int) {
		game[name] = func(l *lua.LState) int {
			s.box.Spend(callCost)
			return function(args{l: l})
		}
	}
	for name, function := range s.functions() {
		define(name, function)
	}
	for name, c := range commands() {
		define(name, func(a args) int { return s.queue(c, &a) })
	}
	s.box.Define("Game", game)
}

func (s *Script) queue(c command, a *args) int {
	e := event.Event{Kind: c.kind}
	for _, p := range c.params {
		s.fill(&e, p, a)
	}
	s.commands++
	if s.commands > MaxCommands {
		a.l.RaiseError("it gives more than %d commands in one tick", MaxCommands)
	}
	if e.Kind != event.Penalty || e.Period > 0 {
		s.box.Spend(s.Host.Queue(e) / searchesPerInstruction)
	}
	return 0
}

func (s *Script) fill(e *event.Event, p param, a *args) {
	switch p {
	case id:
		e.ID = a.text()
	case vec:
		e.Vec = a.vec()
	case value:
		e.Value = a.number()
	case wholeValue:
		e.Value = float64(a.integer())
	case radius:
		e.Radius = a.number()
	case period:
		e.Period = a.integer()
	case window:
		e.Start, e.End = a.integer(), a.integer()
	case right:
		e.Right = a.number() > 0
	case player:
		e.Player = a.player(s.Host.Players())
	case anyPlayer:
		e.Player = a.player(math.MaxInt)
	case text:
		e.Text = plain.Cut(a.text(), maxText)
	case allText:
		e.Text = strings.Clone(plain.Cut(a.rest(), maxText))
		s.box.Spend(len(e.Text))
	case volume:
		e.Value = 1
		if a.more() {
			e.Value = max(0, min(a.number(), 1))
		}
	case seconds:
		e.Period = geom.Truncate(math.Round(a.number() * 100))
	case nothingMore:
		a.end()
	}
}
