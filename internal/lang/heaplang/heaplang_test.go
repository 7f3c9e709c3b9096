package heaplang

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"cosym/internal/lang"
)

func run(ctx context.Context, p *Program, input string) string {
	var out strings.Builder
	if _, err := p.Interpret(ctx, "", []string{input}, &out, &out); err != nil {
		return err.Error()
	}
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", "; ")
}

func TestListings(t *testing.T) {
	for _, test := range []struct{ file, input, want string }{
		{"listing1", "x := 2; l := new {Key = 2, Next = new {Key = 3, Next = new {Key = 2}}}", "l := new {Key = 3}; x := 2; p := null"},
		{"listing3", "p := new {Key = 10, Next = new {Key = 20}}", "p := null"},
	} {
		p, err := Load("testdata/" + test.file + ".heap")
		if err != nil {
			t.Fatal(err)
		}
		if got := run(t.Context(), p, test.input); got != test.want {
			t.Errorf("%s gives %s", test.file, got)
		}
	}
}

func numbered(format string, count int) (text string) {
	for i := range count {
		text += fmt.Sprintf(format, i)
	}
	return text
}

var programs = []struct{ source, input, want string }{
	{"", "", ""},
	{"x := 1 + 2 * 3 - -4 - 1", "", "x := 10"},
	{"x := x * x + 1", "x = 18446744073709551616", "x := 340282366920938463463374607431768211457"},
	{"b := not 1 < 2 or true and !false && 1 >= 1 || false", "", "b := true"},
	{"b := p = null or p.A > 0", "p := null", "b := true; p := null"},
	{"p := new {A = 1; B = new {};} p.B.B := p", "", "p := new {A = 1, B = new {}}; p.B.B := p"},
	{"\ufeffсчёт := 1\r\n\tgoto {true → 終}\r\nfail // x\r終: नाम := счёт", "", "счёт := 1; नाम := 1"},
	{"goto {n > 0 -> A} x := 1 A: y := x", "n := 1", "x has no value; give one, as in 'x := 3'"},
	{"x := p.A.B", "p := new {}", "t.heap:1:10: p.A is null, and has no field B"},
	{"x := p.A", "p := new {Z = 1}", "input:1:11: the program has no field Z"},
	{"x := p.A", "p := 3", `input:1:6: "3" is an integer, where a reference is needed`},
	{"x := 2 L: x := x * x goto {true -> L}", "", "cannot run: it computes an integer of over 1048576 bits"},

	{"x := ", "", "t.heap:1:6: expected an expression, found the end"},
	{"я = 1", "", `t.heap:1:3: expected := after я, found "="`},
	{"goto {a == b -> L} L:", "", "t.heap:1:9: equality is written with one ="},
	{"goto {1 < 2 < 3 -> L} L:", "", "t.heap:1:13: comparisons do not chain; join them with and"},
	{"goto {true -> L}", "", "t.heap:1:15: the label L is not defined"},
	{"L:\nL:", "", "t.heap:2:1: the label L is defined already, on line 1"},
	{"x := 1\ny := x.A", "", "t.heap:2:6: x is an integer (from t.heap:1), where a reference is needed"},
	{"goto {x + 1 -> L} L:", "", `t.heap:1:9: the result of "+" is an integer, where a Boolean is needed`},
	{"p := new {A = 1, A = 2}", "", "t.heap:1:18: the field A is given twice"},
	{"x := 0x10", "", `t.heap:1:6: "0x10" is neither a decimal number nor a name`},
	{"x :=\n1.5", "", "t.heap:2:1: 1.5 is not an integer"},
	{"x := 4 / 2", "", "t.heap:1:8: the language has no character '/' (U+002F)"},
	{"\xff\xfex\x00", "", "t.heap:1:1: the text is not UTF-8; save it in that encoding"},
	{numbered("L%d:\n", 1001), "", "t.heap:1001:1: there are more labels than the limit of 1000"},
	{numbered("x%d := 0\n", 1001), "", "t.heap:1001:1: there are more variables than the limit of 1000"},
	{"x := " + strings.Repeat("(", 600), "", "t.heap:1:506: the expression is nested more deeply than the limit of 500"},
	{"x := 1" + strings.Repeat("+1", 600), "", "t.heap:1:1007: the expression is nested more deeply than the limit of 500"},
	{strings.Repeat(" ", maxBytes+1), "", "t.heap:1:1: it is longer than the limit of 1048576 bytes"},
}

func TestPrograms(t *testing.T) {
	for _, test := range programs {
		var got string
		if p, err := Compile("t.heap", test.source); err != nil {
			got = err.Error()
		} else {
			got = run(t.Context(), p, test.input)
		}
		if got != test.want {
			t.Errorf("%.60q:\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}

// A state is printed as an input that makes it, however long and tangled it is.
func TestStatesRoundTrip(t *testing.T) {
	ring, err := Compile("t.heap", `p := new {K = 0} q := p
		L: p := new {K = n, Next = p, Side = q.Side} q.Side := new {K = n}  n := n - 1  goto {n > 0 -> L} q.Next := p`)
	same, sameErr := Compile("t.heap", "p := p q := q n := n halt p := new {K = 0, Next = p, Side = q} q := p")
	if err := errors.Join(err, sameErr); err != nil {
		t.Fatal(err)
	}
	state := run(t.Context(), ring, "n := 600")
	if again := run(t.Context(), same, state); again != state || strings.Count(state, "new") != 1201 {
		t.Errorf("%.200s became %.200s", state, again)
	}
}

func FuzzCompile(f *testing.F) {
	for _, test := range programs[:len(programs)-5] {
		f.Add(test.source, test.input)
	}
	f.Fuzz(func(t *testing.T, source, input string) {
		p, err := Compile("t.heap", source)
		if mistake, ok := errors.AsType[*lang.Error](err); ok && mistake.Position.Line > 0 && mistake.Position.Column > 0 {
			return
		} else if err != nil {
			t.Fatalf("%v has no position", err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
		defer cancel()
		_, _ = p.Interpret(ctx, "", []string{input}, io.Discard, io.Discard) // it may refuse, but not panic
	})
}
