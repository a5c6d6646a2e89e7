package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"berm/game/geom"
	"berm/game/portable"
)

// fixMath replaces each function whose last bit differs between processors, and the random numbers.
func (s *Sandbox) fixMath(library *lua.LTable) {
	for name, function := range map[string]func(float64) float64{
		"sin": func(x float64) float64 { return geom.Rot(x).Y },
		"cos": func(x float64) float64 { return geom.Rot(x).X },
		"tan": func(x float64) float64 { return geom.Rot(x).Y / geom.Rot(x).X },

		"asin": portable.Asin, "acos": portable.Acos, "atan": portable.Atan,
		"sinh": portable.Sinh, "cosh": portable.Cosh, "tanh": portable.Tanh,
		"exp": portable.Exp, "log": portable.Log, "log10": portable.Log10,
	} {
		library.RawSetString(name, s.L.NewFunction(func(l *lua.LState) int { return Return(l, function(number(l, 1))) }))
	}
	s.L.SetFuncs(library, map[string]lua.LGFunction{
		"atan2":  func(l *lua.LState) int { return Return(l, portable.Atan2(number(l, 1), number(l, 2))) },
		"pow":    func(l *lua.LState) int { return Return(l, portable.Pow(number(l, 1), number(l, 2))) },
		"random": s.randomNumber,
		"randomseed": func(l *lua.LState) int {
			s.random.Seed(math.Float64bits(math.Trunc(number(l, 1))), 0)
			return 0
		},
	})
	library.RawSetString("mod", library.RawGetString("fmod"))
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
}

func number(l *lua.LState, argument int) float64 { return float64(l.CheckNumber(argument)) }

// power is the operator ^, on its first two arguments.
func power(l *lua.LState) int {
	for _, operand := range [...]lua.LValue{l.Get(1), l.Get(2)} {
		if method := l.GetMetaField(operand, "__pow"); method != lua.LNil {
			l.Push(call(l, method, l.Get(1), l.Get(2)))
			return 1
		}
	}
	return Return(l, portable.Pow(number(l, 1), number(l, 2)))
}

func (s *Sandbox) randomNumber(l *lua.LState) int {
	fraction := float64(s.random.Uint64()>>11) / (1 << 53)
	if l.GetTop() == 0 {
		return Return(l, fraction)
	}
	low, high := 1.0, math.Trunc(number(l, 1))
	if l.GetTop() > 1 {
		low, high = high, math.Trunc(number(l, 2))
	}
	if low > high {
		l.ArgError(l.GetTop(), "interval is empty")
	}
	return Return(l, low+math.Floor(fraction*(high-low+1)))
}
