package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Costs in instructions.
const (
	failureCost = 50 * MaxDepth // of a caught error: gopher-lua traces the stack, which may be full
	compileCost = 2000
)

func (s *Sandbox) openLibraries() {
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenCoroutine, lua.OpenMath, lua.OpenTable} {
		call(s.L, s.L.NewFunction(open))
	}
	s.defineHooks()
	s.fixBase(s.L.G.Global)
	s.fixCoroutine(s.L.GetGlobal("coroutine").(*lua.LTable))
	s.fixMath(s.L.GetGlobal("math").(*lua.LTable))
	s.fixTable(s.L.GetGlobal("table").(*lua.LTable))

	globals := s.inOrder(s.L.G.Global)
	for _, name := range []string{"coroutine", "math", "table"} {
		globals.RawSetString(name, s.inOrder(globals.RawGetString(name).(*lua.LTable)))
	}
	globals.RawSetString("_G", globals)
	s.L.G.Global, s.L.Env = globals, globals
}

// Define makes a global table of Go functions.
func (s *Sandbox) Define(name string, functions map[string]lua.LGFunction) {
	s.L.SetGlobal(name, s.inOrder(s.L.SetFuncs(s.L.NewTable(), functions)))
}

// inOrder copies a library so that pairs lists it by name, not in the random
// order of the Go map that it was filled from.
func (s *Sandbox) inOrder(library *lua.LTable) *lua.LTable {
	var names []string
	library.ForEach(func(name, _ lua.LValue) { names = append(names, name.String()) })
	slices.Sort(names)
	sorted := s.L.NewTable()
	for _, name := range names {
		sorted.RawSetString(name, library.RawGetString(name))
	}
	return sorted
}

// wrap replaces a library's function by one that is handed the original.
func wrap(library *lua.LTable, name string, with func(l *lua.LState, original lua.LGFunction) int) {
	function := library.RawGetString(name).(*lua.LFunction)
	original := function.GFunction
	function.GFunction = func(l *lua.LState) int { return with(l, original) }
}

// walking wraps a function that may visit all of the table that it is given.
func (s *Sandbox) walking(l *lua.LState, original lua.LGFunction) int {
	s.chargeWalk(l.Get(1))
	return original(l)
}

// protected wraps a function whose first result says whether an error was caught.
func (s *Sandbox) protected(l *lua.LState, original lua.LGFunction) int {
	if s.catching == MaxCatching {
		l.RaiseError("stack overflow")
	}
	s.catching++
	defer func() { s.catching-- }()
	results := original(l)
	if results > 0 && l.Get(-results) == lua.LFalse {
		s.Spend(failureCost)
	}
	return results
}

func (s *Sandbox) fixBase(base *lua.LTable) {
	for _, name := range []string{"dofile", "loadfile", "require", "module", "newproxy", "_printregs", "_GOPHER_LUA_VERSION"} {
		base.RawSetString(name, lua.LNil)
	}
	s.L.SetFuncs(base, map[string]lua.LGFunction{
		"print":          func(*lua.LState) int { return 0 },
		"collectgarbage": func(l *lua.LState) int { return Return(l, 0) },
		"loadstring":     func(l *lua.LState) int { return s.load(l, l.CheckString(1)) },
		"load": func(l *lua.LState) int {
			var code strings.Builder
			for piece := call(l, l.CheckFunction(1)); lua.LVAsString(piece) != ""; piece = call(l, l.Get(1)) {
				code.WriteString(Text(piece))
				checkLength(l, code.Len())
			}
			return s.load(l, code.String())
		},
	})
	wrap(base, "tostring", func(l *lua.LState, original lua.LGFunction) int {
		if l.GetMetaField(l.CheckAny(1), "__tostring") != lua.LNil {
			return original(l)
		}
		l.Push(lua.LString(Text(l.Get(1))))
		return 1
	})
	wrap(base, "rawset", func(l *lua.LState, original lua.LGFunction) int {
		s.chargeStore(l.Get(1), l.Get(2))
		original(l)
		l.SetTop(1)
		return 1
	})
	wrap(base, "unpack", func(l *lua.LState, original lua.LGFunction) int {
		results := s.walking(l, original)
		s.budget.weigh(results * valueBytes)
		return results
	})
	wrap(base, "pcall", s.protected)
	wrap(base, "xpcall", s.protected)
	wrap(base, "next", s.walking)
	base.RawGetString("pairs").(*lua.LFunction).Upvalues[0].SetValue(base.RawGetString("next"))
}

func (s *Sandbox) load(l *lua.LState, code string) int {
	s.budget.spend(compileCost+len(code)*valueBytes, threadBytes+len(code)*valueBytes)
	chunk, err := s.compile(l, "loaded code", code)
	if err != nil {
		l.Push(lua.LNil)
		l.Push(lua.LString(err.Error()))
		return 2
	}
	l.Push(chunk)
	return 1
}

// fixCoroutine makes coroutines spend from the same budget.
func (s *Sandbox) fixCoroutine(library *lua.LTable) {
	adopt := func(l *lua.LState, original lua.LGFunction) int {
		s.budget.spend(threadBytes/valueBytes, threadBytes)
		results := original(l)
		thread := l.Get(-1)
		if wrapper, ok := thread.(*lua.LFunction); ok {
			thread = wrapper.Upvalues[0].Value()
		}
		thread.(*lua.LState).SetContext(&s.budget)
		return results
	}
	wrap(library, "create", adopt)
	wrap(library, "wrap", adopt)
	wrap(library, "resume", s.protected)
}

// Return gives a Go function's results to the Lua code that called it.
func Return(l *lua.LState, numbers ...float64) int {
	for _, number := range numbers {
		l.Push(lua.LNumber(number))
	}
	return len(numbers)
}
