package sandbox

import lua "github.com/yuin/gopher-lua"

// slotsPerInstruction is how many of a table's places one instruction pays for visiting.
const slotsPerInstruction = 64

func (s *Sandbox) defineHooks() {
	hooks := map[string]lua.LGFunction{
		hookConcat: s.concat,
		hookLength: s.length,
		hookPower:  power,
		hookStore: func(l *lua.LState) int {
			s.chargeStore(l.Get(1), l.Get(2))
			l.SetTable(l.Get(1), l.Get(2), l.Get(3))
			return 0
		},
		hookTable: func(l *lua.LState) int {
			s.budget.spend(0, tableBytes)
			l.SetTop(1)
			return 1
		},
		hookKey: func(l *lua.LState) int {
			s.chargeStore(lua.LNil, l.Get(1))
			l.SetTop(1)
			return 1
		},
	}
	for _, name := range hookNames() {
		s.hooks = append(s.hooks, s.L.NewFunction(hooks[name]))
	}
}

// chargeStore pays for a new key, and for the gap that is filled before a numbered one.
func (s *Sandbox) chargeStore(target, key lua.LValue) {
	const slotBytes = 16
	gap := 0
	if index, ok := key.(lua.LNumber); ok && index >= 1 && index <= MaxSequence {
		gap = int(index)
		if table, ok := target.(*lua.LTable); ok && table.Metatable == lua.LNil { // else the store may land elsewhere
			array, _ := s.fields.slots(table)
			gap = max(gap-array, 0)
		}
	}
	s.budget.spend(gap/slotBytes, 2*valueBytes+gap*slotBytes)
}

// chargeWalk pays for an operation that may visit all of a table.
func (s *Sandbox) chargeWalk(value lua.LValue) {
	if table, ok := value.(*lua.LTable); ok {
		array, keys := s.fields.slots(table)
		s.Spend((array + keys) / slotsPerInstruction)
	}
}

func (s *Sandbox) length(l *lua.LState) int {
	switch value := l.Get(1).(type) {
	case lua.LString:
		l.Push(lua.LNumber(len(value)))
	case *lua.LTable:
		s.chargeWalk(value)
		l.Push(lua.LNumber(value.Len()))
	default:
		l.RaiseError("attempt to get length of a %s value", value.Type())
	}
	return 1
}

// concat joins its arguments, all but the closing nil, from the right as ".." does.
func (s *Sandbox) concat(l *lua.LState) int {
	right := l.Get(l.GetTop() - 1)
	for i := l.GetTop() - 2; i >= 1; i-- {
		left := l.Get(i)
		if lua.LVCanConvToString(left) && lua.LVCanConvToString(right) {
			right = s.newString(l, Text(left)+Text(right))
			continue
		}
		method := l.GetMetaField(left, "__concat")
		if method == lua.LNil {
			method = l.GetMetaField(right, "__concat")
		}
		if method == lua.LNil {
			l.RaiseError("attempt to concatenate a %s value with a %s value", left.Type(), right.Type())
		}
		right = call(l, method, left, right)
	}
	l.Push(right)
	return 1
}

func (s *Sandbox) newString(l *lua.LState, text string) lua.LString {
	checkLength(l, len(text))
	s.budget.weigh(len(text))
	s.budget.spend(1+len(text)/slotsPerInstruction, len(text))
	return lua.LString(text)
}

func checkLength(l *lua.LState, bytes int) {
	if bytes > MaxString {
		l.RaiseError("a string is longer than %d KiB", MaxString>>10)
	}
}

// call calls a function from within a Go function and returns its first result.
func call(l *lua.LState, function lua.LValue, args ...lua.LValue) lua.LValue {
	l.Push(function)
	for _, arg := range args {
		l.Push(arg)
	}
	l.Call(len(args), 1)
	defer l.Pop(1)
	return l.Get(-1)
}
