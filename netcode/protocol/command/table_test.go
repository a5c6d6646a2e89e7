package command

import (
	"context"
	"strings"
	"testing"
)

func echo(_ context.Context, call Call) (Result, error) {
	return Message{strings.Join(call.Args, "|")}, nil
}

func TestLinesAndNumbersGiveTheSameAnswers(t *testing.T) {
	table := NewTable()
	err := table.Register(
		Command{Number: 2000, Name: "ban", Role: Admin, Usage: "ID [DAYS]", Help: "ban", Run: echo},
		Command{Number: 2001, Name: "tell", Usage: "ID TEXT...", Help: "tell", Run: echo},
	)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		role       Role
		number     Number
		line, want string
	}{
		{Admin, 2000, " BAN\t7 \r\n", "7"},
		{Admin, 2000, "ban 7 30", "7|30"},
		{Admin, 2000, "ban", "usage: ban ID [DAYS]"},
		{Admin, 2000, "ban 1 2 3", "usage: ban ID [DAYS]"},
		{Admin, 2000, "ban " + strings.Repeat("7", MaxArguments+1), "usage: the arguments are longer than 4000 bytes"},
		{Player, 2000, "ban 7", "You must login first"},
		{Player, 2001, "tell 7 two  words", "7|two  words"},
		{Player, 3000, "dance", "You must login first"},
		{Admin, 3000, "dance", "unknown command: help lists them"},
		{Player, NumberHelp, "help", "help: list the commands\ntell ID TEXT...: tell"},
	} {
		_, arguments := Split(c.line)
		byLine, byNumber := Answer(table.Line(t.Context(), c.role, c.line)), Answer(table.Call(t.Context(), c.role, c.number, arguments))
		if byLine != c.want || byNumber != c.want {
			t.Errorf("%q: got %q and %q, want %q", c.line, byLine, byNumber, c.want)
		}
	}
}

func TestRegisterRefusesClashesAndNonsense(t *testing.T) {
	for _, c := range []Command{
		{Number: NumberHelp, Name: "other", Run: echo}, {Number: 2000, Name: "help", Run: echo},
		{Number: 5, Name: "low", Run: echo}, {Number: 2000, Name: "Two words", Run: echo}, {Number: 2000, Name: "idle"},
	} {
		if NewTable().Register(c) == nil {
			t.Errorf("%d %q was registered", c.Number, c.Name)
		}
	}
}
