package equations

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"cosym/internal/check"
	"cosym/internal/equations"
	"cosym/internal/equations/ocaml"
	"cosym/internal/exec"
	"cosym/internal/heap"
	"cosym/internal/lang/golang"
	"cosym/internal/term"
)

var pairs = [][2]int64{{0, 0}, {1, 2}, {3, -1}, {5, 3}, {9, 8}, {-7, 4}, {12, 255}, {math.MinInt64, -1}, {7, math.MaxInt64}, {1<<62 + 1<<38 + 1, 65}}

// interpreted is the result, or the kind of failure.
func interpreted(f check.Function, args []term.Term) string {
	m := machineFor(f)
	outcome := m.Run(must(f.Prepare()).Func, &exec.State{Heap: heap.New(m.Space), Words: args}, exec.Policy{Mode: exec.Concrete})
	if len(outcome.Failures) > 0 {
		return string(outcome.Failures[0].Site.Failure)
	} else if len(outcome.Returns) == 0 {
		return "stops"
	}
	return outcome.Returns[0].Words[0].String()
}

func reduced(f check.Function, system *equations.System, args []term.Term) string {
	ends := system.Reduce(stateOf(system, heap.New(machineFor(f).Space), args), system.Symbols[0], 1e6)
	switch stuck := ends[0].Stuck.(type) {
	case nil:
		return ends[0].Variables[system.Results[0]].String() + strings.Repeat(" or more", len(ends)-1)
	case *equations.Failure:
		return string(stuck.Site.Failure)
	case *equations.Merge:
		return "stops"
	}
	return fmt.Sprint(ends[0].Stuck)
}

// showResult has the translation print what the function returns.
const showResult = `let show x y = print_endline (
  try Int64.to_string (word (main (initial [x; y]) (List.hd results)))
  with Failure text -> List.hd (String.split_on_char ' ' text) | Stop -> "stops")
`

func TestGoEquations(t *testing.T) {
	program := must(golang.Load(t.Context(), golang.Options{Dir: ".", Patterns: []string{"./testdata/loops"}}))
	if problems := program.Problems(); len(problems) > 0 {
		t.Fatal(problems)
	}
	for _, f := range program.Functions(false) {
		t.Run(f.Short, func(t *testing.T) {
			system := systemOf(t, f)
			translation, err := ocaml.Translate(system)
			if refused := strings.HasPrefix(f.Short, "Refused"); refused != (err != nil) {
				t.Fatalf("got %v", err)
			} else if refused {
				return
			}
			var all string
			script := translation[:strings.LastIndex(translation, "let () =")] + showResult
			for _, pair := range pairs {
				args := []term.Term{term.Int(pair[0]), term.Int(pair[1])}
				want := interpreted(f, args)
				if got := reduced(f, system, args); got != want {
					t.Errorf("%v reduces to %s, want %s", pair, got, want)
				}
				all += want + "\n"
				script += fmt.Sprintf("let () = show \"x=%d\" \"y=%d\"\n", pair[0], pair[1])
			}
			if got, _ := runOCaml(t, script); got != all {
				t.Errorf("OCaml gives %q, want %q", got, all)
			}
		})
	}
}

// No front end has floor division yet, so the library is asked directly.
func TestOCamlIntegers(t *testing.T) {
	c := newHeapCase(t, "", "")
	script, want := must(ocaml.Translate(c.System)), ""
	numbers := []term.Term{term.Whole(0), term.Whole(7), term.Whole(-1e9), term.Whole(999_999_999_999_999_999), term.Whole(math.MinInt64)}
	numbers = append(numbers, term.Binary(term.OpMul, numbers[3], numbers[4]), term.Binary(term.OpMul, numbers[4], numbers[4]))
	for _, x := range numbers {
		for _, y := range numbers {
			for _, op := range []term.Op{term.OpAdd, term.OpSub, term.OpMul, term.OpFloorDiv, term.OpFloorMod} {
				result := term.Binary(op, x, y)
				script += fmt.Sprintf("let n = Whole.%s (z \"%s\") (z \"%s\") let () = Printf.printf \"%%b %%Ld,\" (n = z \"%s\") (Whole.wrap n)\n", op, x, y, result)
				want += fmt.Sprintf("true %s,", term.Convert(term.OpWrap, term.I64, result))
			}
		}
	}
	if got, _ := runOCaml(t, script); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
