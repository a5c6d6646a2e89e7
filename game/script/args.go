package script

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"berm/game/geom"
	"berm/game/sandbox"
)

// args reads the arguments of a Game function in order. A missing or unfit one raises a Lua error.
type args struct {
	l    *lua.LState
	read int
}

func (a *args) more() bool { return a.read < a.l.GetTop() }

// end raises an error if arguments remain.
func (a *args) end() {
	if a.more() {
		a.l.ArgError(a.read+1, "too many arguments")
	}
}

func (a *args) number() float64 {
	a.read++
	return geom.Single(float64(a.l.CheckNumber(a.read)))
}

func (a *args) integer() int { return geom.Truncate(a.number()) }

func (a *args) vec() geom.Vec { return geom.V(a.number(), a.number()) }

func (a *args) text() string {
	a.read++
	value := a.l.Get(a.read)
	if !lua.LVCanConvToString(value) {
		a.l.TypeError(a.read, lua.LTString)
	}
	return sandbox.Text(value)
}

// rest joins the remaining arguments.
func (a *args) rest() string {
	var text strings.Builder
	for a.more() && text.Len() < sandbox.MaxString {
		text.WriteString(a.text())
	}
	return text.String()
}

func (a *args) player(count int) int {
	player := a.integer()
	if player < 0 || player >= count {
		a.l.ArgError(a.read, "there is no such player")
	}
	return player
}

func (a *args) give(numbers ...float64) int {
	for i := range numbers {
		numbers[i] = geom.Single(numbers[i])
	}
	return sandbox.Return(a.l, numbers...)
}

func (a *args) giveValue(value lua.LValue) int {
	a.l.Push(value)
	return 1
}
