// Package sandbox runs a stranger's Lua 5.1 on gopher-lua. The code can reach no
// file, process, network or clock, has budgets of instructions, depth and memory,
// and gets the results of real Lua where gopher-lua's differ.
package sandbox

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"berm/game/plain"
)

// maxRegisters is the most values that one stack holds.
const maxRegisters = 16 << 10

func init() {
	// gopher-lua fills a table's array up to any index below this, and by
	// default t[60000000] = 1 takes a gigabyte. There is no setting per state.
	lua.MaxArrayIndex = MaxSequence + 1
}

// Sandbox is one Lua state. It belongs to one goroutine.
type Sandbox struct {
	// L is for reading globals. Run code through
	// [Sandbox.Run] and [Sandbox.Call].
	L *lua.LState

	budget   budget
	fields   tableFields
	random   *rand.PCG
	hooks    []lua.LValue // in the order of hookNames
	source   int          // bytes run so far
	catching int          // protected calls under way
}

// New returns a state with the base, coroutine, math and table libraries.
func New(seed uint64) *Sandbox {
	s := &Sandbox{fields: findTableFields(), random: rand.NewPCG(seed, 0)}
	s.L = lua.NewState(lua.Options{
		SkipOpenLibs: true, CallStackSize: MaxDepth,
		RegistrySize: 256, RegistryGrowStep: 512, RegistryMaxSize: maxRegisters,
	})
	s.openLibraries()
	s.budget = budget{Context: context.Background(), state: s.L, left: MaxInstructions, price: 1}
	s.L.SetContext(&s.budget)
	return s
}

// Tick gives the script the instructions that it earns each tick.
func (s *Sandbox) Tick() { s.budget.left = min(s.budget.left+TickInstructions, MaxInstructions) }

// Spend charges the script for work that a Go function does on its behalf.
func (s *Sandbox) Spend(instructions int) { s.budget.spend(instructions, 0) }

// Run compiles and runs a chunk. Errors cite it by name and line.
func (s *Sandbox) Run(name, code string) error {
	s.source += len(code)
	if s.source > MaxSource {
		return ErrSource
	}
	chunk, err := s.compile(s.L, name, code)
	if err != nil {
		return err
	}
	_, err = s.Call(chunk)
	return err
}

// Call calls a function and returns its first result.
func (s *Sandbox) Call(function lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if err := s.L.CallByParam(lua.P{Fn: function, NRet: 1, Protect: true}, args...); err != nil {
		return nil, s.shorten(err)
	}
	result := s.L.Get(-1)
	s.L.Pop(1)
	return result, s.budget.err
}

// shorten reduces an error to one line, without the trace of the stack.
func (s *Sandbox) shorten(err error) error {
	if failure, ok := errors.AsType[*lua.ApiError](err); ok {
		err = brief(Text(failure.Object))
	}
	if s.budget.err == nil {
		return err
	}
	if where, found := strings.CutSuffix(err.Error(), s.budget.err.Error()); found {
		return &PositionError{Where: where, Err: s.budget.err}
	}
	return s.budget.err
}

// brief makes an error of text that a script may have chosen.
func brief(text string) error {
	const longest = 300
	return errors.New(strings.TrimSpace(plain.Line(plain.Cut(text, longest))))
}

// Text returns a string or a number as Lua 5.1 writes it, and the name of the
// type for what would otherwise show an address.
func Text(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LNumber:
		return strings.ToLower(strings.TrimPrefix(strconv.FormatFloat(float64(v), 'g', 14, 64), "+"))
	case lua.LString, lua.LBool:
		return v.String()
	}
	return v.Type().String()
}
