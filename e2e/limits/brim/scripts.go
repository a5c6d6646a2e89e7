package brim

import (
	"fmt"
	"strings"

	"berm/game/sandbox"
	"berm/game/script"
	"berm/game/world"
	"berm/game/worldtest"
)

// Mover is the id of a block that the scripted levels have.
const Mover = "mover"

// Scripted returns a level that runs some code.
func Scripted(code string) []byte {
	return worldtest.Level(ID, worldtest.Box(Mover, 3, 3, `dynamic="true"`)+worldtest.Script(code))
}

// running returns a maker of levels whose code has n for each N.
func running(code string) func(int) []byte {
	return func(n int) []byte { return Scripted(strings.ReplaceAll(code, "$N", fmt.Sprint(n))) }
}

func eachTick(code string) func(int) []byte {
	return running("function Tick() " + code + " return true end")
}

// Scripts returns the limits of a level's script. A budget is filled to nine tenths or more.
func Scripts() []Limit {
	const tooLong = "runs for too long"
	dropped := func(name string, most int, build func(int) []byte) Limit {
		return Limit{name, build, most, 4 * most, ""}
	}
	return []Limit{
		{"instructions at once", running("for i = 1, $N do end"), sandbox.MaxInstructions * 9 / 10, sandbox.MaxInstructions, tooLong},
		{
			"instructions a tick", eachTick("for i = 1, $N do end"),
			sandbox.TickInstructions * 9 / 10, sandbox.TickInstructions * 12 / 10, tooLong,
		},
		{
			"memory",
			running("kept = {} function Tick() for i = #kept + 1, math.min(#kept + 20, $N) do kept[i] = {} kept[i][512] = 1 end return true end"),
			3200, 6000, "more than 32 MiB",
		},
		{
			"calls", eachTick("local function f(n) return n > 0 and not f(n - 1) end f($N)"),
			sandbox.MaxDepth - 10, sandbox.MaxDepth, "stack overflow",
		},
		exact("protected calls", sandbox.MaxCatching, "stack overflow",
			running("local function f(n) if n > 0 then local ok, why = pcall(f, n - 1) if not ok then error(why, 0) end end end f($N)")),
		exact("string", sandbox.MaxString, "longer than 64 KiB", func(n int) []byte {
			return Scripted(fmt.Sprintf(`half = %q function Tick() local s = half .. "w" return true end`, strings.Repeat("w", n-1)))
		}),
		exact("list", sandbox.MaxSequence, "longer than 65535",
			running("list = {} for i = 1, $N - 1 do list[i] = i end table.insert(list, 1)")),
		exact("source", sandbox.MaxSource, "longer than 2 MiB", func(n int) []byte {
			const statement = "x=x+1 "
			code := "x=0 " + strings.Repeat(statement, n/len(statement)-1)
			return Scripted(code + strings.Repeat(" ", n-len(code)))
		}),
		exact("commands", script.MaxCommands, "more than 50000 commands", running(`for i = 1, $N do Game.MoveBlock("mover", 0, 0) end`)),
		exact("timers", script.MaxTimers, "more than 1000 timers",
			running(`for i = 1, $N do _G["t" .. i] = {Tick = function() end} Game.StartTimer("t" .. i, 1) end`)),
		dropped("key hooks", script.MaxKeyHooks, eachTick(`for i = 1, $N do Game.SetKeyHook("a", "f") end`)),
		dropped("motions", world.MaxMotions, running(`for i = 1, $N do Game.SetDynamicBlockRotation("mover", 0, 0.001, 99, 0, 0) end`)),
		dropped("forces", world.MaxForces, eachTick(`for i = 1, $N do Game.AddForceToPlayer(0, 0, 0, 9999, 0) end`)),
		dropped("messages", world.MaxMessages,
			eachTick(fmt.Sprintf(`for i = 1, $N do Game.Message(%q) end`, strings.Repeat("word ", world.MaxMessageBytes/5)))),
	}
}
