package sandbox

import (
	"errors"
	"strings"
	"testing"
)

func result(t *testing.T, seed uint64, code string) string {
	t.Helper()
	s := New(seed)
	if err := s.Run("test", "function f() "+code+" end"); err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	value, err := s.Call(s.L.GetGlobal("f"))
	if err != nil {
		t.Fatalf("%s: %v", code, err)
	}
	return Text(value)
}

func TestGivesTheResultsOfLua51(t *testing.T) {
	for code, want := range map[string]string{
		`local a,b=1,2; a,b=b,a; return a..b`:                                                                  "21",
		`local function g(a,b,c) a,b,c=c,a,b; return a..b..c end return g(1,2,3)`:                              "312",
		`local t,i={},1; i,t[i]=2,"x"; return t[1]..i`:                                                         "x2",
		`local t={1,2}; t[1],t[2],t.k=t[2],t[1]; return t[1]..t[2]..tostring(t.k)`:                             "21nil",
		`local function two() return 1,2 end; local a,b,c; a,b,c=0,two(); return a..b..c`:                      "012",
		`local function two() return 1,2 end; local t={}; t[1]=two(); return #t..two()`:                        "11",
		`local function g(...) return arg.n end; return g(1,2,3)`:                                              "3",
		`return math.mod(-7,3)..math.huge..-math.huge`:                                                         "-1inf-inf",
		`return ""..(0.1+0.2).." "..1e15 .." "..100000000 .." "..tostring(1/3)`:                                "0.3 1e+15 100000000 0.33333333333333",
		`math.randomseed(7); local a=math.random(); math.randomseed(7); return a==math.random()`:               "true",
		`local s=""; table.foreach({a=1},function(k,v) s=s..k..v end); return s`:                               "a1",
		`return table.foreachi({5,6,7},function(i,v) if v==6 then return i end end)`:                           "2",
		`local t={3,1,2,9}; t[4]=nil; table.sort(t); return table.concat(t,",")`:                               "1,2,3",
		`local t={1,2,3}; t[3]=nil; return table.remove(t)..table.getn(t)`:                                     "21",
		`local t={[1]="a",[60000000]="b"}; t[50000000]="c"; return t[60000000]..t[50000000]`:                   "bc",
		`return "a"..setmetatable({},{__concat=function(a,b) return "m"..b end}).."z"`:                         "amz",
		`local t=setmetatable({},{__newindex=function(t,k,v) rawset(t,k,v*2) end}); t[1]=4; return t[1]`:       "8",
		`local g=coroutine.wrap(function(a) while true do a=coroutine.yield(a..a) end end); return g(1)..g(2)`: "1122",
		`return loadstring("local a,b=... a,b=b,a return a..b")(1,2)`:                                          "21",
		`local done; return load(function() if not done then done=1 return "return 5" end end)()`:              "5",
		`local n=0; local function f() n=n+1 pcall(f) end f() return n`:                                        "51",
		`local function f(n) return n==0 and 0 or 1+f(n-1) end return f(900)`:                                  "900",
		`return 2^3^2 .." "..-2^2 .." ".."9"^0.5 .." "..math.log10(1000)`:                                      "512 -4 3 3",
		`return 2^setmetatable({},{__pow=function(a) return a+1 end})`:                                         "3",
		`x=1; return _G.x..getfenv().x`:                                                                        "11",
		`local n=0; for k,v in pairs({1,2,x=3}) do n=n+v end; return n`:                                        "6",
		`local t={} for i=1,5000 do t[#t+1]={x=i} end return #t`:                                               "5000",
	} {
		if got := result(t, 0, code); got != want {
			t.Errorf("%s: %s, want %s", code, got, want)
		}
	}
}

func TestHasNoWayOut(t *testing.T) {
	const list = `local names={} for name in pairs(_G) do names[#names+1]=name end return table.concat(names," ")`
	const want = "_G _VERSION assert collectgarbage coroutine error getfenv getmetatable ipairs load loadstring math next pairs pcall " +
		"print rawequal rawget rawset select setfenv setmetatable table tonumber tostring type unpack xpcall f"
	if got := result(t, 0, list); got != want {
		t.Errorf("the globals are %s", got)
	}
}

func TestDependsOnlyOnItsSeed(t *testing.T) {
	const code = `local s=tostring({})..tostring(print) for k in pairs(math) do s=s..k..math.random(0,9) end return s`
	if first := result(t, 1, code); first != result(t, 1, code) || first == result(t, 2, code) {
		t.Errorf("seed 1 gives %s, then %s; seed 2 gives %s", first, result(t, 1, code), result(t, 2, code))
	}
}

func TestRunawaysEndWithAMessage(t *testing.T) {
	const tooLong, tooMuch = "runs for too long", "more than 32 MiB"
	for code, want := range map[string]string{
		"\nwhile true do end": "test:2: it " + tooLong,
		`while true do pcall(function() while true do end end) end`:                tooLong,
		`return pcall(function() while true do end end)`:                           tooLong,
		`coroutine.wrap(function() while true do end end)()`:                       tooLong,
		`coroutine.resume(coroutine.create(function() while true do end end))`:     tooLong,
		`local function f() pcall(f) pcall(f) end f()`:                             tooLong,
		`while true do pcall(error) end`:                                           tooLong,
		`local t={} t[60000]=1 t[60000]=nil while true do local n=#t end`:          tooLong,
		`local function f() return 1+f() end f()`:                                  "stack overflow",
		`local t=setmetatable({},{__index=function(t,k) return t[k]+1 end}) x=t.x`: "stack overflow",
		`local function f() coroutine.wrap(f)() end f()`:                           tooMuch,
		`local s="x" while true do s=s..s end`:                                     "longer than 64 KiB",
		`local t={} for i=1,9000 do t[i]="12345678" end table.concat(t)`:           "longer than 64 KiB",
		`local t={} while true do t={next=t} end`:                                  tooMuch,
		`local t={} for i=1,1e9 do t[i]={[65000]=1} end`:                           tooMuch,
		`unpack({},1,1e9)`: "overflow",
		"x=" + strings.Repeat("{", 100_000) + strings.Repeat("}", 100_000): "too complex",
		strings.Repeat(" ", MaxSource+1):                                   "longer than 2 MiB",
		`error("\27[2J\nx")`:                                               "test:1:  [2J x",
		`x = = 1`:                                                          "test line:1",
	} {
		s := New(0)
		if strings.HasSuffix(want, tooLong) {
			s.budget.left = TickInstructions // it would run out of any amount, and this is quick
		}
		err := s.Run("test", code)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: error %v, want %q", code, err, want)
		}
	}
}

// overTicks calls a function once a tick, and returns the error that stops it, if any.
func overTicks(t *testing.T, ticks int, code string) error {
	t.Helper()
	s := New(0)
	err := s.Run("test", "kept={} function tick() "+code+" end")
	for ; ticks > 0 && err == nil; ticks-- {
		s.Tick()
		_, err = s.Call(s.L.GetGlobal("tick"))
	}
	return err
}

func TestBudgetsHoldAcrossTicks(t *testing.T) {
	if err := overTicks(t, 300, `for i=1,100 do local garbage={x=i} end`); err != nil {
		t.Errorf("garbage counted as memory: %v", err)
	}
	if err := overTicks(t, 1000, `for i=1,100 do kept={kept=kept} end`); !errors.Is(err, ErrMemory) {
		t.Errorf("a slow leak gave %v", err)
	}
	if err := overTicks(t, 20, `for i=1,1000000 do end`); !errors.Is(err, ErrInstructions) {
		t.Errorf("a heavy loop in every tick gave %v", err)
	}
}
