package sandbox

import (
	"math/bits"
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (s *Sandbox) fixTable(library *lua.LTable) {
	wrap(library, "getn", s.walking)
	wrap(library, "maxn", s.walking)
	wrap(library, "insert", func(l *lua.LState, original lua.LGFunction) int {
		if l.CheckTable(1).Len() >= MaxSequence {
			l.RaiseError("a list is longer than %d", MaxSequence)
		}
		if l.GetTop() > 2 {
			s.chargeStore(l.Get(1), l.Get(2))
		}
		return s.walking(l, original)
	})
	wrap(library, "remove", func(l *lua.LState, original lua.LGFunction) int {
		if l.GetTop() == 1 { // the original would take an emptied slot for the last element
			l.Push(lua.LNumber(l.CheckTable(1).Len()))
		}
		return s.walking(l, original)
	})
	s.L.SetFuncs(library, map[string]lua.LGFunction{
		"concat": s.join, "sort": s.sort, "foreach": s.forEach, "foreachi": s.forEachIndex,
	})
}

func (s *Sandbox) join(l *lua.LState) int {
	table, separator := l.CheckTable(1), l.OptString(2, "")
	s.chargeWalk(table)
	var text strings.Builder
	for i, last := l.OptInt(3, 1), l.OptInt(4, table.Len()); i <= last; i++ {
		value := table.RawGet(lua.LNumber(i))
		if !lua.LVCanConvToString(value) {
			l.RaiseError("invalid value (at index %d) in table for 'concat'", i)
		}
		text.WriteString(Text(value))
		if i < last {
			text.WriteString(separator)
		}
		checkLength(l, text.Len())
		s.Spend(1)
	}
	l.Push(s.newString(l, text.String()))
	return 1
}

// sort replaces gopher-lua's, which also sorts the emptied slots past the end.
func (s *Sandbox) sort(l *lua.LState) int {
	table, less := l.CheckTable(1), l.OptFunction(2, nil)
	s.chargeWalk(table)
	values := make([]lua.LValue, table.Len())
	s.Spend(s.budget.price * len(values) * bits.Len(uint(len(values))))
	if s.budget.err != nil {
		return 0
	}
	for i := range values {
		values[i] = table.RawGetInt(i + 1)
	}
	sort.Slice(values, func(i, j int) bool {
		if less == nil {
			return l.LessThan(values[i], values[j])
		}
		return lua.LVAsBool(call(l, less, values[i], values[j]))
	})
	for i, value := range values {
		table.RawSetInt(i+1, value)
	}
	return 0
}

func (s *Sandbox) forEach(l *lua.LState) int {
	table := l.CheckTable(1)
	s.chargeWalk(table)
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		if s.visit(l, key, value) {
			return 1
		}
	}
	return 0
}

func (s *Sandbox) forEachIndex(l *lua.LState) int {
	table := l.CheckTable(1)
	s.chargeWalk(table)
	for i := range table.Len() {
		if s.visit(l, lua.LNumber(i+1), table.RawGetInt(i+1)) {
			return 1
		}
	}
	return 0
}

// visit calls the second argument, and reports whether the walk ends with the result that it pushed.
func (s *Sandbox) visit(l *lua.LState, key, value lua.LValue) bool {
	s.Spend(1)
	result := call(l, l.CheckFunction(2), key, value)
	if result == lua.LNil && s.budget.err == nil {
		return false
	}
	l.Push(result)
	return true
}
