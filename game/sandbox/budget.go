package sandbox

import (
	"context"
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// Limits on a script. None depends on the machine or the time of day, so a
// script that passes one does so everywhere on the same tick.
const (
	MaxInstructions  = 5_000_000 // in one go
	TickInstructions = 200_000   // earned back each tick
	MaxMemory        = 32 << 20
	MaxDepth         = 1000 // of calls
	MaxCatching      = 50   // depth of pcall, xpcall and resume, each of which traces the stack as an error passes
	MaxString        = 64 << 10
	MaxSequence      = 1<<16 - 1 // the longest list that # and package table handle
	MaxSource        = 2 << 20
)

// Errors for the limits that a script can pass.
var (
	ErrInstructions = fmt.Errorf("it runs for too long (over %d instructions at once, or %d a tick)", MaxInstructions, TickInstructions)
	ErrMemory       = fmt.Errorf("it uses more than %d MiB of memory", MaxMemory>>20)
	ErrSource       = fmt.Errorf("it is longer than %d MiB", MaxSource>>20)
)

// PositionError says where a script was when it passed a limit.
type PositionError struct {
	Where string // as Lua cites it: "script:12: "
	Err   error
}

func (e *PositionError) Error() string { return e.Where + e.Err.Error() }
func (e *PositionError) Unwrap() error { return e.Err }

// Estimates of what gopher-lua allocates, in bytes.
const (
	instructionBytes = 32
	valueBytes       = 64
	tableBytes       = 2560 // once it has a key
	threadBytes      = 96 << 10
	smallestMap      = 32 // entries
)

// budget counts what a script spends. gopher-lua has no hook for that, but it
// asks its context whether it is done before every instruction, so budget is
// that context.
type budget struct {
	context.Context
	state *lua.LState

	left int
	// price is what an instruction costs. One that compares or hashes a string
	// takes time by its length, so the price rises with the longest there is.
	price     int
	allocated int // at most, since the last census
	err       error
	done      chan struct{} // nil until err is set
}

func (b *budget) Err() error { return b.err }

func (b *budget) Done() <-chan struct{} {
	b.spend(b.price, instructionBytes)
	return b.done
}

func (b *budget) spend(instructions, bytes int) {
	b.left -= instructions
	b.allocated += bytes
	if b.left < 0 || b.allocated > MaxMemory/2 {
		b.audit()
	}
}

func (b *budget) audit() {
	if b.err != nil {
		return
	}
	if b.left >= 0 {
		size := census(b.state)
		b.allocated = 0
		b.left -= size / valueBytes
		if size > MaxMemory {
			b.err = ErrMemory
		}
	}
	if b.err == nil && b.left < 0 {
		b.err = ErrInstructions
	}
	if b.err != nil { // for good: pcall cannot get past it
		b.done = make(chan struct{})
		close(b.done)
	}
}

// weigh notes that the script holds something whose every use takes time by its size.
func (b *budget) weigh(bytes int) { b.price = max(b.price, 1+bytes/1024) }

// census returns about how much memory a state holds, or stops a little past
// MaxMemory. It goes by reflection because much of what a script can pile up is
// out of the library's sight: suspended stacks, spare capacity, deleted keys.
func census(state *lua.LState) int {
	size, seen, pending := 0, map[uintptr]bool{}, []reflect.Value{reflect.ValueOf(state)}
	follow := func(v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			size += v.Len()
		case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
			if !v.IsNil() {
				pending = append(pending, v)
			}
		case reflect.Struct:
			pending = append(pending, v)
		}
	}
	for len(pending) > 0 && size <= MaxMemory {
		v := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch v.Kind() {
		case reflect.Pointer:
			if !seen[v.Pointer()] {
				seen[v.Pointer()] = true
				size += int(v.Type().Elem().Size())
				follow(v.Elem())
			}
		case reflect.Interface:
			if v.Elem().Kind() != reflect.Pointer {
				size += valueBytes
			}
			follow(v.Elem())
		case reflect.Struct:
			for i := range v.NumField() {
				follow(v.Field(i))
			}
		case reflect.Slice:
			size += v.Cap() * int(v.Type().Elem().Size())
			for i := range v.Len() {
				follow(v.Index(i))
			}
		case reflect.Map:
			size += max(v.Len(), smallestMap/2) * valueBytes
			for _, value := range v.Seq2() { // a table's keys are also in a slice
				follow(value)
			}
		}
	}
	return size
}

// tableFields are the indexes of lua.LTable's private slices.
type tableFields struct{ array, keys int }

func findTableFields() tableFields {
	array, _ := reflect.TypeFor[lua.LTable]().FieldByName("array")
	keys, _ := reflect.TypeFor[lua.LTable]().FieldByName("keys")
	return tableFields{array.Index[0], keys.Index[0]}
}

// slots returns how many places a table has for numbered and for other keys,
// the empty ones included.
func (f tableFields) slots(t *lua.LTable) (array, keys int) {
	v := reflect.ValueOf(t).Elem()
	return v.Field(f.array).Len(), v.Field(f.keys).Len()
}
